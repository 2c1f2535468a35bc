/** A pod's ServiceAccount must exist. Models plugin/pkg/admission/serviceaccount, without the token's volume. */
import { isKind } from "../api/metadata.ts";
import { allContainers, isMirror } from "../api/pods.ts";
import { cite, containerPath } from "../api/rules.ts";
import type { Container, Objects, Pod, PodSpec, ServiceAccount } from "../api/types.ts";
import { ONLY_LISTED_SECRETS } from "../api/well_known.ts";
import { own } from "../base/records.ts";
import { type AdmissionPlugin, Refusal } from "./plugin.ts";

export const serviceAccount: AdmissionPlugin = {
  mutate(pod, cluster, old, request) {
    if (old || !isKind(pod, "Pod") || !pod.spec) return pod;
    if (isMirror(pod)) return requireSelfContained(pod);
    const account = accountOf(pod, cluster);
    const { serviceAccountName: name, imagePullSecrets } = pod.spec;
    // A controller keeps `default` in every namespace, and the API server waits for it.
    if (!account && name && name !== "default" && !request?.assumesAbsent) {
      const { namespace } = pod.metadata;
      throw new Refusal(
        `error looking up service account ${namespace}/${name}: serviceaccount "${name}" not found`,
        {
          id: "serviceAccount.missing",
          text: `A pod's ServiceAccount must exist when the pod is created, ` +
            `and namespace ${namespace} has none named ${name}.`,
          fields: ["spec.serviceAccountName"],
        },
      );
    }
    if (account) requireListedSecrets(pod.spec, account);
    if (imagePullSecrets?.length || !account?.imagePullSecrets?.length) return pod;
    return { ...pod, spec: { ...pod.spec, imagePullSecrets: account.imagePullSecrets } };
  },
};

function accountOf({ metadata, spec }: Pod, cluster: Objects): ServiceAccount | undefined {
  return cluster.get("ServiceAccount", metadata.namespace, spec.serviceAccountName || "default");
}

/** A kubelet runs a static pod without the API server, so the pod can use nothing that is stored there. */
function requireSelfContained(pod: Pod): Pod {
  const { serviceAccountName, volumes = [] } = pod.spec;
  const sources = volumes.flatMap(({ projected }) => projected?.sources ?? []);
  if (serviceAccountName) throw new Refusal("a mirror pod may not reference service accounts");
  if (secretUses(pod.spec).length > 0 || sources.some(({ secret }) => secret)) {
    throw new Refusal("a mirror pod may not reference secrets");
  }
  if (sources.some((source) => "serviceAccountToken" in source)) {
    throw new Refusal("a mirror pod may not use ServiceAccountToken volume projections");
  }
  return pod;
}

interface SecretUse {
  name: string;
  field: string;
  list: "secrets" | "imagePullSecrets";
  /** How the API server's message opens. */
  opening: string;
}

function secretUses(spec: PodSpec): SecretUse[] {
  const use = (name = "", field: string, user: string): SecretUse[] => [
    { name, field, list: "secrets", opening: `${user} secret.secretName="${name}"` },
  ];
  const ofContainer = (container: Container): SecretUse[] => {
    const path = containerPath(spec, container.name);
    const user = `${spec.initContainers?.includes(container) ? "init " : ""}container ${container.name} with`;
    return [
      ...(container.env ?? []).flatMap(({ name, valueFrom: { secretKeyRef } = {} }, i) =>
        secretKeyRef ? use(secretKeyRef.name, `${path}.env[${i}]`, `${user} envVar ${name} referencing`) : []
      ),
      ...(container.envFrom ?? []).flatMap(({ secretRef }, i) =>
        secretRef ? use(secretRef.name, `${path}.envFrom[${i}]`, `${user} envFrom referencing`) : []
      ),
    ];
  };
  return [
    ...(spec.volumes ?? []).flatMap(({ secret }, i) =>
      secret ? use(secret.secretName, `spec.volumes[${i}]`, "volume with") : []
    ),
    ...allContainers({ ...spec, containers: spec.containers ?? [] }).flatMap(ofContainer),
    ...(spec.imagePullSecrets ?? []).map(({ name = "" }, i): SecretUse => ({
      name,
      field: `spec.imagePullSecrets[${i}]`,
      list: "imagePullSecrets",
      opening: `imagePullSecrets[${i}].name="${name}"`,
    })),
  ];
}

function requireListedSecrets(spec: PodSpec, account: ServiceAccount): void {
  if (!/^(1|t|T|true|True|TRUE)$/.test(own(account.metadata.annotations, ONLY_LISTED_SECRETS) ?? "")) return;
  const unlisted = secretUses(spec).find(({ name, list }) =>
    !account[list]?.some((each) => each.name === name)
  );
  if (!unlisted) return;
  const { name, field, list, opening } = unlisted;
  const owner = account.metadata.name;
  throw new Refusal(
    `${opening} is not allowed because service account ${owner} does not reference that ${list.slice(0, -1)}`,
    {
      id: "serviceAccount.secrets",
      text:
        `ServiceAccount ${owner} lets its pods use only the Secrets that it lists, and its ${list} lack ${name}.`,
      by: [cite(account, `metadata.annotations[${ONLY_LISTED_SECRETS}]`)],
      fields: [field],
    },
  );
}
