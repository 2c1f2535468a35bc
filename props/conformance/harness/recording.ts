/** Real answers kept as JSON lines, and their comparison with Podlab's. Needs no permission. */
import type { Judge } from "../suite.ts";

export interface Exchange {
  case: unknown;
  answer: unknown;
}

export function formatRecording(exchanges: Exchange[]): string {
  return exchanges.map((exchange) => `${JSON.stringify(exchange)}\n`).join("");
}

export function parseRecording(text: string): Exchange[] {
  return text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

/** A crash of Podlab is a difference too, so that it shrinks like one. */
export function differencesIn(suite: Judge, { case: item, answer }: Exchange): string[] {
  try {
    return suite.compare(item, answer);
  } catch (error) {
    return [`Podlab threw ${error instanceof Error ? error.stack : error}`];
  }
}

/** A case as a script to paste, under a comment. */
export function asScript(suite: Judge, item: unknown, comment: string): string {
  return `${comment.replace(/^/gm, "# ")}\n${suite.script(item).trimEnd()}\n`;
}

export function describeDifference(suite: Judge, exchange: Exchange): string {
  return asScript(suite, exchange.case, differencesIn(suite, exchange).join("\n"));
}
