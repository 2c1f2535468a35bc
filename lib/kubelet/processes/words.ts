/** What the words of a container's script stand for. Only text and plain variables are known. */
import type { Word } from "../../manifest/script/syntax.ts";
import { LONGEST_TEXT } from "./box.ts";

type Lookup = (name: string) => string | undefined;

const PATTERN = /[*?{~]|\[./;

export function textOf(word: Word, variable: Lookup): string | undefined {
  let text = "";
  for (const part of word) {
    const piece = part.type === "text"
      ? part.text
      : part.type === "variable" && !part.operator
      ? variable(part.name)
      : undefined;
    if (piece === undefined || (!part.quoted && PATTERN.test(piece))) return undefined;
    text += piece;
    if (text.length > LONGEST_TEXT) return undefined;
  }
  return text;
}

/** A word with no quotes falls apart at the blanks in its variables. */
export function fieldsOf(words: Word[], variable: Lookup): string[] | undefined {
  const fields: string[] = [];
  for (const word of words) {
    const text = textOf(word, variable);
    if (text === undefined) return undefined;
    fields.push(...word.some(({ quoted }) => quoted) ? [text] : text.split(/\s+/).filter(Boolean));
  }
  return fields;
}
