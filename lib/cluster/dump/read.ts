/** Reads what `kubectl get -o yaml` printed. A real API server has admitted it, so it is only decoded. */
import { ApiError, type FieldError, invalid } from "../../api/errors.ts";
import { controllerOf, keyOf } from "../../api/metadata.ts";
import { receive } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import { typeOfKind } from "../../api/schema/schema.ts";
import { isCustomGroup } from "../../api/schema/versions.ts";
import type { KubeObject } from "../../api/types.ts";
import { validateObject } from "../../api/validation/validate.ts";
import { isUsable } from "../../api/validation/workloads.ts";
import { isWorkload, selectorOf, WORKLOAD_KINDS } from "../../api/workloads.ts";
import type { WriteOptions } from "../../apiserver/calls.ts";
import { enforceOwnPodLimit, enforceTotal, shareOf } from "../../apiserver/pod_limit.ts";
import { strategyOf } from "../../apiserver/strategies/strategies.ts";
import { entry, isRecord } from "../../base/records.ts";

export interface Dump {
  /** Each object, with the value that it was read from. Of two with one name, the later stands. */
  objects: Map<KubeObject, KubeObject>;
  /** The fields and kinds that Kubernetes 1.34 does not have, such as `Pod spec.new`, with a value that has each. */
  unknown: Map<string, KubeObject>;
  faults: Map<KubeObject, ApiError>;
}

/** Whether an API server has stored this object, which only it gives a UID. */
export function isDumped(value: unknown): value is KubeObject {
  if (!isRecord(value) || !isRecord(value.metadata)) return false;
  const { uid, name } = value.metadata;
  return [value.apiVersion, value.kind, name, uid].every((text) => typeof text === "string" && text !== "");
}

export function readDump(values: KubeObject[]): Dump {
  const dump: Dump = { objects: new Map(), unknown: new Map(), faults: new Map() };
  const byName = new Map<string, KubeObject>();
  const namesByUid = new Map<string, string>();
  let wantedPods = 0;
  for (const value of values) {
    const noteUnknown = (what: string): void => void entry(dump.unknown, what, () => value);
    if (!typeOfKind(value.apiVersion, value.kind) && !isCustomGroup(value.apiVersion)) {
      noteUnknown(`${value.kind} in ${value.apiVersion}`);
      continue;
    }
    try {
      const object = decode(
        value,
        ({ path }) => noteUnknown(`${value.kind} ${path.replace(/\[\d+\]/g, "[]")}`),
      );
      const name = `${kindOf(object).id} ${keyOf(object)}`;
      const holder = entry(namesByUid, object.metadata.uid!, () => name);
      if (holder !== name) throw uidTaken(holder);
      enforceOwnPodLimit(object);
      const total = wantedPods + shareOf(object) - shareOf(byName.get(name));
      enforceTotal(object, total);
      wantedPods = total;
      if (byName.has(name)) dump.objects.delete(byName.get(name)!);
      byName.set(name, object);
      dump.objects.set(object, value);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      dump.faults.set(value, error);
    }
  }
  for (const [object, value] of dump.objects) {
    const fault = misnamedController(object, namesByUid);
    if (!fault) continue;
    dump.objects.delete(object);
    dump.faults.set(value, fault);
  }
  return dump;
}

/** A controller that a dump lacks is rebuilt under the UID that its pods give, so that must be no other's. */
function misnamedController(object: KubeObject, namesByUid: Map<string, string>): ApiError | undefined {
  const owner = controllerOf(object);
  if (object.kind !== "Pod" || !owner || !CONTROLLED_KINDS.has(kindOf(owner).id)) return undefined;
  const name = `${kindOf(owner).id} ${object.metadata.namespace}/${owner.name}`;
  const holder = entry(namesByUid, owner.uid, () => name);
  if (holder === name) return undefined;
  const path = "metadata.ownerReferences";
  const message = `the UID given for ${name} is that of ${holder.replace(" /", " ")}`;
  return new ApiError("BadRequest", `${path}: ${message}`, [{ path, message }]);
}

function uidTaken(holder: string): ApiError {
  const message = `it is also the UID of ${holder.replace(" /", " ")}; remove it from a copied object`;
  return new ApiError("BadRequest", `metadata.uid: ${message}`, [{ path: "metadata.uid", message }]);
}

function decode(value: KubeObject, onUnknown: (field: FieldError) => void): KubeObject {
  // Nothing reads managedFields, and they are half of a dump's size.
  const lean = { ...value, metadata: { ...value.metadata, managedFields: undefined } };
  const object = receiveAnyTimes(lean, { validation: "warn", warn: (_message, field) => onUnknown(field!) });
  const fatal = CONTROLLED_KINDS.has(kindOf(object).id) ? validateObject(object).filter(isFatal) : [];
  // Old budgets may hold label values that are no longer valid, but a workload must find its own pods.
  if (isWorkload(object) && !isUsable(selectorOf(object))) {
    fatal.push(...validateObject(object).filter(({ path }) => path.startsWith("spec.selector.")));
  }
  if (fatal.length > 0) throw invalid(kindOf(object), object.metadata.name, fatal);
  // In a dump that was trimmed of it, no controller could say that it has seen a change.
  if (CONTROLLED_KINDS.has(kindOf(object).id) && strategyOf(object.kind).generational) {
    const { observedGeneration } = object.status as { observedGeneration?: number } ?? {};
    object.metadata.generation ??= observedGeneration ?? 1;
  }
  return object;
}

const TIME_FIELD = /(Time|Timestamp|At)$|(^|\.)timeAdded$/;
const LOOSE_TIME = /^(\d{4}-\d\d-\d\d)[T ]([\d:.]+)(?:(Z)|([+-]\d\d):?(\d\d))$/;

const standardTime = (text: string): string =>
  text.replace(LOOSE_TIME, (_, day, time, utc, hours, mins) => `${day}T${time}${utc ?? `${hours}:${mins}`}`);

/** A dump that went through a script may have times such as `2025-01-01 00:00:00+0000`. */
function receiveAnyTimes(value: KubeObject, options: WriteOptions): KubeObject {
  try {
    return receive(value, options);
  } catch (error) {
    if (!(error instanceof ApiError && TIME_FIELD.test(error.causes[0]?.path ?? ""))) throw error;
    const standard = (key: string, field: unknown): unknown =>
      typeof field === "string" && TIME_FIELD.test(key) ? standardTime(field) : field;
    return receive(JSON.parse(JSON.stringify(value), standard), options);
  }
}

const CONTROLLED_KINDS = new Set([
  ...WORKLOAD_KINDS,
  "CronJob",
  "HorizontalPodAutoscaler",
  "PodDisruptionBudget",
]);

/** Another version may allow other values, but none lets through what a controller cannot work with. */
function isFatal({ path, reason, hingesOn }: FieldError): boolean {
  if (reason === "Required" && FATAL_IF_MISSING.test(path)) return true;
  return FATAL_IF_WRONG.test(path) || hingesOn === "selector";
}

const FATAL_IF_MISSING = /\.(selector|template|containers)$|^spec\.metrics\[/;
const FATAL_IF_WRONG = /\.(replicas|minAvailable|maxUnavailable|maxSurge|metrics\[\d+\]\.type)$/;
