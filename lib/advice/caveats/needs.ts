/** The objects that a pod needs and that may be made elsewhere: by hand, by another chart, or by an operator. */
import type { FieldError } from "../../api/errors.ts";
import type { KubeObject, PodSpec, Volume } from "../../api/types.ts";
import { asFields } from "../../base/records.ts";
import { closest } from "../../base/text.ts";
import {
  entriesOf,
  environmentReferences,
  isFilledLater,
  lackedKey,
  type Reference,
  usedVolumes,
  volumeReferences,
} from "../../kubelet/life/references.ts";
import { absent, assumed, MADE_ELSEWHERE } from "../../world/caveats.ts";
import type { World } from "../../world/world.ts";
import { isBlank } from "../intake/filled_later.ts";
import { containersIn, podSpecIn } from "../slips/slip.ts";

/** Kubernetes puts these in every namespace. */
const ALWAYS_THERE = new Set(["ServiceAccount/default", "ConfigMap/kube-root-ca.crt"]);

/** `path` starts at the pod's spec. */
interface Use extends Reference {
  path: string;
  volume?: Volume;
}

/** Lists as assumed what the object's pods need and the cluster lacks. */
export function assumeNeeds(world: World, object: KubeObject): void {
  const pod = podSpecIn(object);
  if (!pod) return;
  const { namespace } = object.metadata;
  const need = (kind: string, name: unknown, path: string): void => {
    if (typeof name !== "string" || name === "" || ALWAYS_THERE.has(`${kind}/${name}`)) return;
    if (world.store.get(kind, namespace, name)) return;
    assumed(world, absent(kind, name, namespace), MADE_ELSEWHERE, { object, path: `${pod.path}.${path}` });
  };
  const { serviceAccountName, volumes = [] } = pod.spec;
  need("ServiceAccount", serviceAccountName, "serviceAccountName");
  for (const use of usesIn(pod.spec).filter(({ optional }) => !optional)) {
    const { kind, name, keys = [], path } = use;
    need(kind, name, path);
    if (!isFilledLater(world.store, namespace, use)) continue;
    const source = world.store.get(kind, namespace, name)!;
    const entries = { ...source.data, ...asFields(asFields(source).binaryData) };
    if (isBlank(source) || keys.some((key) => !Object.hasOwn(entries, key))) {
      assumed(world, source, "taken to be filled in by a workload that has the right to");
    }
  }

  const own = pullSecretsOf(pod.spec);
  own.forEach((name, i) => need("Secret", name, `imagePullSecrets[${i}]`));
  // A pod that names no pull secret gets those of its account.
  const account = own.length === 0 &&
    world.store.get("ServiceAccount", namespace, serviceAccountName || "default");
  for (const name of pullSecretsOf(account)) need("Secret", name, "serviceAccountName");
  volumes.forEach((volume, i) =>
    credentialsOf(volume).forEach((name) => need("Secret", name, `volumes[${i}]`))
  );
}

/** The keys that the object's pods need, and that a ConfigMap or Secret which is there does not have. */
export function missingKeys({ store }: World, object: KubeObject): FieldError[] {
  const pod = podSpecIn(object);
  if (!pod) return [];
  const { namespace } = object.metadata;
  return requiredUses(pod.spec).flatMap((use) => {
    const { kind, name, path, volume } = use;
    const key = lackedKey(store, namespace, use, volume !== undefined);
    if (key === undefined) return [];
    const meant = closest(key, Object.keys(entriesOf(store, namespace, use, volume !== undefined) ?? {}));
    return [{
      path: `${pod.path}.${path}`,
      message: `${kind} "${name}" has no key "${key}"`,
      hint: meant ? `Did you mean "${meant}"?` : "Add the key, or mark the reference optional: true.",
    }];
  });
}

/** Those without which the kubelet starts no container. */
export function requiredUses(spec: PodSpec): Use[] {
  const used = usedVolumes(spec);
  return usesIn(spec).filter(({ optional, volume }) => !optional && (!volume || used.includes(volume)));
}

function usesIn(spec: PodSpec): Use[] {
  const at = (path: string, references: Reference[], volume?: Volume): Use[] =>
    references.map((reference) => ({ ...reference, path, volume }));
  return [
    ...(spec.volumes ?? []).flatMap((volume, i) => at(`volumes[${i}]`, volumeReferences(volume), volume)),
    ...containersIn(spec).flatMap(({ container: { name, envFrom = [], env = [] }, path }) => [
      ...envFrom.flatMap((from, i) =>
        at(`${path}.envFrom[${i}]`, environmentReferences({ name, envFrom: [from] }))
      ),
      ...env.flatMap((each, i) =>
        each.valueFrom ? at(`${path}.env[${i}]`, environmentReferences({ name, env: [each] })) : []
      ),
    ]),
  ];
}

function pullSecretsOf(holder: unknown): unknown[] {
  const { imagePullSecrets } = asFields(holder);
  return Array.isArray(imagePullSecrets) ? imagePullSecrets.map((each) => asFields(each).name) : [];
}

/** The Secrets with which a volume's plugin logs in to its storage. */
function credentialsOf(volume: Volume): unknown[] {
  return [
    asFields(asFields(volume).azureFile).secretName,
    ...Object.values(volume).map(asFields).map((source) =>
      asFields(source.secretRef ?? source.nodePublishSecretRef).name
    ),
  ];
}
