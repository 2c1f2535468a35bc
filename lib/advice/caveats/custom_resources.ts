/** No operator runs here. A custom resource is named unless its kind is known to leave pods alone. */
import { isManifest } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { asFields, isRecord, without } from "../../base/records.ts";
import { absent, notSimulated } from "../../world/caveats.ts";
import type { World } from "../../world/world.ts";
import { wantsPods } from "../intake/intake.ts";

/** By API group: the kinds that only configure something that already runs. */
const HARMLESS = new Map<string, RegExp>([
  ["monitoring.coreos.com", /Monitor$|Rule$|Config$|^Probe$/],
  ["monitoring.googleapis.com", /Monitoring$|Rules$/],
  ["operator.victoriametrics.com", /Scrape$|Rule$|Config$|Probe$/],
  ["grafana.integreatly.org", /^Grafana./],
  ["argoproj.io", /AnalysisTemplate$/],
  ["kafka.strimzi.io", /^Kafka(Topic|User|Connector|Rebalance)$/],
  ["keda.sh", /TriggerAuthentication$/],
  ["postgresql.cnpg.io", /Backup$|ImageCatalog$|^(Database|Publication|Subscription)$/],
  ["cert-manager.io", /./],
  ["trust.cert-manager.io", /./],
  ["external-secrets.io", /./],
  ["bitnami.com", /^SealedSecret$/],
  ["secrets-store.csi.x-k8s.io", /./],
  // A Gateway of this group may get pods of its own.
  ["gateway.networking.k8s.io", /Route$|Grant$|Policy$|Class$/],
  ["networking.istio.io", /./],
  ["security.istio.io", /./],
  ["telemetry.istio.io", /./],
  ["traefik.io", /./],
  ["traefik.containo.us", /./],
  ["configuration.konghq.com", /./],
  ["projectcontour.io", /^HTTPProxy$|Delegation$/],
  ["route.openshift.io", /./],
  ["cilium.io", /NetworkPolicy$/],
  ["projectcalico.org", /NetworkPolicy$/],
  ["metallb.io", /Pool$|Advertisement$|Peer$/],
  ["cloud.google.com", /^BackendConfig$/],
  ["networking.gke.io", /^FrontendConfig$|^ManagedCertificate$/],
  ["elbv2.k8s.aws", /^IngressClassParams$/],
  ["snapshot.storage.k8s.io", /./],
]);

export function nameCustomResource(world: World, object: KubeObject): void {
  const { builtIn, group, kind } = kindOf(object);
  if (builtIn || HARMLESS.get(group)?.test(kind)) return;
  const parts = [...podLikeParts(without(object, "apiVersion", "metadata", "status"), "")];
  const message = parts.length > 0
    ? "an operator will make pods, and the room that they ask for is not counted"
    : "no operator runs here, and one may make, change or refuse pods";
  notSimulated(world, object, message, { path: parts[0]?.path });
  for (const { path, workload } of parts) {
    if (!workload) continue;
    const subject = absent(workload.kind, workload.metadata.name, object.metadata.namespace);
    notSimulated(world, subject, "nested in a custom resource, and so not applied", { object, path });
  }
}

/** Whole workloads, and whatever has containers, replicas or compute resources. Decoding has bounded the depth. */
function* podLikeParts(value: unknown, path: string): Generator<{ path: string; workload?: KubeObject }> {
  if (Array.isArray(value)) {
    for (const [i, item] of value.entries()) yield* podLikeParts(item, `${path}[${i}]`);
  } else if (isManifest(value) && value.metadata.name && wantsPods(value)) yield { path, workload: value };
  else if (isRecord(value)) {
    for (const [key, field] of Object.entries(value)) {
      const inner = path ? `${path}.${key}` : key;
      if (describesPods(key, field)) yield { path: inner };
      else yield* podLikeParts(field, inner);
    }
  }
}

function describesPods(key: string, value: unknown): boolean {
  if (key === "replicas" || key === "instances") return typeof value === "number";
  if (key === "containers") return Array.isArray(value);
  const { requests, limits } = asFields(value);
  return key === "resources" && [requests, limits].map(asFields).some(({ cpu, memory }) => cpu ?? memory);
}
