/** A scheduler's configuration is no API object. It often lies beside the manifests all the same. */
import type { KubeObject } from "../../api/types.ts";
import type { Document } from "../../manifest/documents.ts";
import { CONFIG_KIND } from "../../scheduler/config/format.ts";
import { DEFAULT_PROFILE, type SchedulerConfig } from "../../scheduler/profile.ts";
import type { Finding } from "../findings.ts";

export function isSchedulerConfig({ value }: Document): boolean {
  const { kind, apiVersion } = value as KubeObject;
  return kind === CONFIG_KIND && apiVersion.startsWith("kubescheduler.config.k8s.io/");
}

/** The slips in the configuration that is in use, and a word on each that was found among the manifests. */
export function schedulerFindings({ profiles, remarks }: SchedulerConfig, strays: Document[]): Finding[] {
  const isGiven = profiles[0] !== DEFAULT_PROFILE;
  return [
    ...remarks.filter(({ type }) => type === "warning")
      .map(({ message, file, line }): Finding => ({
        severity: "warning",
        rule: "scheduler-config",
        object: CONFIG_KIND,
        message,
        file,
        line,
      })),
    ...strays.map(({ file, line }): Finding => ({
      severity: isGiven ? "note" : "warning",
      rule: "scheduler-config",
      object: CONFIG_KIND,
      message: isGiven
        ? "left out of the manifests: the scheduler follows the file that --scheduler-config names"
        : "this is no manifest, and the default scheduler ran; to use it, pass its file with --scheduler-config",
      file,
      line,
    })),
  ];
}
