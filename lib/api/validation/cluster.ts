/** Nodes, Services, RuntimeClasses, ConfigMaps and Secrets. */
import type { KubeObject, Labels, Node, RuntimeClass, Service } from "../types.ts";
import { hasChanged } from "./changes.ts";
import { PROTOCOLS } from "./containers.ts";
import type { Field } from "./field.ts";
import { checkLabels } from "./metadata.ts";
import { addressProblems, configKeyProblems, dnsLabelProblems, dnsSubdomainProblems } from "./names.ts";
import { checkTaints, checkToleration } from "./placement.ts";
import { checkPort } from "./probes.ts";
import { checkAmount, checkRequirements } from "./resources.ts";
import { asStruct } from "./structs.ts";

export function checkNode({ spec, status }: Node, root: Field): void {
  // The API server does say "metadata" here.
  checkTaints(spec?.taints, root.at("metadata.taints"));
  for (const list of ["capacity", "allocatable"] as const) {
    for (const [name, amount] of Object.entries(status?.[list] ?? {})) {
      checkAmount(name, amount, root.at(`status.${list}.${name}`));
    }
  }
}

export function checkRuntimeClass(
  { handler, overhead, scheduling }: RuntimeClass,
  root: Field,
  old?: RuntimeClass,
): void {
  root.at("handler").obeys(handler, dnsLabelProblems);
  checkRequirements({ limits: overhead?.podFixed }, root.at("overhead"));
  checkLabels(scheduling?.nodeSelector, root.at("scheduling.nodeSelector"));
  root.at("scheduling.tolerations.tolerations").each(scheduling?.tolerations, checkToleration);
  if (old) root.at("handler").immutable(handler, old.handler);
}

type ServiceSpec = NonNullable<Service["spec"]> & { sessionAffinity?: string };

export function checkService(service: Service, root: Field, old?: Service): void {
  const spec: ServiceSpec = service.spec ?? {};
  const { type = "ClusterIP", ports = [], clusterIP } = spec;
  const field = root.at("spec");
  if (old?.spec?.clusterIP && clusterIP && clusterIP !== old.spec.clusterIP && type !== "ExternalName") {
    field.at("clusterIPs[0]").invalid([clusterIP], "may not change once set");
  }
  if (ports.length === 0 && clusterIP !== "None" && type !== "ExternalName") field.at("ports").required();
  if (clusterIP === "None" && (type === "LoadBalancer" || type === "NodePort")) {
    field.at("clusterIPs[0]").invalid(clusterIP, `may not be set to 'None' for ${type} services`);
  }
  if (type === "ExternalName") {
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
  field.at("sessionAffinity").oneOf(spec.sessionAffinity ?? "None", ["ClientIP", "None"]);
  if (clusterIP && clusterIP !== "None") field.at("clusterIPs[0]").obeys(clusterIP, addressProblems);
  field.at("type").oneOf(type, ["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
  checkPortClashes(spec, old, field.at("ports"));
}

function checkPortClashes(
  { type = "ClusterIP", ports }: ServiceSpec,
  old: Service | undefined,
  field: Field,
): void {
  field.each(ports, ({ nodePort }, item) => {
    // On a change of type, the API server drops the node ports that the Service had.
    if (type !== "ClusterIP" || !nodePort || old?.spec?.ports?.some((port) => port.nodePort === nodePort)) {
      return;
    }
    item.at("nodePort").forbidden("may not be used when `type` is 'ClusterIP'");
  });
  const seen = new Set<string>();
  field.each(ports, ({ protocol, port }, item) => {
    if (seen.has(`${protocol}/${port}`)) item.duplicate(asStruct({ protocol, port }, "ServicePort"));
    seen.add(`${protocol}/${port}`);
  });
}

type DataHolder = KubeObject & { data?: Labels; binaryData?: Labels; immutable?: boolean };

/** A ConfigMap or a Secret. No message quotes a value. */
export function checkData(holder: DataHolder, root: Field, old?: DataHolder): void {
  for (const name of ["immutable", "data", "binaryData"] as const) {
    if (old?.immutable && hasChanged(old[name], holder[name])) {
      root.at(name).forbidden("field is immutable when `immutable` is set");
    }
  }
  for (const name of ["data", "binaryData"] as const) {
    for (const key of Object.keys(holder[name] ?? {})) root.at(name).key(key).obeys(key, configKeyProblems);
  }
}
