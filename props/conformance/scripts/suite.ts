/** Makes a suite of named scripts. */
import type { Suite } from "../suite.ts";
import { compareScript } from "./compare.ts";
import { runOnKubernetes } from "./real.ts";
import { fingerprint, type Script, type Transcript } from "./script.ts";

export interface ScriptAnswer extends Transcript {
  /** Of the script that was run. */
  fingerprint: string;
}

export interface ScriptSource
  extends Pick<Suite<string, ScriptAnswer>, "name" | "details" | "script" | "isSlow"> {
  names: string[];
  /** How many of them a default live run takes. */
  sampleSize: number;
  scriptNamed(name: string): Script;
  /** What Kubernetes runs, where that is not the same. */
  realScriptNamed?(name: string): Script;
}

export function scriptSuite(source: ScriptSource): Suite<string, ScriptAnswer> {
  const { names, sampleSize, scriptNamed, realScriptNamed = scriptNamed, ...described } = source;
  return {
    ...described,
    plane: {},
    planeFor: (name) =>
      JSON.stringify(scriptNamed(name)).includes("serviceAccountName")
        ? { serviceAccounts: true }
        : undefined,
    // A replay mostly waits.
    planes: 3,
    cases: names,
    counts: { live: sampleSize, recorded: names.length },
    nameOf: (name) => name,
    outcome: () => "replayed",

    async ask(plane, name) {
      const script = realScriptNamed(name);
      return { fingerprint: fingerprint(script), ...await runOnKubernetes(plane, script) };
    },

    compare(name, answer) {
      const path = `${source.name}/${name}`;
      if (!names.includes(name)) return [`There is no ${path}: delete its recording, and record any other`];
      if (answer.fingerprint === fingerprint(realScriptNamed(name))) {
        return compareScript(scriptNamed(name), answer);
      }
      return [`${path} has changed: run deno task conformance:record --suite ${path}`];
    },
  };
}
