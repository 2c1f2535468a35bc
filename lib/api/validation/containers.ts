/** A pod's containers, init containers and sidecars. */
import { isSidecar } from "../resources.ts";
import type { Container, ContainerPort, PodSpec } from "../types.ts";
import { checkEnvironment } from "./environment.ts";
import type { Field } from "./field.ts";
import { dnsLabelProblems, portNameProblems } from "./names.ts";
import { checkContainerClaims, checkPodClaims } from "./pod_claims.ts";
import { checkPort, checkProbesAndHooks, PROBES } from "./probes.ts";
import { checkRequirements } from "./resources.ts";
import { checkContainerSecurity } from "./security.ts";
import { checkMounts } from "./volumes.ts";

export const PROTOCOLS = ["SCTP", "TCP", "UDP"];

interface WholeContainer extends Container {
  terminationMessagePolicy?: string;
}

/** A container's `restartPolicy` is never at fault: the API server ignores any but a sidecar's. */
export function checkContainers(spec: PodSpec, volumes: Set<string>, field: Field): void {
  const gracePeriod = spec.terminationGracePeriodSeconds ?? 30;
  const names = new Set<string>();
  const hostPorts = new Set<string>();
  if (spec.resourceClaims) checkPodClaims(spec, field.at("resourceClaims"));
  const main = field.at("containers");
  if (!spec.containers?.length) main.required();
  main.each(spec.containers, (container, item) => {
    checkContainer(container, spec, volumes, item);
    item.at("name").unique(container.name ?? "", names);
    checkProbesAndHooks(container, gracePeriod, item);
  });
  main.each(spec.containers, (container, item) => checkHostPorts(container, hostPorts, item));

  const init = field.at("initContainers");
  init.each(spec.initContainers, (container, item) => {
    checkContainer(container, spec, volumes, item);
    if (container.name) item.at("name").unique(container.name, names);
    // Each is checked as a list of one, so the API server calls every one of them the first.
    checkHostPorts(container, new Set(), init.at(0));
    if (isSidecar(container)) return checkProbesAndHooks(container, gracePeriod, item);
    for (const name of ["lifecycle", ...PROBES] as const) {
      if (container[name]) {
        item.at(name).forbidden("may not be set for init containers without restartPolicy=Always");
      }
    }
  });
}

function checkContainer(container: WholeContainer, spec: PodSpec, volumes: Set<string>, field: Field): void {
  field.at("name").requiredAndObeys(container.name, dnsLabelProblems);
  if (!container.image) field.at("image").required();
  const { terminationMessagePolicy: messagePolicy } = container;
  field.at("terminationMessagePolicy").optionalOneOf(messagePolicy, "File", "FallbackToLogsOnError");
  if (container.ports) checkPorts(container.ports, field.at("ports"));
  checkEnvironment(container, field);
  if (container.volumeMounts) checkMounts(container, volumes, field.at("volumeMounts"));
  field.at("imagePullPolicy").optionalOneOf(container.imagePullPolicy, "Always", "IfNotPresent", "Never");
  if (container.resources) checkRequirements(container.resources, field.at("resources"));
  const claims = container.resources?.claims;
  if (claims) checkContainerClaims(claims, spec, field.at("resources.claims"));
  if (container.resizePolicy) checkResizePolicy(container, spec, field.at("resizePolicy"));
  if (container.securityContext) {
    checkContainerSecurity(container.securityContext, spec, field.at("securityContext"));
  }
}

function checkPorts(ports: ContainerPort[], field: Field): void {
  const names = new Set<string>();
  field.each(ports, ({ name, containerPort, hostPort, protocol = "TCP" }, item) => {
    if (name && portNameProblems(name).length > 0) item.at("name").obeys(name, portNameProblems);
    else if (name) item.at("name").unique(name, names);
    if (containerPort) checkPort(containerPort, item.at("containerPort"));
    else item.at("containerPort").required();
    if (hostPort) checkPort(hostPort, item.at("hostPort"));
    item.at("protocol").oneOf(protocol, PROTOCOLS);
  });
}

function checkHostPorts({ ports }: Container, taken: Set<string>, field: Field): void {
  field.at("ports").each(ports, ({ protocol = "TCP", hostIP = "", hostPort }, item) => {
    if (hostPort) item.at("hostPort").unique(`${protocol}/${hostIP}/${hostPort}`, taken);
  });
}

function checkResizePolicy({ resizePolicy }: WholeContainer, spec: PodSpec, field: Field): void {
  const resources = new Set<string>();
  field.each(resizePolicy, ({ resourceName = "", restartPolicy = "" }, item) => {
    item.unique(resourceName, resources);
    field.requiredOneOf(resourceName, ["cpu", "memory"]);
    field.requiredOneOf(restartPolicy, ["NotRequired", "RestartContainer"]);
    if (spec.restartPolicy === "Never" && restartPolicy !== "NotRequired") {
      field.invalid(restartPolicy, "must be 'NotRequired' when `restartPolicy` is 'Never'");
    }
  });
}
