/** `--field-selector`. The API server lets each kind be selected by a few fields only. */
import { ApiError } from "../api/errors.ts";
import type { KubeObject } from "../api/types.ts";
import { isRecord, own } from "../base/records.ts";

const SELECTABLE: Record<string, string[]> = {
  Event: [
    ...["kind", "namespace", "name", "uid", "apiVersion", "resourceVersion", "fieldPath"].map((field) =>
      `involvedObject.${field}`
    ),
    ...["reason", "reportingComponent", "source", "type"],
  ],
  Job: ["status.successful"],
  Namespace: ["status.phase"],
  Node: ["spec.unschedulable"],
  Pod: [
    ...["nodeName", "restartPolicy", "schedulerName", "serviceAccountName", "hostNetwork"].map((field) =>
      `spec.${field}`
    ),
    ...["status.phase", "status.podIP", "status.nominatedNodeName"],
  ],
  ReplicaSet: ["status.replicas"],
  ReplicationController: ["status.replicas"],
  Secret: ["type"],
  Service: ["spec.clusterIP", "spec.type"],
};

/** The fields whose value stands under another name. */
const STORED_AS: Record<string, string> = {
  source: "source.component",
  reportingComponent: "source.component",
  "status.successful": "status.succeeded",
};

/** What an absent field reads as, where that is not "". */
const ZERO_VALUES: Record<string, string> = {
  "spec.hostNetwork": "false",
  "spec.unschedulable": "false",
  "status.replicas": "0",
  "status.successful": "0",
};

/** Throws the API server's BadRequest. */
export function fieldFilter(kindId: string, text: string): (object: KubeObject) => boolean {
  const tests = text.split(/(?<!\\),/).filter(Boolean).map((term) => {
    const [, field, operator, escaped] = /^(.*?)(!=|==|=)(.*)$/s.exec(term) ?? [];
    if (field === undefined) {
      throw new ApiError("BadRequest", `invalid selector: '${text}'; can't understand '${term}'`);
    }
    checkSelectable(kindId, field);
    const path = (own(STORED_AS, field) ?? field).split(".");
    const wanted = escaped.replace(/\\([\\,=])/g, "$1");
    return (object: KubeObject): boolean => {
      const value = path.reduce<unknown>((parent, key) => isRecord(parent) ? parent[key] : undefined, object);
      return (String(value ?? own(ZERO_VALUES, field) ?? "") === wanted) !== (operator === "!=");
    };
  });
  return (object) => tests.every((test) => test(object));
}

function checkSelectable(kindId: string, field: string): void {
  const extra = own(SELECTABLE, kindId);
  if (field === "metadata.name" || field === "metadata.namespace" || extra?.includes(field)) return;
  throw new ApiError(
    "BadRequest",
    extra
      ? `field label not supported: ${field}`
      : `"${field}" is not a known field selector: only "metadata.name", "metadata.namespace"`,
  );
}
