/** Puts users' text into HTML and SVG. */
import { escapeForLog } from "../base/log_text.ts";

/** What XML forbids even as a character reference: lone surrogates and two non-characters. */
const NOT_XML = /[\p{Surrogate}\ufffe\uffff]/gu;

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** Safe as an element's text and as a quoted attribute. A control character is spelt out, and no line starts. */
export function escapeMarkup(text: string): string {
  const plain = text.replace(NOT_XML, "\ufffd").replace(/[&<>"']/g, (sign) => ENTITIES[sign]);
  return escapeForLog(plain, reference).replaceAll("\n", reference);
}

function reference(sign: string): string {
  return `&#${sign.charCodeAt(0)};`;
}
