/** The stored forms of the work. samples/ holds one of each version, which must stay readable. */
import * as v from "npm:valibot@1";
import type { Action, Entry } from "../protocol.ts";
import type { State, Work } from "./model.ts";

const VERSION = 1;

const text = v.string();
const maybeText = v.optional(text);
const maybeNumber = v.optional(v.number());
const texts = v.record(text, text);

const action: v.GenericSchema<Action> = v.variant("type", [
  v.object({ type: v.literal("file"), name: text, text }),
  v.object({
    type: v.literal("cluster"),
    nodes: maybeText,
    seed: maybeNumber,
    metrics: v.optional(v.literal("none")),
    scheduler: maybeText,
  }),
  v.object({ type: v.literal("command"), text }),
  v.object({ type: v.literal("check"), manifests: text, nodes: maybeText, zones: maybeNumber }),
  v.object({ type: v.literal("picture"), command: text }),
  v.object({ type: v.literal("challenge"), lesson: text }),
]);

const verdicts = v.array(v.object({ says: text, met: v.boolean(), found: maybeText }));
const outcome = v.object({
  output: text,
  code: v.number(),
  clears: v.optional(v.literal(true)),
  narrow: v.optional(text),
  findings: v.optional(v.array(
    v.object({
      file: text,
      line: v.number(),
      severity: v.picklist(["error", "warning", "info"]),
      message: text,
    }),
  )),
  judgement: v.optional(
    v.object({ solved: v.boolean(), parts: verdicts, rules: verdicts, hints: v.array(text) }),
  ),
});

const bareEntry = v.object({ action, part: maybeNumber, field: maybeText });
const entry: v.GenericSchema<Entry> = v.object({ ...bareEntry.entries, outcome: v.optional(outcome) });
const state = v.object({ edits: texts, log: v.array(bareEntry) });

const work: v.GenericSchema<Work> = v.object({
  edition: text,
  edits: texts,
  log: v.array(entry),
  view: v.optional(v.object({ age: text, summary: text, map: text, curves: v.array(text) })),
  earlier: v.array(v.object({ label: text, ...state.entries })),
  draft: text,
  predictions: texts,
  isSolved: v.boolean(),
});

export type Fault = "newer" | "damaged";

export function write(value: Work | State): string {
  return JSON.stringify({ version: VERSION, ...value });
}

export function readWork(json: string): Work | Fault {
  return read(work, json);
}

/** Any outcome is left out, so that a link cannot show a verdict that the engine did not give. */
export function readState(json: string): State | Fault {
  return read(state, json);
}

function read<T>(schema: v.GenericSchema<T>, json: string): T | Fault {
  try {
    const value = JSON.parse(json);
    if (value.version > VERSION) return "newer";
    return value.version === VERSION ? v.parse(schema, value) : "damaged";
  } catch {
    return "damaged";
  }
}
