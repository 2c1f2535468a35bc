/** Real answers kept as JSON lines, and their comparison with Podlab's. Needs no permission. */
import type { AnySuite } from "../suite.ts";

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
export function differencesIn(suite: AnySuite, { case: item, answer }: Exchange): string[] {
  try {
    return suite.compare(item, answer);
  } catch (error) {
    return [`Podlab threw ${error instanceof Error ? error.stack : error}`];
  }
}

/** A script to paste, under its differences as comments. */
export function describeDifference(suite: AnySuite, exchange: Exchange): string {
  const comments = differencesIn(suite, exchange).join("\n").replace(/^/gm, "# ");
  return `${comments}\n${suite.script(exchange.case).trimEnd()}\n`;
}
