/** Keeps the Endpoints and the EndpointSlices of each Service that has a selector. A key names a Service. */
import { attempt } from "../../api/errors.ts";
import { hasLabels } from "../../api/matching/selectors.ts";
import { byKey, controllerReference, isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import type { KubeObject, Labels, Pod, Service } from "../../api/types.ts";
import { createBuilt, remove, revise } from "../../apiserver/calls.ts";
import { ownedBy, servicesOver } from "../../world/lookups.ts";
import { type Controller, enqueue, type Watch, type World } from "../../world/world.ts";
import { retryIfFailed } from "../shared/retries.ts";
import { type BackendGroup, backendsOf } from "./backends.ts";

const NAME = "endpoints";
const SERVICE_LABEL = "kubernetes.io/service-name";
const OWN_ENDPOINTS = { "endpoints.kubernetes.io/managed-by": "endpoint-controller" };
const OWN_SLICE = { "endpointslice.kubernetes.io/managed-by": "endpointslice-controller.k8s.io" };
const SLICE_SIZE = 100;

const wakeService: Watch<KubeObject> = (world, { kind, before, after }) => {
  const { namespace, name, labels } = (after ?? before)!.metadata;
  if (kind === "Service" || kind === "Endpoints" && !after) enqueue(world, NAME, `${namespace}/${name}`);
  if (kind === "EndpointSlice" && !after) enqueue(world, NAME, `${namespace}/${labels?.[SERVICE_LABEL]}`);
  if (kind !== "Pod") return;
  for (const pod of [before, after]) {
    for (const service of pod ? servicesOver(world, pod as Pod) : []) {
      if (hasBackends(service)) enqueue(world, NAME, keyOf(service));
    }
  }
};

export const endpointsController: Controller = {
  name: NAME,
  watches: { "*": wakeService },
  reconcile(world, key) {
    const service = world.store.get("Service", ...splitKey(key));
    const endpoints = world.store.get("Endpoints", ...splitKey(key));
    // The slices go with their owner.
    if (!service) return endpoints && remove(world, endpoints);
    if (!hasBackends(service) || isTerminating(service)) return;
    const groups = backendsOf(world, service);
    const refusals = [
      attempt(() => writeEndpoints(world, service, groups, endpoints)),
      attempt(() => writeSlices(world, service, groups)),
    ];
    retryIfFailed(world, NAME, key, refusals.some(Boolean));
  },
};

function hasBackends({ spec }: Service): boolean {
  return spec?.type !== "ExternalName" && Object.keys(spec?.selector ?? {}).length > 0;
}

function labelsOf({ metadata, spec }: Service): Labels {
  return { ...metadata.labels, ...spec!.clusterIP === "None" && { "service.kubernetes.io/headless": "" } };
}

/** Without the fields that have no value. */
function plain<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}

function nonEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

function writeEndpoints(world: World, service: Service, groups: BackendGroup[], old?: KubeObject): void {
  const subsets = nonEmpty(groups.flatMap(({ ports, backends }) => {
    const listed = backends.filter(({ terminating, isForced }) => isForced || !terminating);
    if (listed.length === 0 || ports.length === 0 && service.spec!.ports?.length) return [];
    const [addresses, notReadyAddresses] = [true, false].map((wanted) =>
      nonEmpty(
        listed.filter(({ ready }) => ready === wanted).map(({ ip, identity }) => ({ ip, ...identity })),
      )
    );
    return [plain({ addresses, notReadyAddresses, ports: nonEmpty(ports) })];
  }));
  const { name, namespace } = service.metadata;
  const wanted = {
    metadata: { name, namespace, labels: { ...labelsOf(service), ...OWN_ENDPOINTS } },
    subsets,
  };
  if (old) revise(world, old, wanted);
  else createBuilt(world, plain({ apiVersion: "v1", kind: "Endpoints", ...wanted }));
}

function writeSlices(world: World, service: Service, groups: BackendGroup[]): void {
  const filled = groups.flatMap(({ ports, backends }) =>
    Array.from({ length: Math.ceil(backends.length / SLICE_SIZE) }, (_, at) =>
      plain({
        ports: nonEmpty(ports.map((port) => ({ ...port, name: port.name ?? "" }))) ?? null,
        endpoints: backends.slice(at * SLICE_SIZE, (at + 1) * SLICE_SIZE).map(
          ({ ip, ready, serving, terminating, zone, identity }) => (
            { addresses: [ip], conditions: { ready, serving, terminating }, zone, ...identity }
          ),
        ),
      }))
  );
  // A Service with no pod keeps one empty slice.
  const contents = nonEmpty<object>(filled) ?? [{ ports: null, endpoints: null }];
  const { name, namespace } = service.metadata;
  const labels = { ...labelsOf(service), ...OWN_SLICE, [SERVICE_LABEL]: name };
  const old = ownedBy(world, service, "EndpointSlice")
    .filter(({ metadata }) => hasLabels(OWN_SLICE, metadata.labels)).sort(byKey);
  for (const spare of old.slice(contents.length)) remove(world, spare);
  contents.forEach((content, at) => {
    if (old[at]) return void revise(world, old[at], { metadata: { labels }, ...content });
    const ownerReferences = [controllerReference(service)];
    const metadata = { name: "", generateName: `${name}-`, namespace, labels, ownerReferences };
    const slice = { apiVersion: "discovery.k8s.io/v1", kind: "EndpointSlice", addressType: "IPv4" };
    createBuilt(world, { ...slice, metadata, ...content });
  });
}
