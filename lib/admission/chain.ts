/** The admission plugins, in the order in which the API server runs them. */
import { forbidden } from "../api/errors.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { defaultTolerations } from "./default_tolerations.ts";
import { limitRanger } from "./limit_range.ts";
import { type AdmissionConfig, type AdmissionPlugin, Refusal } from "./plugin.ts";
import { priority } from "./priority.ts";
import { runtimeClass } from "./runtime_class.ts";
import { defaultClass, useProtection } from "./storage.ts";

const PLUGINS: Record<string, (config: AdmissionConfig) => AdmissionPlugin> = {
  LimitRanger: () => limitRanger,
  Priority: () => priority,
  DefaultTolerationSeconds: defaultTolerations,
  DefaultStorageClass: () => defaultClass,
  StorageObjectInUseProtection: () => useProtection,
  RuntimeClass: () => runtimeClass,
};

/** Every plugin that is on, as one. A refusal comes out as the API server's error. */
export function admissionChain(config: AdmissionConfig): Required<AdmissionPlugin> {
  const plugins = Object.entries(PLUGINS).filter(([name]) => !config.disabled.includes(name))
    .map(([, make]) => make(config));
  return {
    mutate: (object, cluster, old) =>
      refusing(
        object,
        () => plugins.reduce((next, each) => each.mutate?.(next, cluster, old) ?? next, object),
      ),
    validate: (object, cluster, old) =>
      refusing(object, () => plugins.forEach((each) => each.validate?.(object, cluster, old))),
  };
}

function refusing<T>(object: KubeObject, admit: () => T): T {
  try {
    return admit();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { name, generateName } = object.metadata;
    throw forbidden(kindOf(object), name || generateName || "Unknown", error.message);
  }
}
