/** The frame of a report, and the page that stands for one when a check fails to give it. */
import { element, type Markup, preformatted } from "./elements.ts";
import { REPORT_STYLE } from "./style.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

export function pageHtml(verdict: string, body: Markup[]): string {
  return [
    "<!doctype html>",
    '<html lang="en">',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    element("title", `podlab check: ${verdict}`).markup,
    `<style>${REPORT_STYLE}</style>`,
    "<main>",
    ...body.map(({ markup }) => markup),
    "</main>",
    "</html>\n",
  ].join("\n");
}

export function isReportHtml(text: string): boolean {
  return text.startsWith("<!doctype html>") && text.includes("<title>podlab check: ");
}

/** `words` are the command's arguments. */
export function failureHtml(message: string, words: string[]): string {
  const verdict = "The check gave no verdict.";
  return pageHtml(verdict, [element(
    "header.card.error",
    element("h1", verdict),
    ...preformatted(message.trimEnd().split("\n")),
    element("p.aside", `podlab ${words.join(" ")}`),
  )]);
}
