/** What a namespace's labels ask of its pods. Models pod-security-admission/api. */
import type { FieldError } from "../../api/errors.ts";
import type { Labels } from "../../api/types.ts";
import { Field } from "../../api/validation/field.ts";
import { own } from "../../base/records.ts";

export const LABEL_PREFIX = "pod-security.kubernetes.io/";

/** From the most lenient. */
export const LEVELS = ["privileged", "baseline", "restricted"] as const;
export type Level = typeof LEVELS[number];

/** A level as one version of Kubernetes defined it. */
export interface Standard {
  level: Level;
  /** "latest", or as in "v1.25". */
  version: string;
}

/** The third mode, audit, writes only to the audit log, so only its labels are checked. */
export interface Policy {
  enforce: Standard;
  warn: Standard;
  faults: FieldError[];
}

export function policyOf(labels: Labels | undefined): Policy {
  const field = new Field().at("metadata.labels");
  const read = (name: string, isSound: (value: string) => boolean, rule: string): string | undefined => {
    const value = own(labels, LABEL_PREFIX + name);
    if (value === undefined || isSound(value)) return value;
    field.key(LABEL_PREFIX + name).invalid(value, rule);
  };
  const [enforce, , warn] = ["enforce", "audit", "warn"].map((mode) => ({
    level: read(mode, (value) => LEVELS.includes(value as Level), `must be one of ${LEVELS.join(", ")}`) as
      | Level
      | undefined,
    version: read(
      `${mode}-version`,
      (value) => /^(latest|v1\.(0|[1-9]\d{0,17}))$/.test(value),
      'must be "latest" or "v1.x"',
    ),
  }));
  const has = (name: string): boolean => own(labels, LABEL_PREFIX + name) !== undefined;
  // What is enforced is also warned of, so that a workload's author hears of it.
  const inherited = has("warn") || !enforce.level ? undefined : enforce;
  return {
    // A faulty label can only come from a dump. It enforces the most, and warns of nothing.
    enforce: {
      level: enforce.level ?? (has("enforce") ? "restricted" : "privileged"),
      version: enforce.version ?? "latest",
    },
    warn: {
      level: (inherited ?? warn).level ?? "privileged",
      version: (inherited && !has("warn-version") ? inherited : warn).version ?? "latest",
    },
    faults: field.errors,
  };
}

export function minorOf({ version }: Standard): number {
  return version === "latest" ? Infinity : Number(version.slice("v1.".length));
}
