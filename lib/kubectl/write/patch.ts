/** `kubectl patch` */
import { ApiError } from "../../api/errors.ts";
import { jsonPatch } from "../../api/patch/json_patch.ts";
import { goText, mergePatch, SET_ORDER, strategicPatch } from "../../api/patch/merge.ts";
import { isManifest } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { update } from "../../apiserver/calls.ts";
import { InputError } from "../../base/errors.ts";
import { equal, isRecord, mapValues, without } from "../../base/records.ts";
import { parseYaml } from "../../manifest/yaml.ts";
import { type Call, type Command, type FlagSpec, UsageError } from "../framework/command.ts";
import { printObject } from "../shared/output.ts";
import { resourceName } from "../shared/targets.ts";
import { changeTargets, dryRunOf, targetFlags, WRITE_FLAGS, writeOptions } from "../shared/writing.ts";

export const SUBRESOURCE_FLAG: FlagSpec = {
  name: "subresource",
  type: "string",
  help: '"status" changes the status, and nothing else',
};

export const patchCommand: Command = {
  name: "patch",
  summary: "Change some fields of an object",
  usage: "kubectl patch TYPE NAME (-p PATCH | --patch-file FILE)",
  flags: [
    { name: "patch", short: "p", type: "string", help: "the patch, in JSON or YAML" },
    { name: "patch-file", type: "string", help: "a file that holds the patch" },
    { name: "type", type: "string", help: '"strategic" (the default), "merge" or "json"' },
    SUBRESOURCE_FLAG,
    ...targetFlags("filename", "recursive"),
    ...WRITE_FLAGS,
  ],
  run(call): number {
    const type = call.flags.string("type")?.toLowerCase() ?? "strategic";
    const patch = readPatch(call);
    if (!["json", "merge", "strategic"].includes(type)) {
      throw new UsageError(`--type must be one of [json merge strategic], not "${type}"`);
    }
    return changeTargets(call, call.args, (old) => {
      const object = store(call, old, patched(old, type, patch), patch);
      const outcome = equal(object, old) ? "patched (no change)" : "patched";
      if (!printObject(call, object)) call.io.out(`${resourceName(object)} ${outcome}\n`);
    });
  },
};

export function subresourceOf({ flags }: Call): "status" | undefined {
  const name = flags.string("subresource") || undefined;
  if (name === undefined || name === "status") return name;
  throw new UsageError(`Podlab does not support --subresource=${name}, only --subresource=status`);
}

/** When a patched object cannot be decoded, the API server blames the patch. */
export function asPatchError(error: ApiError, patch: unknown): ApiError {
  const detail = error.details.undecodable;
  if (detail === undefined) return error;
  return new ApiError(
    "Invalid",
    `patch: Invalid value: ${JSON.stringify(goText(withoutOrderedLists(patch)))}: ${detail}`,
    error.causes,
  );
}

/** Merging uses up the lists that come with an order, so the API server's quotation lacks them. */
function withoutOrderedLists(patch: unknown): unknown {
  if (!isRecord(patch)) return patch;
  const used = Object.keys(patch).filter((key) =>
    key.startsWith(SET_ORDER) || Object.hasOwn(patch, SET_ORDER + key)
  );
  return mapValues(without(patch, ...used), withoutOrderedLists);
}

function readPatch({ flags, session }: Call): unknown {
  const [inline, file] = [flags.string("patch"), flags.string("patch-file")];
  if (inline && file) throw new UsageError("cannot specify --patch and --patch-file together");
  if (!inline && !file) {
    throw new UsageError("must specify --patch or --patch-file containing the contents of the patch");
  }
  const text = inline || session.files.read(file!);
  try {
    return parseYaml(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new UsageError(`unable to parse ${file ?? "the patch"}: ${error.message}`);
  }
}

function patched(object: KubeObject, type: string, patch: unknown): unknown {
  if (type === "json") {
    if (Array.isArray(patch) && patch.every(isRecord)) return jsonPatch(object, patch);
    throw undecodable(patch, type, "[]handlers.jsonPatchOp", "--type=json takes a list of steps");
  }
  if (!isRecord(patch)) {
    throw undecodable(
      patch,
      type,
      "map[string]interface {}",
      "this patch must be a mapping; a list of steps needs --type=json",
    );
  }
  if (type === "merge") return mergePatch(object, patch);
  if (kindOf(object).builtIn) return strategicPatch(object, patch);
  throw new UsageError(`a strategic merge patch is not supported by ${object.kind}: use --type=merge`);
}

function undecodable(patch: unknown, type: string, goType: string, hint: string): ApiError {
  const found = Array.isArray(patch) ? "array" : typeof patch;
  const prefix = type === "strategic" ? "" : "error decoding patch: ";
  const message = `${prefix}json: cannot unmarshal ${found} into Go value of type ${goType}`;
  return new ApiError("BadRequest", message, [{ path: "", message, hint }]);
}

function store(call: Call, old: KubeObject, value: unknown, patch: unknown): KubeObject {
  checkIdentity(old, value);
  if (dryRunOf(call) === "client") return value;
  try {
    return update(call.world, value, {
      ...writeOptions(call),
      validation: "warn",
      subresource: subresourceOf(call),
    });
  } catch (error) {
    // A Secret's patch holds its values, which no error may show.
    throw error instanceof ApiError && old.kind !== "Secret" ? asPatchError(error, patch) : error;
  }
}

/** A patch that changed these would write to some other object. */
function checkIdentity(old: KubeObject, value: unknown): asserts value is KubeObject {
  const refuse = (message: string): never => {
    throw new ApiError("BadRequest", message);
  };
  if (!isManifest(value) || value.kind !== old.kind || value.apiVersion !== old.apiVersion) {
    return refuse("a patch must leave apiVersion, kind and the shape of metadata as they are");
  }
  const { name = "", namespace } = value.metadata;
  if (name !== old.metadata.name) {
    refuse(`the name of the object (${name}) does not match the name on the URL (${old.metadata.name})`);
  }
  if (old.metadata.namespace && namespace !== old.metadata.namespace) {
    refuse("the namespace of the provided object does not match the namespace sent on the request");
  }
}
