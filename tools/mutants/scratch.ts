/** Runs the laws on a scratch copy of the repository, with or without a fault. */
import { cpSync } from "node:fs";
import { type Fault, whyStale } from "./fault.ts";
import { EXIT_CAUGHT } from "./judge.ts";

export interface Verdict {
  result: "caught" | "survived" | "stale" | "timed out" | "crashed";
  detail: string;
}

const COPIED = ["deno.json", "deno.lock", "examples", "lessons", "lib", "props", "tools/mutants"];
const TIME_LIMIT_SECONDS = 120;

export function copyTree(from: string, to: string): void {
  Deno.mkdirSync(to);
  const entryPoints = Array.from(Deno.readDirSync(from), ({ name }) => name).filter((name) =>
    name.endsWith(".ts")
  );
  for (const path of [...entryPoints, ...COPIED]) {
    cpSync(`${from}/${path}`, `${to}/${path}`, { recursive: true });
  }
}

export async function runLaws(copy: string, chapters: string[]): Promise<Verdict> {
  const signal = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", "--no-check", "--allow-read", "tools/mutants/judge.ts", ...chapters],
    cwd: copy,
    signal,
  }).output();
  const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).trim();
  if (code === 0) return { result: "survived", detail: "every law holds" };
  if (code === EXIT_CAUGHT) return { result: "caught", detail: text(stdout) };
  if (signal.aborted) return { result: "timed out", detail: `no answer in ${TIME_LIMIT_SECONDS} s` };
  return { result: "crashed", detail: text(stderr) };
}

/** Leaves the copy as it found it, so that the next mutant reuses what Deno has compiled. */
export async function tryFault(copy: string, fault: Fault, chapters: string[]): Promise<Verdict> {
  const stale = whyStale(fault, copy);
  if (stale) return { result: "stale", detail: stale };
  const path = `${copy}/${fault.file}`;
  const original = Deno.readTextFileSync(path);
  Deno.writeTextFileSync(path, original.replace(fault.from, () => fault.to));
  try {
    return await runLaws(copy, [...new Set([fault.chapter, ...chapters])]);
  } finally {
    Deno.writeTextFileSync(path, original);
  }
}
