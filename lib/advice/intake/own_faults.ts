/** What is wrong with a manifest whatever the cluster. */
import { decodeObject, salvageObject } from "../../api/decode/decode.ts";
import { setDefaults } from "../../api/defaults/defaults.ts";
import { ApiError, type FieldError } from "../../api/errors.ts";
import { asStored } from "../../api/schema/conversion.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { validateFully } from "../../apiserver/validation.ts";
import { PodlabError } from "../../base/errors.ts";
import { equal } from "../../base/records.ts";

function validateAlone(decoded: KubeObject, namespace: string): FieldError[] {
  const object = asStored(decoded);
  object.metadata.name ||= object.metadata.generateName ? `${object.metadata.generateName}x` : "";
  object.metadata.namespace = kindOf(object).namespaced ? namespace : undefined;
  setDefaults(object);
  return validateFully(object);
}

/** A refusal's reason does not tell: a LimitRange's defaults can make a sound pod Invalid. */
export function isValidAlone(manifest: unknown, namespace: string): boolean {
  try {
    return validateAlone(decodeObject(manifest).object, namespace).length === 0;
  } catch (error) {
    if (error instanceof PodlabError) return false;
    throw error;
  }
}

/**
 * The API server does not validate what it cannot decode, so mending one error brings out the next.
 * These are the next ones, but for those that may only come from the fields that `refusal` names.
 */
export function faultsBehind(refusal: PodlabError, manifest: KubeObject, namespace: string): FieldError[] {
  if (!(refusal instanceof ApiError && refusal.details.undecodable)) return [];
  const object = salvageObject(manifest);
  const mayFollow = (fault: FieldError): boolean =>
    mayFollowFromGap(fault) ||
    refusal.causes.some(({ path }) => path.startsWith(fault.path) || fault.path.startsWith(path));
  return object ? validateAlone(object, namespace).filter((fault) => !mayFollow(fault)) : [];
}

/** A fault of something that is missing, empty or zero, or that depends on another field. */
function mayFollowFromGap(fault: FieldError): boolean {
  const isZero = "value" in fault && ["", 0, null, {}].some((zero) => equal(fault.value ?? null, zero));
  return isZero || fault.reason === "Required" || fault.reason === "NotFound" || fault.hingesOn !== undefined;
}
