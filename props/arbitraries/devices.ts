/**
 * Nodes with devices, and pods that come and go with claims on them. Kubernetes visits pools in no set order, so a
 * node reaches at most one pool of each driver, and every class takes one driver's devices.
 */
import type {
  Device,
  DeviceRequest,
  DeviceWish,
  KubeObject,
  ResourceClaimSpec,
} from "../../lib/api/types.ts";
import { fc } from "./fast_check.ts";

interface Gpu {
  model: string;
  gigabytes: number;
  version: string;
  numa?: number;
}

export interface DeviceScene {
  /** With `stale`, a node also has a slice of an older generation. With `partial`, its pool lacks a slice. */
  nodes: { zone: string; gpus: Gpu[]; flaw?: "stale" | "partial" }[];
  /** Devices on the network, which the nodes of one zone reach, or all. */
  links: { count: number; zone?: string };
  /** Each is offered both as a claim and as a template. */
  claims: ResourceClaimSpec[];
  /** A pod that gets no node is deleted at once. */
  steps: ({ uses: { claim: number; own: boolean }[]; zone?: string } | { deletes: number })[];
}

const [GPU, LINK] = ["gpu.example.com", "link.example.com"];
const [ATTRIBUTES, CAPACITY] = [`device.attributes["${GPU}"]`, `device.capacity["${GPU}"]`];

const SELECTORS = [
  `${ATTRIBUTES}.model == "a"`,
  `${ATTRIBUTES}.model.matches("^[bc]$")`,
  `${CAPACITY}.memory.compareTo(quantity("16Gi")) >= 0`,
  `${CAPACITY}.memory.isLessThan(quantity("40G"))`,
  `${ATTRIBUTES}.version.isGreaterThan(semver("1.2.0"))`,
  `cel.bind(a, ${ATTRIBUTES}, a.model in ["a", "c"] || a.version.major() == 2)`,
  `has(device.attributes["example.com"].numa)`,
  `device.attributes["example.com"].?numa.orValue(0) == 0`,
  `device.attributes["example.com"].numa == 1`,
];

function rarely<T>(value: fc.Arbitrary<T>, oneIn: number): fc.Arbitrary<T | undefined> {
  return fc.oneof({ arbitrary: fc.constant(undefined), weight: oneIn - 1 }, { arbitrary: value, weight: 1 });
}

const zone = fc.constantFrom("a", "b");

const gpu: fc.Arbitrary<Gpu> = fc.record({
  model: fc.constantFrom("a", "a", "b"),
  gigabytes: fc.constantFrom(8, 16, 40),
  version: fc.constantFrom("1.2.0", "1.10.0", "2.0.0-rc.1"),
  numa: fc.constantFrom(0, 0, 1, 1, undefined),
});

const countedWish: fc.Arbitrary<DeviceWish> = fc.record({
  deviceClassName: fc.constantFrom(
    ...Array<string>(18).fill("gpu"),
    ...Array<string>(5).fill("large"),
    ...Array<string>(8).fill("link"),
    "absent",
  ),
  count: fc.constantFrom(undefined, undefined, undefined, 2, 2, 3),
  expression: rarely(fc.constantFrom(...SELECTORS), 2),
}).map(({ expression, ...wish }) =>
  expression && wish.deviceClassName !== "link" ? { ...wish, selectors: [{ cel: { expression } }] } : wish
);

const exactly: fc.Arbitrary<DeviceWish> = fc
  .tuple(countedWish, rarely(fc.constant(true), 7), rarely(fc.constant(true), 10))
  .map(([wish, all, adminAccess]) => ({
    ...wish,
    ...all && { allocationMode: "All", count: undefined },
    adminAccess,
  }));

const request: fc.Arbitrary<Omit<DeviceRequest, "name">> = fc.oneof(
  { arbitrary: fc.record({ exactly }), weight: 4 },
  {
    arbitrary: fc.tuple(countedWish, countedWish)
      .map((wishes) => ({ firstAvailable: wishes.map((wish, i) => ({ name: `s${i}`, ...wish })) })),
    weight: 1,
  },
);

const claim: fc.Arbitrary<ResourceClaimSpec> = fc.tuple(
  request,
  rarely(request, 3),
  rarely(
    fc.record({
      matchAttribute: fc.constantFrom(`${GPU}/model`, "example.com/numa"),
      requests: rarely(fc.constant<string[]>(["r0"]), 3),
    }),
    4,
  ),
).map(([first, second, constraint]) => ({
  devices: {
    requests: [first, ...second ? [second] : []].map((each, i) => ({ name: `r${i}`, ...each })),
    constraints: constraint && [constraint],
  },
}));

const use = fc.record({ claim: fc.nat(2), own: fc.boolean() });
const arrival = fc.tuple(use, rarely(use, 5), rarely(zone, 4)).map(([first, second, zone]) => ({
  uses: second && second.claim !== first.claim ? [first, second] : [first],
  zone,
}));

export const deviceScenes: fc.Arbitrary<DeviceScene> = fc.record({
  nodes: fc.array(
    fc.record({
      zone,
      gpus: fc.array(gpu, { maxLength: 5, size: "max" }),
      flaw: rarely(fc.constantFrom("stale" as const, "stale" as const, "partial" as const), 5),
    }),
    { minLength: 2, maxLength: 3 },
  ),
  links: fc.record({ count: fc.nat(4), zone: rarely(zone, 2) }),
  claims: fc.array(claim, { minLength: 3, maxLength: 3 }),
  steps: fc.array(
    fc.oneof({ arbitrary: arrival, weight: 4 }, { arbitrary: fc.record({ deletes: fc.nat(2) }), weight: 1 }),
    { minLength: 4, maxLength: 7 },
  ),
}).map((scene) => JSON.parse(JSON.stringify(scene)));

