/** `kubectl create service` and `kubectl expose` */
import { isKind } from "../../api/metadata.ts";
import type { KubeObject, Labels, LabelSelector, PodSpec } from "../../api/types.ts";
import type { Fields } from "../../base/records.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { groupKindOf } from "../shared/targets.ts";
import { changeTargets, report, SAVE_CONFIG_FLAG, targetFlags, WRITE_FLAGS } from "../shared/writing.ts";
import { createObject } from "../write/create.ts";
import {
  commaList,
  type Draft,
  type Generator,
  intOrString,
  named,
  OVERRIDE_FLAGS,
  parseLabels,
  unlessEmpty,
  withOverrides,
} from "./generator.ts";

const TYPES: Record<string, string> = {
  clusterip: "ClusterIP",
  nodeport: "NodePort",
  loadbalancer: "LoadBalancer",
  externalname: "ExternalName",
};

const EXPOSABLE_KINDS = ["Pod", "Service", "ReplicationController", "Deployment", "ReplicaSet"] as const;

export function serviceDraft(labels: Labels | undefined, spec: Fields): Draft {
  return { apiVersion: "v1", kind: "Service", metadata: { labels }, spec, status: { loadBalancer: {} } };
}

export const service: Generator = {
  name: "service",
  aliases: ["svc"],
  subtypes: Object.keys(TYPES),
  summary: "Create a Service",
  usage: "(clusterip | nodeport | loadbalancer | externalname) NAME [--tcp=PORT:TARGET]...",
  flags: [
    flag.list("tcp", "a port, and the pods' port that it leads to"),
    flag.string("clusterip", 'the address, or "None" for a headless Service'),
    flag.string("node-port", "the port on every node"),
    flag.string("external-name", "the host name that the Service stands for"),
  ],
  failure: (subtype) => `failed to create ${TYPES[subtype]} service:`,
  draft(call, name, subtype): Draft {
    const { flags } = call;
    const ports = commaList(call, "tcp").map((pair) => {
      const [port, target = port] = pair.split(":");
      return {
        name: pair.replace(":", "-"),
        protocol: "TCP",
        port: portNumber(port),
        targetPort: intOrString(target),
        nodePort: flags.integer("node-port"),
      };
    });
    const clusterIP = flags.string("clusterip");
    if (ports.length === 0 && clusterIP !== "None" && subtype !== "externalname") {
      throw new UsageError("at least one tcp port specifier must be provided");
    }
    return serviceDraft({ app: name }, {
      type: TYPES[subtype],
      selector: { app: name },
      ports: unlessEmpty(ports),
      clusterIP,
      externalName: flags.string("external-name"),
    });
  },
};

export function portNumber(text: string): number {
  if (!/^[-+]?\d+$/.test(text)) {
    throw new UsageError(`strconv.Atoi: parsing ${JSON.stringify(text)}: invalid syntax`);
  }
  return Number(text);
}

export const exposeCommand: Command = {
  name: "expose",
  summary: "Create a Service for the pods of a workload",
  usage: "kubectl expose TYPE NAME [--port=PORT]",
  flags: [
    flag.string("port", "the Service's port; by default, those of the containers"),
    flag.string("target-port", "the pods' port"),
    flag.string("protocol", "TCP, UDP or SCTP"),
    flag.string("name", "the Service's name"),
    flag.string("type", "ClusterIP, NodePort, LoadBalancer or ExternalName"),
    flag.string("selector", "the pods' labels; by default, the workload's selector"),
    flag.string("labels", "the Service's own labels", "l"),
    flag.string("cluster-ip", 'the address, or "None" for a headless Service'),
    flag.string("external-ip", "an address outside the cluster that leads to the Service"),
    flag.string("load-balancer-ip", "the address to ask the load balancer for"),
    flag.string("session-affinity", "None or ClientIP"),
    ...OVERRIDE_FLAGS,
    ...targetFlags("filename", "recursive"),
    ...WRITE_FLAGS,
    SAVE_CONFIG_FLAG,
  ],
  run(call): number {
    // Here --selector is the Service's own, and must not pick the objects to expose.
    const flags = {
      ...call.flags,
      string: (name: string) => name === "selector" ? undefined : call.flags.string(name),
    };
    return changeTargets({ ...call, flags }, call.args, (object) => {
      const name = call.flags.string("name") || object.metadata.name.slice(0, 63);
      const manifest = withOverrides(call, named(call, exposing(call, object), name));
      report(call, createObject(call, manifest), "exposed");
    });
  },
};

interface Port {
  port: number;
  protocol?: string;
}

/** The parts that pods, Services and workloads have between them. */
interface ExposedSpec extends Partial<PodSpec> {
  selector?: Labels & LabelSelector;
  ports?: Port[];
  template?: { spec: PodSpec };
}

function exposing(call: Call, object: KubeObject): Draft {
  if (!EXPOSABLE_KINDS.some((each) => isKind(object, each))) {
    throw new UsageError(`cannot expose a ${groupKindOf(object)}`);
  }
  const text = (name: string): string | undefined => call.flags.string(name) || undefined;
  const [selector, labels, target] = [text("selector"), text("labels"), text("target-port")];
  const podLabels = selector ? parseLabels(selector) : selectorFor(object);
  const ports = portsFor(call, object.spec as ExposedSpec);
  return serviceDraft(labels ? parseLabels(labels) : object.metadata.labels, {
    selector: podLabels,
    ports: unlessEmpty(ports.map(({ port, protocol }, index) => ({
      name: ports.length > 1 ? `port-${index + 1}` : undefined,
      protocol: text("protocol") ?? protocol ?? "TCP",
      port,
      targetPort: target ? intOrString(target) : port,
    }))),
    type: text("type"),
    clusterIP: text("cluster-ip"),
    externalIPs: text("external-ip")?.split(","),
    loadBalancerIP: text("load-balancer-ip"),
    sessionAffinity: text("session-affinity"),
  });
}

function selectorFor(object: KubeObject): Labels {
  const { selector } = object.spec as ExposedSpec;
  const refuse = (why: string): never => {
    throw new UsageError(`couldn't retrieve selectors via --selector flag or introspection: ${why}`);
  };
  if (object.kind === "Pod") {
    return object.metadata.labels ?? refuse("the pod has no labels and cannot be exposed");
  }
  if (object.apiVersion === "v1") return selector ?? refuse("the service has no pod selector set");
  if (selector?.matchExpressions) refuse("couldn't convert expressions to map-based selector format");
  return selector?.matchLabels ?? {};
}

function portsFor({ flags }: Call, spec: ExposedSpec): Port[] {
  const declared = spec.ports ??
    (spec.template?.spec ?? spec).containers?.flatMap(({ ports = [] }) =>
      ports.map(({ containerPort, protocol }) => ({ port: containerPort, protocol }))
    ) ?? [];
  const asked = flags.string("port");
  if (asked) return [declared.find(({ port }) => port === portNumber(asked)) ?? { port: portNumber(asked) }];
  if (declared.length > 0 || flags.string("cluster-ip") === "None") return declared;
  throw new UsageError("couldn't find port via --port flag or introspection");
}
