/** The columns of admission policies and their bindings. */
import { goSelector } from "../../../api/matching/selectors.ts";
import type { ValidatingAdmissionPolicyBinding } from "../../../api/types.ts";
import { AGE, column, type ColumnsByKind, NAME } from "./column.ts";

function paramsOf({ spec: { paramRef } }: ValidatingAdmissionPolicyBinding): string {
  if (!paramRef) return "<unset>";
  return paramRef.name ? `${paramRef.namespace ?? "*"}/${paramRef.name}` : goSelector(paramRef.selector);
}

export const ADMISSION_COLUMNS: ColumnsByKind = {
  ValidatingAdmissionPolicy: [
    NAME,
    column("Validations", ({ spec }) => spec.validations?.length ?? 0, "integer"),
    column("ParamKind", ({ spec: { paramKind: it } }) => it ? `${it.apiVersion}/${it.kind}` : "<unset>"),
    AGE,
  ],
  ValidatingAdmissionPolicyBinding: [
    NAME,
    column("PolicyName", ({ spec }) => spec.policyName),
    column("ParamRef", paramsOf),
    AGE,
  ],
};
