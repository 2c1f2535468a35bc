/** The pods behind a Service, grouped by the ports that they take its traffic on. */
import { byKey, isTerminating } from "../../api/metadata.ts";
import { isFinished, isReady, lastingContainers } from "../../api/pods.ts";
import type { Pod, Service } from "../../api/types.ts";
import { groupBy } from "../../base/records.ts";
import { podsMatching } from "../../world/lookups.ts";
import type { World } from "../../world/world.ts";

export interface Port {
  name?: string;
  port: number;
  protocol?: string;
  appProtocol?: string;
}

export interface Backend {
  ip: string;
  ready: boolean;
  serving: boolean;
  terminating: boolean;
  /** Whether the Service wants it listed whatever its state. */
  isForced: boolean;
  zone?: string;
  /** What an Endpoints and an EndpointSlice both say of it. */
  identity: { hostname?: string; nodeName?: string; targetRef: object };
}

export interface BackendGroup {
  ports: Port[];
  backends: Backend[];
}

export function backendsOf(world: World, service: Service): BackendGroup[] {
  const pods = podsMatching(world, service.metadata.namespace!, { matchLabels: service.spec!.selector })
    .filter((pod) => pod.status?.podIP && !isFinished(pod)).sort(byKey);
  return [...groupBy(pods, (pod) => JSON.stringify(portsOf(service, pod)))].map(([ports, members]) => (
    { ports: JSON.parse(ports), backends: members.map((pod) => backendOf(world, service, pod)) }
  ));
}

/** A port that the Service names, and that the pod lacks, is left out. */
function portsOf({ spec }: Service, pod: Pod): Port[] {
  const offered = lastingContainers(pod.spec).flatMap(({ ports = [] }) => ports);
  return (spec!.ports ?? []).flatMap((wanted) => {
    const { name, protocol, targetPort = wanted.port, appProtocol } = wanted as typeof wanted & Port;
    const port = typeof targetPort === "number"
      ? targetPort
      : offered.find((each) => each.name === targetPort && each.protocol === protocol)?.containerPort;
    return port ? [{ name, port, protocol, appProtocol }] : [];
  });
}

function backendOf({ store }: World, service: Service, pod: Pod): Backend {
  const { name, namespace, uid } = pod.metadata;
  const { nodeName, hostname, subdomain } = pod.spec as Pod["spec"] & {
    hostname?: string;
    subdomain?: string;
  };
  const isForced = Boolean((service.spec as { publishNotReadyAddresses?: boolean }).publishNotReadyAddresses);
  const [serving, terminating] = [isReady(pod), isTerminating(pod)];
  return {
    ip: pod.status!.podIP!,
    ready: isForced || serving && !terminating,
    serving,
    terminating,
    isForced,
    zone: store.get("Node", "", nodeName ?? "")?.metadata.labels?.["topology.kubernetes.io/zone"],
    identity: {
      ...hostname && subdomain === service.metadata.name && { hostname },
      nodeName,
      targetRef: { kind: "Pod", name, namespace, uid },
    },
  };
}
