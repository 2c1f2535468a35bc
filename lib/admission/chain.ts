/** The admission plugins, in the order in which the API server runs them. */
import { forbidden } from "../api/errors.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { KubeObject, Objects } from "../api/types.ts";
import { defaultTolerations } from "./default_tolerations.ts";
import { limitRanger } from "./limit_range.ts";
import { type AdmissionPlugin, Refusal } from "./plugin.ts";
import { priority } from "./priority.ts";
import { runtimeClass } from "./runtime_class.ts";
import { storage } from "./storage.ts";

const PLUGINS: AdmissionPlugin[] = [limitRanger, priority, defaultTolerations, storage, runtimeClass];

export function mutateOnAdmission(object: KubeObject, cluster: Objects, old?: KubeObject): KubeObject {
  return refusing(
    object,
    () => PLUGINS.reduce((next, plugin) => plugin.mutate?.(next, cluster, old) ?? next, object),
  );
}

export function validateOnAdmission(object: KubeObject, cluster: Objects, old?: KubeObject): void {
  refusing(object, () => PLUGINS.forEach((plugin) => plugin.validate?.(object, cluster, old)));
}

function refusing<T>(object: KubeObject, admit: () => T): T {
  try {
    return admit();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw forbidden(
      kindOf(object),
      object.metadata.name || object.metadata.generateName || "Unknown",
      error.message,
    );
  }
}
