/** Kinds and versions that the API server does not serve, and what to write in their place. */
import { closest } from "../../base/text.ts";
import { ApiError } from "../errors.ts";
import { servedKinds, splitApiVersion } from "./kinds.ts";

const RETIRED_KINDS = new Map([
  ["PodSecurityPolicy", "PodSecurityPolicy was removed in Kubernetes 1.25; use Pod Security Admission"],
]);

/** A custom resource's group has a dot, and is none of Kubernetes' own. */
export function isCustomGroup(apiVersion: string): boolean {
  const [group] = splitApiVersion(apiVersion);
  return group.includes(".") && !servedKinds().some((info) => info.group === group);
}

function successorHint(apiVersion: string, kind: string): { path: string; hint?: string } {
  const retired = RETIRED_KINDS.get(kind);
  if (retired) return { path: "kind", hint: retired };
  const meant = closest(kind, servedKinds().map((info) => info.kind));
  const versions = servedKinds().filter((info) => info.kind === meant).map((info) => info.apiVersion);
  if (meant === kind) return { path: "apiVersion", hint: `${kind} is served as apiVersion: ${versions[0]}` };
  const where = versions.includes(apiVersion) ? "" : `, with apiVersion: ${versions[0]}`;
  return { path: "kind", hint: meant && `did you mean kind: ${meant}${where}?` };
}

export function noMatchForKind(apiVersion: string, kind: string): ApiError {
  const message = `no matches for kind ${JSON.stringify(kind)} in version ${JSON.stringify(apiVersion)}`;
  const causes = [{ ...successorHint(apiVersion, kind), message }];
  return new ApiError("NotFound", message, causes, undefined, { unknownKind: { apiVersion, kind } });
}

const DEPRECATIONS = new Map([
  ["ComponentStatus", "v1 ComponentStatus is deprecated in v1.19+"],
  ["Endpoints", "v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice"],
]);

/** Every request for a deprecated kind gets a warning. */
export function warnIfDeprecated({ id }: { id: string }, warn: (message: string) => void): void {
  const message = DEPRECATIONS.get(id);
  if (message) warn(message);
}
