/** The columns of services, their endpoints, ingresses and network policies. */
import { formatSelector } from "../../../api/matching/selectors.ts";
import type { LabelSelector, Service } from "../../../api/types.ts";
import {
  AGE,
  type Column,
  column,
  columnsFor,
  firstFew,
  formatLabels,
  NAME,
  NONE,
  UNSET,
  wide,
} from "./column.ts";

interface Balanced {
  status?: { loadBalancer?: { ingress?: { ip?: string; hostname?: string }[] } };
}

interface Endpoints {
  subsets?: { addresses?: { ip: string }[]; ports?: { port: number }[] }[];
}

interface EndpointSlice {
  addressType?: string;
  ports?: { port?: number; name?: string }[];
  endpoints?: { addresses?: string[] }[];
}

interface Ingress extends Balanced {
  spec?: { ingressClassName?: string; rules?: { host?: string }[]; tls?: unknown[] };
}

interface IngressClass {
  spec?: { controller?: string; parameters?: { apiGroup?: string; kind: string; name: string } };
}

interface IPAddress {
  spec?: { parentRef?: { group?: string; resource: string; namespace?: string; name: string } };
}

const joinGiven = (separator: string, ...parts: (string | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

function balancerAddresses({ status }: Balanced): string {
  return joinGiven(",", ...new Set(status?.loadBalancer?.ingress?.map((it) => it.ip || it.hostname).sort()));
}

function externalAddress(service: Service & Balanced): string {
  const { type, externalName, externalIPs = [] } = service.spec ?? {};
  if (type === "ExternalName") return externalName ?? "";
  if (type !== "LoadBalancer") return externalIPs.join(",") || NONE;
  return joinGiven(",", balancerAddresses(service), ...externalIPs) || "<pending>";
}

function servicePorts({ spec }: Service): string {
  const ports = spec?.ports?.map((it) => `${it.port}${it.nodePort ? `:${it.nodePort}` : ""}/${it.protocol}`);
  return ports?.join(",") || NONE;
}

function readyEndpoints({ subsets = [] }: Endpoints): string {
  if (subsets.length === 0) return NONE;
  return firstFew(subsets.flatMap(({ addresses = [], ports = [] }) => {
    const ips = addresses.map(({ ip }) => ip);
    if (ports.length === 0) return ips;
    return ports.flatMap(({ port }) => ips.map((ip) => `${ip.includes(":") ? `[${ip}]` : ip}:${port}`));
  }));
}

/** Rules without a host count among the "more", once a rule follows the third host. */
function ingressHosts({ spec }: Ingress): string {
  const rules = spec?.rules ?? [];
  const hosts = rules.flatMap(({ host }) => host || []);
  const isCut = rules.slice(0, -1).filter(({ host }) => host).length >= 3;
  return firstFew(hosts, isCut ? rules.length : 0) || "*";
}

export const NETWORK_COLUMNS: Record<string, Column[]> = {
  Service: columnsFor<Service & Balanced>(
    NAME,
    column("Type", ({ spec }) => spec?.type),
    column("Cluster-IP", ({ spec }) => spec?.clusterIP || NONE),
    column("External-IP", externalAddress),
    column("Port(s)", servicePorts),
    AGE,
    wide("Selector", ({ spec }) => formatLabels(spec?.selector)),
  ),
  Endpoints: columnsFor<Endpoints>(NAME, column("Endpoints", readyEndpoints), AGE),
  EndpointSlice: columnsFor<EndpointSlice>(
    NAME,
    column("AddressType", ({ addressType }) => addressType),
    column("Ports", ({ ports }) => firstFew(ports?.map((it) => it.port ?? it.name ?? "*") ?? []) || UNSET),
    column(
      "Endpoints",
      ({ endpoints }) => firstFew(endpoints?.flatMap((it) => it.addresses ?? []) ?? []) || UNSET,
    ),
    AGE,
  ),
  Ingress: columnsFor<Ingress>(
    NAME,
    column("Class", ({ spec }) => spec?.ingressClassName ?? NONE),
    column("Hosts", ingressHosts),
    column("Address", balancerAddresses),
    column("Ports", ({ spec }) => spec?.tls?.length ? "80, 443" : "80"),
    AGE,
  ),
  IngressClass: columnsFor<IngressClass>(
    NAME,
    column("Controller", ({ spec }) => spec?.controller),
    column("Parameters", ({ spec }) => {
      const given = spec?.parameters;
      return given ? `${joinGiven(".", given.kind, given.apiGroup)}/${given.name}` : NONE;
    }),
    AGE,
  ),
  NetworkPolicy: columnsFor<{ spec?: { podSelector?: LabelSelector } }>(
    NAME,
    column("Pod-Selector", ({ spec }) => formatSelector(spec?.podSelector) || NONE),
    AGE,
  ),
  IPAddress: columnsFor<IPAddress>(
    NAME,
    column("ParentRef", ({ spec }) => {
      const parent = spec?.parentRef;
      if (!parent) return NONE;
      return joinGiven(
        "/",
        joinGiven(".", parent.resource, parent.group).toLowerCase(),
        parent.namespace,
        parent.name,
      );
    }),
  ),
  ServiceCIDR: columnsFor<{ spec?: { cidrs?: string[] } }>(
    NAME,
    column("CIDRs", ({ spec }) => spec?.cidrs?.join(",")),
    AGE,
  ),
};
