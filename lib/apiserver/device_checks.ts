/** The checks of claims, templates and classes that need CEL, or a look at the namespace. */
import { compileCel, type Declarations } from "../api/cel/compile.ts";
import { claimSpecIn, requestsOf, selectorsIn } from "../api/devices.ts";
import type { FieldError } from "../api/errors.ts";
import type { KubeObject, Objects } from "../api/types.ts";
import { MAX_SELECTOR_BYTES } from "../api/validation/devices.ts";
import { Field } from "../api/validation/field.ts";
import { byteLength } from "../api/validation/names.ts";
import { own } from "../base/records.ts";

const ADMIN_LABEL = "resource.kubernetes.io/admin-access";

const DECLARED: Declarations = {
  cel: "?",
  device: {
    driver: "string",
    attributes: "map(string, map(string, any))",
    capacity: "map(string, map(string, kubernetes.Quantity))",
  },
};

export function selectorFaults(object: KubeObject): FieldError[] {
  const root = new Field();
  for (const { expression, path } of selectorsIn(object)) {
    if (byteLength(expression) > MAX_SELECTOR_BYTES) continue;
    const { type, fault } = compileCel(expression, DECLARED);
    const name = typeof type === "string" ? type : "kubernetes.DRADevice";
    if (fault) root.at(path).invalid(expression, fault);
    else if (!["bool", "any", "?"].includes(name)) {
      root.at(path).invalid(expression, `must evaluate to bool or the unknown type, not ${name}`);
    }
  }
  return root.errors;
}

/** For a new object. The API server gives a claim's path for a template too. */
export function adminAccessFaults(object: KubeObject, objects: Objects): FieldError[] {
  const index = requestsOf(claimSpecIn(object).spec).findIndex(({ exactly }) => exactly?.adminAccess);
  if (index < 0) return [];
  const namespace = objects.get("Namespace", "", object.metadata.namespace!);
  if (own(namespace?.metadata.labels, ADMIN_LABEL) === "true") return [];
  const root = new Field();
  root.at("spec.devices.requests").at(index).at("adminAccess")
    .forbidden(
      `admin access to devices requires the \`${ADMIN_LABEL}: true\` label on the containing namespace`,
    );
  return root.errors;
}
