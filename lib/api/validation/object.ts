/** Validates one object, by the rules of all metadata and a check of its kind. */
import type { FieldError } from "../errors.ts";
import { kindOf } from "../schema/kinds.ts";
import type { KubeObject } from "../types.ts";
import { Field } from "./field.ts";
import { checkMetadata, checkMetadataUpdate, finalizerDomainProblems } from "./metadata.ts";
import {
  dnsLabelProblems,
  dnsSubdomainProblems,
  pathSegmentProblems,
  serviceNameProblems,
  type TextRule,
} from "./names.ts";

/** Checks all but the metadata. `old` is given on an update. */
export type Check<T> = (object: T, root: Field, old?: T) => void;

/** Any other kind's name is a DNS subdomain. */
const NAME_RULES = new Map<string, TextRule>([
  ["Namespace", dnsLabelProblems],
  ["StatefulSet", dnsLabelProblems],
  ["Service", serviceNameProblems],
  ...[
    "APIService",
    "CertificateSigningRequest",
    "ClusterRole",
    "ClusterRoleBinding",
    "ClusterTrustBundle",
    "CSIDriver",
    "Event",
    "IPAddress",
    "PodDisruptionBudget",
    "Role",
    "RoleBinding",
  ].map((kind): [string, TextRule] => [kind, pathSegmentProblems]),
]);

export function validateWith<T extends KubeObject>(
  check: Check<T> | undefined,
  object: T,
  old?: T,
): FieldError[] {
  const { id, group } = kindOf(object);
  const root = new Field();
  // A new budget's metadata is looked at only once the rest of it is sound.
  const metadata = (id === "PodDisruptionBudget" && !old ? new Field() : root).at("metadata");
  if (old) checkMetadataUpdate(object.metadata, old.metadata, metadata);
  checkMetadata(object.metadata, NAME_RULES.get(id) ?? dnsSubdomainProblems, metadata);
  if (group === "" || group === "apps") {
    metadata.at("finalizers").eachObeys(object.metadata.finalizers, finalizerDomainProblems);
  }
  // A missing spec is judged as an empty one, so that each field that it lacks is named.
  check?.(object.spec ? object : { ...object, spec: {} }, root, old);
  return root.errors.length > 0 ? root.errors : metadata.errors;
}
