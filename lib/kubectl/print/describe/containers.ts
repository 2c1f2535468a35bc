/** The containers of a pod or a template, as `kubectl describe` shows them. */
import { parseQuantity } from "../../../api/quantity.ts";
import type {
  Container,
  ContainerState,
  ContainerStatus,
  EnvVar,
  Pod,
  Probe,
  ResourceList,
  ResourceRequirements,
} from "../../../api/types.ts";
import { own, sortedEntries } from "../../../base/records.ts";
import { compareText } from "../../../base/text.ts";
import { NONE } from "../columns/column.ts";
import { field, indent, type Lines, longDate, optional, optionalSection, section } from "./layout.ts";

/** `pod` is absent for a template. */
export function containerLines(
  containers: Container[] = [],
  statuses: ContainerStatus[] = [],
  pod?: Pod,
): Lines {
  return containers.map((container) => {
    const status = statuses.find(({ name }) => name === container.name);
    const details = indent(
      status && field("Container ID", status.containerID),
      field("Image", container.image),
      status && field("Image ID", status.imageID),
      portLines(container),
      optionalSection("Command", container.command?.flatMap((word) => word.split("\n"))),
      optionalSection("Args", container.args?.flatMap((word) => word.split("\n"))),
      status && statusLines(status),
      requirementLines(container.resources),
      probeLine("Liveness", container.livenessProbe),
      probeLine("Readiness", container.readinessProbe),
      probeLine("Startup", container.startupProbe),
      optionalSection("Environment Variables from", envSourceLines(container)),
      section("Environment", container.env?.map((variable) => envLines(variable, container, pod))),
      section("Mounts", mountLines(container)),
    );
    return pod ? indent(`${container.name}:`, details) : [` ${container.name}:`, details];
  });
}

export function resourceLines(list: ResourceList | undefined): Lines {
  return sortedEntries(list).map(([resource, amount]) => field(resource, amount));
}

export function requirementLines({ limits, requests }: ResourceRequirements = {}): Lines {
  return [
    optionalSection("Limits", resourceLines(limits)),
    optionalSection("Requests", resourceLines(requests)),
  ];
}

function portLines({ ports = [] }: Container): Lines {
  const title = ports.length > 1 ? "Ports" : "Port";
  const list = (side: "containerPort" | "hostPort"): string =>
    ports.map((port) => `${port[side] ?? 0}/${port.protocol}${port.name ? ` (${port.name})` : ""}`).join(
      ", ",
    ) || NONE;
  return [field(title, list("containerPort")), field(`Host ${title}`, list("hostPort"))];
}

function statusLines({ state, lastState, ready, restartCount }: ContainerStatus): Lines {
  return [
    stateLines("State", state),
    lastState?.terminated && stateLines("Last State", lastState),
    field("Ready", ready ? "True" : "False"),
    field("Restart Count", restartCount ?? 0),
  ];
}

function stateLines(title: string, { running, waiting, terminated }: ContainerState = {}): Lines {
  if (running) return [field(title, "Running"), indent(field("Started", longDate(running.startedAt)))];
  if (!terminated) return [field(title, "Waiting"), indent(optional("Reason", waiting?.reason))];
  return [
    field(title, "Terminated"),
    indent(
      optional("Reason", terminated.reason),
      optional("Message", terminated.message),
      field("Exit Code", terminated.exitCode),
      optional("Signal", terminated.signal),
      field("Started", longDate(terminated.startedAt)),
      field("Finished", longDate(terminated.finishedAt)),
    ),
  ];
}

function probeLine(title: string, probe: Probe | undefined): Lines {
  return probe && field(
    title,
    `${probeAction(probe)} delay=${probe.initialDelaySeconds ?? 0}s timeout=${probe.timeoutSeconds}s ` +
      `period=${probe.periodSeconds}s #success=${probe.successThreshold} #failure=${probe.failureThreshold}`,
  );
}

function probeAction({ exec, httpGet, tcpSocket, grpc }: Probe): string {
  if (exec) return `exec [${exec.command?.join(" ") ?? ""}]`;
  if (tcpSocket) return `tcp-socket ${tcpSocket.host ?? ""}:${tcpSocket.port}`;
  if (grpc) return `grpc <pod>:${grpc.port} ${grpc.service ?? ""}`;
  if (!httpGet) return "unknown";
  const { scheme = "HTTP", host = "", port, path = "" } = httpGet;
  return `http-get ${scheme.toLowerCase()}://${host}:${port}${
    path.replace(/^(?=[^/])/, "/").replaceAll("?", "%3F")
  }`;
}

function envSourceLines({ envFrom = [] }: Container): Lines {
  return envFrom.map(({ configMapRef, secretRef, prefix }) => {
    const { name = "", optional = false } = configMapRef ?? secretRef ?? {};
    return `${name}\t${configMapRef ? "ConfigMap" : "Secret"}${
      prefix ? ` with prefix '${prefix}'` : ""
    }\tOptional: ${optional}`;
  });
}

function envLines({ name, value = "", valueFrom }: EnvVar, container: Container, pod?: Pod): Lines {
  if (!valueFrom) return value.split("\n").map((line, i) => i === 0 ? field(name, line) : `\t${line}`);
  const { fieldRef, resourceFieldRef, secretKeyRef, configMapKeyRef } = valueFrom;
  if (fieldRef) {
    const { apiVersion, fieldPath } = fieldRef;
    return field(name, `${pod ? downwardValue(pod, fieldPath) : ""} (${apiVersion}:${fieldPath})`);
  }
  if (resourceFieldRef) {
    return field(name, `${resourceValue(container, resourceFieldRef)} (${resourceFieldRef.resource})`);
  }
  const source = secretKeyRef ?? configMapKeyRef;
  const holder = secretKeyRef ? "in secret" : "of config map";
  if (!source) return undefined;
  const origin = `<set to the key '${source.key}' ${holder} '${source.name ?? ""}'>`;
  return field(name, `${origin}\tOptional: ${source.optional ?? false}`);
}

/** kubectl looks up metadata only, and leaves the rest blank. */
function downwardValue({ metadata }: Pod, path: string): string {
  const [, name, key] = /^metadata\.(\w+)(?:\['(.*)'\])?$/.exec(path) ?? [];
  if (name === "labels" || name === "annotations") return own(metadata[name], key) ?? "";
  return name === "name" || name === "namespace" || name === "uid" ? metadata[name] ?? "" : "";
}

function resourceValue(
  { resources }: Container,
  { resource, divisor = "0" }: { resource: string; divisor?: string },
): string {
  const [side, name] = resource.split(".");
  const amount =
    parseQuantity(own(side === "limits" ? resources?.limits : resources?.requests, name) ?? 0).nanos;
  if (amount === 0n && /^limits\.(cpu|memory)$/.test(resource)) return "node allocatable";
  const unit = parseQuantity(divisor).nanos || parseQuantity(1).nanos;
  return String((amount + unit - 1n) / unit);
}

function mountLines({ volumeMounts = [] }: Container): Lines {
  const sorted = volumeMounts.toSorted((a, b) => compareText(a.mountPath, b.mountPath));
  return sorted.map(({ mountPath, name, readOnly, subPath }) => {
    const path = subPath ? `,path=${JSON.stringify(subPath)}` : "";
    return `${mountPath} from ${name} (${readOnly ? "ro" : "rw"}${path})`;
  });
}
