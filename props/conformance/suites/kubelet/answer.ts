/** What a case printed on real nodes, and its form in a recording. */
import type { KubeObject } from "../../../../lib/api/types.ts";

export interface Answer {
  /** Of the case that was asked. */
  fingerprint: string;
  nodes: KubeObject[];
  lines: string[];
}

export function comparedLines(output: string): string[] {
  return output.split("\n").filter((line) => line.startsWith("=")).map((line) => line.trimEnd());
}

export function formatAnswer({ fingerprint, nodes, lines }: Answer): string {
  return [`case ${fingerprint}`, ...nodes.map((node) => `node ${JSON.stringify(node)}`), ...lines, ""].join(
    "\n",
  );
}

export function parseAnswer(text: string): Answer {
  return {
    fingerprint: /^case (.+)/.exec(text)?.[1] ?? "",
    nodes: [...text.matchAll(/^node (.+)/gm)].map(([, json]) => JSON.parse(json)),
    lines: comparedLines(text),
  };
}
