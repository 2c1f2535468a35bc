/** `--field-selector`. The API server lets each kind be selected by a few fields only. */
import { ApiError } from "../api/errors.ts";
import type { KindInfo } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { isRecord, own } from "../base/records.ts";

const SELECTABLE: Record<string, string[]> = {
  CertificateSigningRequest: ["spec.signerName"],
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
    ...["status.phase", "status.podIP", "status.podIPs", "spec.host", "status.nominatedNodeName"],
  ],
  ReplicationController: ["status.replicas"],
  ResourceSlice: ["spec.nodeName", "spec.driver"],
  Secret: ["type"],
  Service: ["spec.clusterIP", "spec.type"],
};

/** The fields whose value stands under another name. */
const STORED_AS: Record<string, string> = {
  source: "source.component",
  reportingComponent: "source.component",
  "spec.host": "spec.nodeName",
  // It may be named, but the API server gives it no value.
  "status.podIPs": "",
  "status.successful": "status.succeeded",
};

/** What an absent field reads as, where that is not "". */
const ZERO_VALUES: Record<string, string> = {
  "spec.hostNetwork": "false",
  "spec.unschedulable": "false",
  "status.replicas": "0",
  "status.successful": "0",
};

/** `defined` are the selectable fields of a custom kind. Throws the API server's BadRequest. */
export function fieldFilter(
  kind: KindInfo,
  text: string,
  defined: string[],
): (object: KubeObject) => boolean {
  const tests = text.split(/(?<!\\),/).filter(Boolean).map((term) => {
    const [, written, operator, escaped] = /^(.*?)(!=|==|=)(.*)$/s.exec(term) ?? [];
    if (written === undefined) {
      throw new ApiError("BadRequest", `invalid selector: '${text}'; can't understand '${term}'`);
    }
    const field = kind.apiVersion === "events.k8s.io/v1" ? inCoreEvent(written) : written;
    if (!defined.includes(field)) checkSelectable(kind, field);
    const path = (own(kind.builtIn ? STORED_AS : {}, field) ?? field).split(".");
    const wanted = escaped.replace(/\\([\\,=])/g, "$1");
    return (object: KubeObject): boolean => {
      const value = path.reduce<unknown>((parent, key) => isRecord(parent) ? parent[key] : undefined, object);
      return (String(value ?? own(kind.builtIn ? ZERO_VALUES : {}, field) ?? "") === wanted) !==
        (operator === "!=");
    };
  });
  return (object) => tests.every((test) => test(object));
}

/** events.k8s.io has other names for these fields. */
function inCoreEvent(field: string): string {
  return field.replace(/^regarding\./, "involvedObject.").replace(
    /^reportingController$/,
    "reportingComponent",
  );
}

function checkSelectable({ id, apiVersion, namespaced, builtIn }: KindInfo, field: string): void {
  const extra = builtIn ? own(SELECTABLE, id) : [];
  if (field === "metadata.name" || extra?.includes(field)) return;
  if (field === "metadata.namespace" && (namespaced || !extra)) return;
  throw new ApiError(
    "BadRequest",
    !extra
      ? `"${field}" is not a known field selector: only "metadata.name", "metadata.namespace"`
      : id === "Job"
      ? `field label "${field}" not supported for Job`
      : `field label not supported${
        id === "ResourceSlice" ? ` for ${apiVersion}, Kind=${id}` : ""
      }: ${field}`,
  );
}
