/** Validation, with the checks that need a library and that the light exports therefore leave out. */
import { checkDefinition } from "../api/custom/definition_rules.ts";
import type { FieldError } from "../api/errors.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { checkAdmissionPolicy, checkPolicyBinding } from "../api/validation/admission_policy.ts";
import { type Check, validateWith } from "../api/validation/object.ts";
import { validateUpdate } from "../api/validation/validate.ts";
import { selectorFaults } from "./device_checks.ts";

const HEAVY_CHECKS = new Map<string, Check<never>>(Object.entries({
  CustomResourceDefinition: checkDefinition,
  ValidatingAdmissionPolicy: checkAdmissionPolicy,
  ValidatingAdmissionPolicyBinding: checkPolicyBinding,
}));

/** `old` is given on an update. */
export function validateFully(object: KubeObject, old?: KubeObject): FieldError[] {
  if (object.apiVersion === "resource.k8s.io/v1") {
    return [...validateUpdate(object, old), ...selectorFaults(object)];
  }
  const check = HEAVY_CHECKS.get(kindOf(object).id) as Check<KubeObject> | undefined;
  return check ? validateWith(check, object, old) : validateUpdate(object, old);
}
