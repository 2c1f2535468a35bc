/** What an admission plugin is. */
import { forbidden } from "../api/errors.ts";
import type { Rule } from "../api/rules.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { KubeObject, Objects } from "../api/types.ts";
import type { WriteOptions } from "../api/write_options.ts";

export interface AdmissionConfig {
  /** The names of the plugins that are off. */
  disabled: readonly string[];
  /** How long a pod stays on a node that is not ready or unreachable, unless it says otherwise. */
  defaultTolerationSeconds: number;
}

export const DEFAULT_ADMISSION: AdmissionConfig = { disabled: [], defaultTolerationSeconds: 300 };

/** Thrown by a plugin. The API server turns it into `pods "web" is forbidden: ...`. */
export class Refusal extends Error {
  readonly rules: Rule[];

  constructor(message: string, ...rules: Rule[]) {
    super(message);
    this.rules = rules;
  }
}

/** What a plugin knows of a request besides its object. */
export interface AdmissionRequest {
  /** Unset when nobody listens, as on a controller's writes. */
  warn?: WriteOptions["warn"];
  subresource?: string;
  /** Whether an object that is not there is taken to be made elsewhere. */
  assumesAbsent?: boolean;
}

/** A plugin implements only the stages that it needs. `old` is given on an update. */
export interface AdmissionPlugin {
  /** Runs before validation, and returns the object to go on with. It does not change its argument. */
  mutate?(object: KubeObject, cluster: Objects, old?: KubeObject, request?: AdmissionRequest): KubeObject;
  /** Runs after validation. */
  validate?(object: KubeObject, cluster: Objects, old?: KubeObject, request?: AdmissionRequest): void;
}

/** Several plugins as one. A refusal comes out as the API server's error. */
export function inTurn(plugins: AdmissionPlugin[]): Required<AdmissionPlugin> {
  return {
    mutate: (object, cluster, old, request) =>
      refusing(
        object,
        () => plugins.reduce((next, each) => each.mutate?.(next, cluster, old, request) ?? next, object),
      ),
    validate: (object, cluster, old, request) =>
      refusing(object, () => plugins.forEach((each) => each.validate?.(object, cluster, old, request))),
  };
}

function refusing<T>(object: KubeObject, admit: () => T): T {
  try {
    return admit();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { name, generateName } = object.metadata;
    throw forbidden(kindOf(object), name || generateName || "Unknown", error.message, error.rules);
  }
}
