/** Runs scripts for tests. */
import { createWorld, type WorldOptions } from "../cluster/bootstrap.ts";
import { assertEquals } from "../dev_deps.ts";
import { memoryFiles } from "./memory_files.ts";
import type { Session } from "./programs.ts";
import { createSession, runScript } from "./session.ts";

export interface Outcome {
  out: string;
  err: string;
  /** Both streams, in the order written. */
  text: string;
  code: number;
}

export interface TestShell {
  session: Session;
  run(script: string): Outcome;
  /**
   * Runs each `$ command` of a transcript, and asserts that the lines after it are what it prints, followed
   * by `[N]` if its exit code is not 0. Indentation as deep as the first line's is ignored.
   */
  check(transcript: string): void;
}

/** A shell on a new cluster, which is the lab unless `nodes` says otherwise. */
export function testShell(
  { files, ...options }: WorldOptions & { files?: Record<string, string> } = {},
): TestShell {
  const session = createSession(createWorld(options), memoryFiles(files));
  const run = (script: string): Outcome => {
    const outcome = { out: "", err: "", text: "", code: 0 };
    const writeTo = (stream: "out" | "err") => (text: string): void => {
      outcome[stream] += text;
      outcome.text += text;
    };
    outcome.code = runScript(session, script, { out: writeTo("out"), err: writeTo("err") });
    return outcome;
  };
  const check = (transcript: string): void => {
    const indent = /^ *(?=\$ )/m.exec(transcript)![0];
    const steps = transcript.replaceAll(`\n${indent}`, "\n").split(/^\$ /m).slice(1);
    for (const [command, ...expected] of steps.map(linesOf)) {
      const { text, code } = run(command);
      assertEquals(linesOf(code === 0 ? text : `${text}[${code}]`), linesOf(expected.join("\n")), command);
    }
  };
  return { session, run, check };
}

/** A shell on a cluster with no nodes, once the scripts have run. */
export function shellAfter(...scripts: string[]): TestShell {
  const shell = testShell({ nodes: "none" });
  for (const script of scripts) shell.run(script);
  return shell;
}

/** Creates a Node "k" that has nothing but its name. */
export const BARE_NODE =
  `echo '{"apiVersion":"v1","kind":"Node","metadata":{"name":"k"}}' | kubectl create -f -`;

function linesOf(text: string): string[] {
  return text.trimEnd().split("\n").map((line) => line.trimEnd());
}
