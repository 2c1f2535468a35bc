/** What a script may call, as far as that shows without running it. */
import { isRecord } from "../../base/records.ts";
import type { Script, SimpleCommand, Word } from "../../manifest/script/syntax.ts";

/** A command's first two words. One that only running would give, as `$verb`, is undefined. */
export type CallStart = [name: string | undefined, verb: string | undefined];

export function callsIn(script: Script): CallStart[] {
  return commandsIn(script).filter(({ words }) => words.length > 0)
    .map(({ words: [name, verb] }) => [plainText(name), verb && plainText(verb)]);
}

/** Commands stand at any depth: in blocks, and in the substitutions of words and heredocs. */
function commandsIn(node: unknown): SimpleCommand[] {
  if (Array.isArray(node)) return node.flatMap(commandsIn);
  if (!isRecord(node)) return [];
  const inner = Object.values(node).flatMap(commandsIn);
  return node.type === "simple" ? [node as unknown as SimpleCommand, ...inner] : inner;
}

function plainText(word: Word): string | undefined {
  const text = word.map((part) => part.type === "text" ? part.text : "$").join("");
  return /[${*?]/.test(text) ? undefined : text;
}
