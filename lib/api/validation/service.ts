/** Services. */
import { hasNodePorts, isExternal, type ServiceSpec } from "../services.ts";
import type { Service } from "../types.ts";
import { PROTOCOLS } from "./containers.ts";
import type { Field } from "./field.ts";
import { checkLabels } from "./metadata.ts";
import { addressProblems, dnsLabelProblems, dnsSubdomainProblems } from "./names.ts";
import { checkPort } from "./probes.ts";
import { asStruct } from "./structs.ts";

export function checkClusterIP({ clusterIP }: ServiceSpec, field: Field): void {
  if (clusterIP && clusterIP !== "None") field.at("clusterIPs[0]").obeys(clusterIP, addressProblems);
}

export function checkService(service: Service, root: Field, old?: Service): void {
  const spec: ServiceSpec = service.spec ?? {};
  const { type = "ClusterIP", ports = [], clusterIP } = spec;
  const field = root.at("spec");
  if (old?.spec?.clusterIP && clusterIP && clusterIP !== old.spec.clusterIP && type !== "ExternalName") {
    field.at("clusterIPs[0]").invalid([clusterIP], "may not change once set");
  }
  if (ports.length === 0 && clusterIP !== "None" && type !== "ExternalName") field.at("ports").required();
  if (clusterIP === "None" && hasNodePorts(spec)) {
    field.at("clusterIPs[0]").invalid(clusterIP, `may not be set to 'None' for ${type} services`);
  }
  if (type === "ExternalName") {
    if (clusterIP) field.at("clusterIPs").forbidden("may not be set for ExternalName services");
    field.at("externalName").requiredAndObeys(spec.externalName?.replace(/\.$/, ""), dnsSubdomainProblems);
  }
  const names = new Set<string>();
  field.at("ports").each(ports, ({ name, port, protocol = "TCP", targetPort = port }, item) => {
    if (name || ports.length > 1) item.at("name").requiredAndObeys(name, dnsLabelProblems);
    if (name) item.at("name").unique(name, names);
    checkPort(port, item.at("port"));
    item.at("protocol").oneOf(protocol, PROTOCOLS);
    checkPort(targetPort, item.at("targetPort"));
  });
  checkLabels(spec.selector, field.at("selector"));
  field.at("sessionAffinity").optionalOneOf(spec.sessionAffinity, "ClientIP", "None");
  if (type !== "ExternalName") checkClusterIP(spec, field);
  field.at("type").oneOf(type, ["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
  checkPortClashes(spec, field.at("ports"));
  const [policy, ofPolicy] = [spec.externalTrafficPolicy, field.at("externalTrafficPolicy")];
  if (policy && isExternal(spec)) ofPolicy.oneOf(policy, ["Cluster", "Local"]);
  else if (policy) ofPolicy.invalid(policy, "may only be set for externally-accessible services");
}

function checkPortClashes({ type = "ClusterIP", ports }: ServiceSpec, field: Field): void {
  field.each(ports, ({ nodePort }, item) => {
    if (type === "ClusterIP" && nodePort) {
      item.at("nodePort").forbidden("may not be used when `type` is 'ClusterIP'");
    }
  });
  const nodePorts = new Set<string>();
  field.each(ports, ({ protocol, nodePort }, item) => {
    if (nodePort) item.at("nodePort").unique(`${protocol}/${nodePort}`, nodePorts, nodePort);
  });
  const seen = new Set<string>();
  field.each(ports, ({ protocol, port }, item) => {
    if (seen.has(`${protocol}/${port}`)) item.duplicate(asStruct({ protocol, port }, "ServicePort"));
    seen.add(`${protocol}/${port}`);
  });
}
