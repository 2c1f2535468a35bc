/** What a pod takes from its node: resources, ports and volumes. */
import { fc } from "../../../../lib/dev_deps.ts";
import { sometimes, usually } from "../../../arbitraries/choices.ts";
import { CLAIMS } from "./fixtures.ts";

type Fragment = fc.Arbitrary<object>;

const { constant, constantFrom, oneof, record } = fc;

export const GPU = "example.com/gpu";

/** Sizes in bytes, by the name that a node lists. */
export const IMAGES: Record<string, number> = {
  "app:latest": 310_000_001,
  "tiny:1": 20_000_000,
  "example.com:5000/model:latest": 2_700_000_000,
  "docker.io/library/nginx:latest": 190_000_000,
};

const image = constantFrom("app", "app:latest", "tiny:1", "example.com:5000/model", "nginx");

/** The same number on both sides, as `hostNetwork` demands. Without `hostPort`, only that makes it a host port. */
const port = record({
  containerPort: constantFrom(80, 80, 443),
  isOnHost: constantFrom(true, true, false),
  protocol: sometimes(constant("UDP"), 5),
  hostIP: sometimes(constantFrom("0.0.0.0", "10.0.0.1", "10.0.0.2")),
}).map(({ isOnHost, ...port }) => ({ ...port, hostPort: isOnHost ? port.containerPort : undefined }));

/** Small enough that a kubelet would admit three. */
export const modestResources: Fragment = record({
  requests: record({
    cpu: usually(constantFrom("100m", "0", "250m", "600m")),
    memory: usually(constantFrom("64Mi", "700Mi", "1G")),
  }),
});

export const resources: Fragment = record({
  requests: usually(record({
    cpu: usually(constantFrom("50m", "0", "333m", "0.5", "1", "1500m", "3")),
    memory: usually(constantFrom("100Mi", "0", "129e6", "512Mi", "1.5Gi", "3G")),
    "ephemeral-storage": sometimes(constantFrom("1Gi", "15Gi"), 12),
  })),
  limits: sometimes(
    oneof(
      record({ cpu: constant("3") }),
      record({ [GPU]: constantFrom("1", "0", "2") }),
      record({ memory: constant("3G"), "hugepages-2Mi": constantFrom("64Mi", "512Mi") }),
    ),
    7,
  ),
});

export const podLevelResources: Fragment = oneof(
  record({
    requests: record({
      cpu: usually(constantFrom("2", "3500m"), 3),
      memory: usually(constantFrom("3Gi", "5Gi"), 3),
    }),
  }),
  record({ limits: record({ cpu: usually(constant("4"), 3), memory: usually(constant("6Gi"), 3) }) }),
);

function named(prefix: string, container: Fragment, maxLength: number): fc.Arbitrary<object[]> {
  return fc.array(container, { minLength: 1, maxLength })
    .map((containers) => containers.map((fields, i) => ({ name: `${prefix}${i}`, ...fields })));
}

export function containers(resources: Fragment, most: number): Fragment {
  return named("app", record({ image, resources, ports: sometimes(fc.tuple(port), 5) }), most);
}

export function initContainers(resources: Fragment): Fragment {
  const restartPolicy = sometimes(constant("Always"), 2);
  return named("init", record({ image, resources, restartPolicy, ports: sometimes(fc.tuple(port), 10) }), 3);
}

const rawDisk = record({
  iscsi: record({
    targetPortal: constant("10.0.0.9"),
    iqn: constant("iqn.2001-04.com.example:disk"),
    lun: constant(0),
    readOnly: fc.boolean(),
  }),
});

function claimed(names: string[]): Fragment {
  return record({ persistentVolumeClaim: record({ claimName: constantFrom(...names) }) });
}

export const heldVolumes: Fragment = named("data", oneof(claimed(["exclusive", "anywhere"]), rawDisk), 1);

export const wantedVolumes: Fragment = named(
  "data",
  oneof({ arbitrary: claimed([...CLAIMS, "missing"]), weight: 6 }, { arbitrary: rawDisk, weight: 1 }),
  2,
);
