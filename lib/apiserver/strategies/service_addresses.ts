/** Gives a Service its cluster IP and node ports, and takes them back when its type no longer has them. */
import { invalid } from "../../api/errors.ts";
import { keyOf } from "../../api/metadata.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { Service } from "../../api/types.ts";
import { Field } from "../../api/validation/field.ts";
import { hasNodePorts, isExternal, type ServiceSpec } from "../../api/services.ts";
import { checkClusterIP } from "../../api/validation/service.ts";
import { hashText } from "../../base/hash.ts";
import { without } from "../../base/records.ts";
import { defineLookup } from "../../world/lookups.ts";
import type { World } from "../../world/world.ts";
import { familiesOf, requireIPv4 } from "./service_families.ts";

const [FIRST_NODE_PORT, LAST_NODE_PORT] = [30_000, 32_767];
/** The ports below this one are left for Services that ask for them by number. */
const FIRST_PICKED_PORT = 30_086;

/** On an update, what `old` was given is kept. Allocation comes before validation, so its faults stand alone. */
export function withAddresses(world: World, service: Service, old?: Service): ServiceSpec {
  const before = old?.spec ?? {};
  const spec = withoutOutgrown(service.spec ?? {}, before);
  if (spec.type === "ExternalName") return without(spec, "internalTrafficPolicy");
  const hash = hashText(keyOf(service), world.seed);
  const clusterIP = spec.clusterIP || before.clusterIP || `10.96.${1 + hash % 254}.${1 + (hash >>> 8) % 254}`;
  const field = new Field().at("spec");
  const families = familiesOf({ ...spec, clusterIP }, before, field);
  const addressed = { ...families, clusterIPs: [clusterIP], ...without(spec, "ipFamilies"), clusterIP };
  if (field.errors.length === 0 && !world.hooks.anyIpFamily) requireIPv4(addressed, field);
  if (field.errors.length > 0) throw invalid(kindOf(service), service.metadata.name, field.errors);
  checkClusterIP(addressed, field);
  const result = field.errors.length === 0 && hasNodePorts(spec)
    ? withNodePorts(addressed, before, heldByOthers(world, old), hash, field)
    : addressed;
  if (field.errors.length > 0) {
    throw invalid(kindOf(service), service.metadata.name, field.errors.slice(0, 1));
  }
  return result;
}

const needsHealthCheck = (spec: ServiceSpec): boolean =>
  spec.type === "LoadBalancer" && spec.externalTrafficPolicy === "Local";

/** Drops what only the old type had a use for, unless the update changes it too. */
function withoutOutgrown(spec: ServiceSpec, old: ServiceSpec): ServiceSpec {
  const lost = (has: (spec: ServiceSpec) => boolean): boolean => Boolean(old.type) && has(old) && !has(spec);
  const unchanged = (name: keyof ServiceSpec): string[] => spec[name] === old[name] ? [name] : [];
  const kept = without(
    spec,
    ...lost(({ type }) => type !== "ExternalName") && spec.clusterIP === old.clusterIP
      ? ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"]
      : [],
    ...lost(isExternal) ? unchanged("externalTrafficPolicy") : [],
    ...lost(needsHealthCheck) ? unchanged("healthCheckNodePort") : [],
    ...lost(({ type }) => type === "LoadBalancer") ? unchanged("allocateLoadBalancerNodePorts") : [],
  );
  const isOld = (port?: number): boolean => !port || nodePortsOf(old).includes(port);
  if (!lost(hasNodePorts) || !spec.ports?.every(({ nodePort }) => isOld(nodePort))) return kept;
  return { ...kept, ports: spec.ports.map((port) => without(port, "nodePort")) };
}

function nodePortsOf({ ports = [], healthCheckNodePort }: ServiceSpec): number[] {
  return [...ports.map(({ nodePort }) => nodePort), healthCheckNodePort].filter((port) => port !== undefined);
}

const holdersOf = defineLookup("Service", ({ spec = {} }) => nodePortsOf(spec).map(String));

function heldByOthers(world: World, own?: Service): (port: number) => boolean {
  return (port) => holdersOf(world, String(port)).some((service) => service !== own);
}

function withNodePorts(
  spec: ServiceSpec,
  old: ServiceSpec,
  isHeld: (port: number) => boolean,
  hash: number,
  field: Field,
): ServiceSpec {
  const asked = new Set([...nodePortsOf(spec), ...nodePortsOf(old)]);
  const claimed = new Set<number>();
  const isTaken = (port: number): boolean => claimed.has(port) || isHeld(port);
  const claim = (wanted: number | undefined, place: Field): number => {
    const port = wanted ?? freePort(hash, (port) => isTaken(port) || asked.has(port));
    if (port === undefined) place.fault("InternalError", "failed to allocate a nodePort: range is full");
    else if (port < FIRST_NODE_PORT || port > LAST_NODE_PORT) {
      place.invalid(
        port,
        `provided port is not in the valid range. The range of valid ports is ${FIRST_NODE_PORT}-${LAST_NODE_PORT}`,
      );
    } else if (isTaken(port)) place.invalid(port, "provided port is already allocated");
    else claimed.add(port);
    return port ?? 0;
  };
  // One port may be offered over several protocols, which then share a node port.
  const byPort = new Map<number, number>();
  const ports = spec.ports?.map((port, index) => {
    const inherited = old.ports?.find(({ name }) => name === port.name)?.nodePort;
    const wanted = port.nodePort ??
      (inherited && !nodePortsOf(spec).includes(inherited) ? inherited : undefined);
    if (!wanted && spec.allocateLoadBalancerNodePorts === false) return port;
    const shared = byPort.get(port.port);
    const nodePort = shared && (wanted ?? shared) === shared
      ? shared
      : claim(wanted, field.at("ports").at(index).at("nodePort"));
    byPort.set(port.port, nodePort);
    return { ...port, nodePort };
  });
  const result = { ...spec, ...ports && { ports } };
  if (!needsHealthCheck(spec)) return result;
  const wanted = spec.healthCheckNodePort ?? old.healthCheckNodePort;
  return { ...result, healthCheckNodePort: claim(wanted, field.at("healthCheckNodePort")) };
}

function freePort(hash: number, isTaken: (port: number) => boolean): number | undefined {
  const span = LAST_NODE_PORT - FIRST_PICKED_PORT + 1;
  for (let step = 0; step < span; step++) {
    const port = FIRST_PICKED_PORT + (hash + step) % span;
    if (!isTaken(port)) return port;
  }
}