export const NAMESPACE = "devices";

function resource(kind: string, name: string, spec: object): KubeObject {
  const namespace = kind.startsWith("ResourceClaim") ? NAMESPACE : undefined;
  return { apiVersion: "resource.k8s.io/v1", kind, metadata: { name, namespace }, spec };
}

function deviceOf({ model, gigabytes, version, numa }: Gpu, index: number): Device {
  return {
    name: `gpu-${index}`,
    attributes: {
      model: { string: model },
      version: { version },
      ...numa !== undefined && { "example.com/numa": { int: numa } },
    },
    capacity: { memory: { value: `${gigabytes}Gi` } },
  };
}

function nodeWithSlices({ zone, gpus, flaw }: DeviceScene["nodes"][number], index: number): KubeObject[] {
  const name = `node-${index}`;
  const capacity = { cpu: "4", memory: "8Gi", pods: "110" };
  const slice = (generation: number, devices: Device[]): KubeObject =>
    resource("ResourceSlice", `${name}-${generation}`, {
      driver: GPU,
      nodeName: name,
      pool: { name, generation, resourceSliceCount: flaw === "partial" ? 2 : 1 },
      devices,
    });
  const status = { capacity, allocatable: capacity, conditions: [{ type: "Ready", status: "True" }] };
  return [
    { apiVersion: "v1", kind: "Node", metadata: { name, labels: { zone } }, status },
    ...gpus.length > 0 ? [slice(2, gpus.map(deviceOf))] : [],
    ...gpus.length > 0 && flaw === "stale" ? [slice(1, [{ ...deviceOf(gpus[0], 0), name: "gone" }])] : [],
  ];
}

/** All but the pods. The namespace comes first. */
export function objectsOf({ nodes, links, claims }: DeviceScene): KubeObject[] {
  const deviceClass = (name: string, ...expressions: string[]): KubeObject =>
    resource("DeviceClass", name, { selectors: expressions.map((expression) => ({ cel: { expression } })) });
  const inZone = {
    nodeSelectorTerms: [{ matchExpressions: [{ key: "zone", operator: "In", values: [links.zone] }] }],
  };
  const labels = { "resource.kubernetes.io/admin-access": "true" };
  return [
    { apiVersion: "v1", kind: "Namespace", metadata: { name: NAMESPACE, labels } },
    ...nodes.flatMap(nodeWithSlices),
    resource("ResourceSlice", "links", {
      driver: LINK,
      ...links.zone ? { nodeSelector: inZone } : { allNodes: true },
      pool: { name: "fabric", generation: 1, resourceSliceCount: 1 },
      devices: Array.from(
        { length: links.count },
        (_, i) => ({ name: `link-${i}`, attributes: { "example.com/numa": { int: i % 2 } } }),
      ),
    }),
    deviceClass("gpu", `device.driver == "${GPU}"`),
    deviceClass("large", `device.driver == "${GPU}"`, SELECTORS[2]),
    deviceClass("link", `device.driver == "${LINK}"`),
    ...claims.flatMap((spec, i) => [
      resource("ResourceClaim", `claim-${i}`, spec),
      resource("ResourceClaimTemplate", `claim-${i}`, { spec }),
    ]),
  ];
}

/** The pod that a step creates, if it creates one. */
export function podOf({ steps }: DeviceScene, index: number): KubeObject | undefined {
  const step = steps[index];
  if ("deletes" in step) return undefined;
  const resourceClaims = step.uses.map(({ claim, own }, i) => ({
    name: `use-${i}`,
    [own ? "resourceClaimTemplateName" : "resourceClaimName"]: `claim-${claim}`,
  }));
  const spec = {
    resourceClaims,
    nodeSelector: step.zone ? { zone: step.zone } : undefined,
    terminationGracePeriodSeconds: 0,
    containers: [{ name: "main", image: "app" }],
  };
  return { apiVersion: "v1", kind: "Pod", metadata: { name: `pod-${index}`, namespace: NAMESPACE }, spec };
}

/** For bash or `podlab run --nodes none`. */
export function scriptOf(scene: DeviceScene): string {
  const creation = (objects: KubeObject[]): string =>
    `kubectl create -f - <<'EOF'\n${objects.map((object) => JSON.stringify(object)).join("\n")}\nEOF`;
  const kubectl = `kubectl -n ${NAMESPACE}`;
  return [
    creation(objectsOf(scene)),
    ...scene.steps.flatMap((step, index) => [
      "deletes" in step
        ? `${kubectl} delete pod pod-${step.deletes} --ignore-not-found`
        : creation([podOf(scene, index)!]),
      "sleep 1",
      `${kubectl} get pods -o custom-columns='POD:.metadata.name,NODE:.spec.nodeName,WHY:.status.conditions[0].message'`,
      `${kubectl} get resourceclaims -o custom-columns='CLAIM:.metadata.name,DEVICES:.status.allocation.devices.results[*].device'`,
      `${kubectl} delete pods --field-selector=spec.nodeName=`,
    ]),
  ].join("\n");
}
