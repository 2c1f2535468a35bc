/** Gives a Service its cluster IP and node ports. */
import { hashText } from "../api/hash.ts";
import { keyOf } from "../api/metadata.ts";
import type { Service } from "../api/types.ts";
import type { World } from "./world.ts";

const FIRST_NODE_PORT = 30_000;
const NODE_PORTS = 2768;

/** On an update, what `old` was given is kept. */
export function withAddresses(world: World, service: Service, old?: Service): Service["spec"] {
  const { spec = {} } = service;
  if (spec.type === "ExternalName") return spec;
  const hash = hashText(keyOf(service), world.seed);
  const clusterIP = spec.clusterIP || old?.spec?.clusterIP ||
    `10.96.${1 + hash % 254}.${1 + (hash >>> 8) % 254}`;
  const addressed = {
    ipFamilies: ["IPv4"],
    ipFamilyPolicy: "SingleStack",
    clusterIPs: [clusterIP],
    ...spec,
    clusterIP,
  };
  const usesNodePorts = spec.type === "NodePort" ||
    (spec.type === "LoadBalancer" && spec.allocateLoadBalancerNodePorts !== false);
  if (!usesNodePorts || !spec.ports) return addressed;
  const ports = spec.ports.map((port, i) => ({
    ...port,
    nodePort: port.nodePort ?? old?.spec?.ports?.find(({ name }) => name === port.name)?.nodePort ??
      FIRST_NODE_PORT + (hash + i) % NODE_PORTS,
  }));
  return { ...addressed, ports };
}
