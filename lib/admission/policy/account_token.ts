/** What ServiceAccount admission adds to a pod. Podlab stores none of it, but a policy on volumes sees it. */
import { isKind } from "../../api/metadata.ts";
import { allContainers, isMirror } from "../../api/pods.ts";
import type { Container, KubeObject, Objects } from "../../api/types.ts";
import { asFields } from "../../base/records.ts";

const PREFIX = "kube-api-access-";
const MOUNT_PATH = "/var/run/secrets/kubernetes.io/serviceaccount";
const NAMESPACE_FILE = { path: "namespace", fieldRef: { apiVersion: "v1", fieldPath: "metadata.namespace" } };
const PROJECTED = {
  defaultMode: 0o644,
  sources: [
    { serviceAccountToken: { expirationSeconds: 3607, path: "token" } },
    { configMap: { name: "kube-root-ca.crt", items: [{ key: "ca.crt", path: "ca.crt" }] } },
    { downwardAPI: { items: [NAMESPACE_FILE] } },
  ],
};

export function withAccountToken(pod: KubeObject | undefined, objects: Objects): KubeObject | undefined {
  if (!pod || !isKind(pod, "Pod") || isMirror(pod)) return pod;
  const serviceAccountName = pod.spec.serviceAccountName || "default";
  const spec = { ...pod.spec, serviceAccountName, serviceAccount: serviceAccountName };
  const account = objects.get("ServiceAccount", pod.metadata.namespace, serviceAccountName);
  const isWanted = asFields(spec).automountServiceAccountToken ??
    asFields(account).automountServiceAccountToken ?? true;
  const lacks = ({ volumeMounts = [] }: Container) =>
    !volumeMounts.some(({ mountPath }) => mountPath === MOUNT_PATH);
  if (!isWanted || !allContainers(spec).some(lacks)) return { ...pod, spec };

  const { volumes = [], containers, initContainers } = spec;
  const present = volumes.find(({ name }) => name.startsWith(PREFIX));
  const mount = { name: present?.name ?? `${PREFIX}bcdfg`, readOnly: true, mountPath: MOUNT_PATH };
  const mounted = (each: Container) =>
    lacks(each) ? { ...each, volumeMounts: [...each.volumeMounts ?? [], mount] } : each;
  return {
    ...pod,
    spec: {
      ...spec,
      volumes: present ? volumes : [...volumes, { name: mount.name, projected: PROJECTED }],
      containers: containers.map(mounted),
      initContainers: initContainers?.map(mounted),
    },
  };
}
