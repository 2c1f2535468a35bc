/** What the verbs that make an object from flags have in common. */
import { decodeObject } from "../../api/decode/decode.ts";
import { ApiError } from "../../api/errors.ts";
import { jsonPatch } from "../../api/patch/json_patch.ts";
import { mergePatch, strategicPatch } from "../../api/patch/merge.ts";
import { isManifest } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject, Labels } from "../../api/types.ts";
import { nestsDeeperThan } from "../../base/nesting.ts";
import { clone, type Fields, isRecord } from "../../base/records.ts";
import { MAX_NESTING } from "../../manifest/limits.ts";
import { type Call, type Command, flag, type FlagSpec, UsageError } from "../framework/command.ts";
import { ClientError, printNote } from "../framework/errors.ts";
import {
  checkWriteFlags,
  misuse,
  report,
  requireFlags,
  SAVE_CONFIG_FLAG,
  VALIDATE_FLAG,
  WRITE_FLAGS,
} from "../shared/writing.ts";
import { createObject } from "../write/create.ts";

/** A manifest without its name. Undefined fields are left out. */
export type Draft = Fields & {
  apiVersion: string;
  kind: string;
  metadata?: { labels?: Labels; annotations?: Labels };
};

export interface Generator {
  /** The word after `create`. */
  name: string;
  aliases?: string[];
  summary: string;
  /** What follows `kubectl create WORD`. */
  usage: string;
  flags?: FlagSpec[];
  required?: string[];
  /** The words that follow `create WORD` before the name, as in `service nodeport`. */
  subtypes?: string[];
  /** What kubectl puts before an error of the API server's, in place of "Error from server". */
  failure?(subtype: string): string;
  draft(call: Call, name: string, subtype: string): Draft;
}

export function generatorCommand(generator: Generator): Command {
  const title = `create ${generator.name}`;
  return {
    name: title,
    aliases: generator.aliases?.map((alias) => `create ${alias}`),
    summary: generator.summary,
    usage: `kubectl ${title} ${generator.usage}`,
    flags: [...generator.flags ?? [], ...WRITE_FLAGS, VALIDATE_FLAG, SAVE_CONFIG_FLAG],
    run(call): void {
      const { subtypes, required = [], failure } = generator;
      const [subtype, ...names] = subtypes ? call.args : ["", ...call.args];
      if (subtypes && !subtypes.includes(subtype)) {
        throw new UsageError(`Podlab supports "kubectl ${title}" followed by ${subtypes.join(", ")}`);
      }
      requireFlags(call, ...required);
      checkWriteFlags(call);
      if (names.length !== 1) {
        throw misuse(`${title} ${subtype}`.trim(), `exactly one NAME is required, got ${names.length}`);
      }
      try {
        const manifest = named(call, generator.draft(call, names[0], subtype), names[0]);
        report(call, createObject(call, manifest), "created");
      } catch (error) {
        if (!(error instanceof ApiError && failure)) throw error;
        throw new ClientError(`${failure(subtype)} ${error.message}`, error.causes);
      }
    },
  };
}

/** The manifest names a namespace only if the command line does, so that a dry run's output can go anywhere. */
export function named({ flags }: Call, draft: Draft, name: string): KubeObject {
  const namespace = kindOf({ apiVersion: draft.apiVersion, kind: draft.kind }).namespaced
    ? flags.string("namespace")
    : undefined;
  return clone({ ...draft, metadata: { ...draft.metadata, name, namespace } });
}

/** Undefined for an empty list, which a manifest leaves out. */
export function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** The values of a flag that may be repeated, or list several with commas. */
export function commaList({ flags }: Call, name: string): string[] {
  return flags.list(name).flatMap((value) => value.split(",")).filter(Boolean);
}

/** `80` is a number, and `25%` or `http` a string. */
export function intOrString(text: string): number | string {
  return /^-?\d+$/.test(text) ? Number(text) : text;
}

/** Reads `a=b,c=d`. */
export function parseLabels(text: string): Labels {
  return Object.fromEntries(
    text.split(",").map((pair) => {
      const parts = pair.split("=");
      if (parts.length !== 2) throw new UsageError(`unexpected label spec: ${pair}`);
      if (parts[0] === "") throw new UsageError("unexpected empty label key");
      return parts;
    }),
  );
}

export const OVERRIDE_FLAGS: FlagSpec[] = [
  flag.string("overrides", "a patch, in JSON, for the generated object"),
  flag.string("override-type", 'the kind of patch: "merge" (the default), "strategic" or "json"'),
];

export function withOverrides({ flags, io }: Call, object: KubeObject): KubeObject {
  const [text, type = "merge"] = [flags.string("overrides"), flags.string("override-type")];
  if (!text) return object;
  if (!["merge", "strategic", "json"].includes(type)) throw new UsageError(`invalid override type: ${type}`);
  const patch = parseJson(text);
  const result = type === "json"
    ? Array.isArray(patch) && patch.every(isRecord) && jsonPatch(object, patch)
    : isRecord(patch) && (type === "merge" ? mergePatch(object, patch) : strategicPatch(object, patch));
  if (!isManifest(result)) throw new UsageError("Invalid JSON Patch");
  // kubectl drops unknown fields without a word.
  const { object: decoded, warnings } = decodeObject(result, "warn");
  for (const { path, hint } of warnings) {
    printNote(io, `--overrides: the unknown field ${path} is dropped${hint ? `: ${hint}` : ""}`);
  }
  return decoded;
}

function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!nestsDeeperThan(MAX_NESTING, value)) return value;
  throw new UsageError(`--overrides is nested more than ${MAX_NESTING} deep`);
}
