/** A Service's IP families, in a cluster that has IPv4 alone. */
import type { Field } from "../../api/validation/field.ts";
import type { ServiceSpec } from "../../api/services.ts";
import { equal } from "../../base/records.ts";

interface Families {
  ipFamilies: string[];
  ipFamilyPolicy: string;
}

/** Such a Service has no address of the cluster's, so it may have any family. */
const standsApart = ({ clusterIP, selector }: ServiceSpec): boolean => clusterIP === "None" && !selector;

export function familiesOf(spec: ServiceSpec, old: ServiceSpec, field: Field): Families {
  const ipFamilyPolicy = spec.ipFamilyPolicy ?? old.ipFamilyPolicy ??
    (standsApart(spec) ? "RequireDualStack" : "SingleStack");
  const [first = "IPv4", second] = spec.ipFamilies ?? [];
  const refuse = (why: string): void => field.at("ipFamilyPolicy").invalid(ipFamilyPolicy, why);
  if (ipFamilyPolicy === "SingleStack") {
    if (second && !equal(spec.ipFamilies, old.ipFamilies)) {
      refuse("must be 'RequireDualStack' or 'PreferDualStack' when multiple IP families are specified");
    }
    return { ipFamilies: [first], ipFamilyPolicy };
  }
  if (spec.ipFamilies?.length === 1 && old.ipFamilies?.length === 2) {
    refuse("must be 'SingleStack' to release the secondary IP family");
  }
  const other = second ?? (standsApart(spec) && (first === "IPv4" ? "IPv6" : "IPv4"));
  return { ipFamilies: other ? [first, other] : [first], ipFamilyPolicy };
}

export function requireIPv4(spec: ServiceSpec, field: Field): void {
  if (standsApart(spec)) return;
  if (spec.ipFamilyPolicy === "RequireDualStack") {
    field.at("ipFamilyPolicy").invalid(
      spec.ipFamilyPolicy,
      "this cluster is not configured for dual-stack services",
    );
  }
  field.at("ipFamilies").each(spec.ipFamilies, (family, item) => {
    if (family === "IPv6") item.invalid(family, "not configured on this cluster");
  });
}
