/** Reads the file that kube-scheduler's `--config` names. */
import { throwAll } from "../../base/error_lines.ts";
import { InputError, type Position } from "../../base/errors.ts";
import { readDocuments } from "../../manifest/documents.ts";
import type { SchedulerConfig } from "../profile.ts";
import { acceptConfiguration, profilesFrom } from "./configure.ts";
import { CONFIG_KIND } from "./format.ts";
import { remarksOn } from "./remarks.ts";

/** `source` is YAML, JSON or the object. Throws an InputError for what the real scheduler would not start with. */
export function readSchedulerConfig(source: string | object, file?: string): SchedulerConfig {
  if (typeof source !== "string") return configure(source, () => ({ file }));
  const { documents: [first, second], errors } = readDocuments(source, { file });
  throwAll(errors);
  if (!first) throw new InputError(`found no ${CONFIG_KIND}`, { file });
  for (const { detail, line } of first.warnings) {
    const [, key] = /^the key (".*") is given twice/.exec(detail) ?? [];
    if (key === undefined) continue;
    const message =
      `strict decoding error: yaml: unmarshal errors:\n  line ${line}: key ${key} already set in map`;
    throw new InputError(message, { file, line });
  }
  const { profiles, remarks } = configure(first.value, (path) => ({ file, line: first.lineOf(path) }));
  const slips = first.warnings.map(({ detail: message, line }) => ({ message, line }));
  if (second) slips.push({ message: "kube-scheduler reads only the first document", line: second.line });
  return {
    profiles,
    remarks: [...remarks, ...slips.map((slip) => ({ type: "warning" as const, file, ...slip }))],
  };
}

function configure(value: unknown, positionOf: (path: string) => Position): SchedulerConfig {
  const config = acceptConfiguration(value, positionOf);
  const remarks = remarksOn(config).map(({ type, path, message }) => ({
    type,
    message: `${path}: ${message}`,
    ...positionOf(path),
  }));
  return { profiles: profilesFrom(config), remarks };
}
