/** Podlab calls no webhook, so it names those that a real API server would call for this input. */
import { matchesSelector } from "../../api/matching/selectors.ts";
import { kindById, type KindInfo, kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject, Labels, LabelSelector } from "../../api/types.ts";
import { templateOf } from "../../api/workloads.ts";
import { asServed } from "../../apiserver/discovery.ts";
import { notSimulated } from "../../world/caveats.ts";
import { asDumped } from "../../world/restored.ts";
import { podsOf } from "../../world/workloads.ts";
import type { World } from "../../world/world.ts";
import { podSpecIn } from "../slips/slip.ts";
import { standsFor } from "../stand_ins.ts";

interface Rule {
  operations?: string[];
  apiGroups?: string[];
  apiVersions?: string[];
  resources?: string[];
  scope?: string;
}

/** Its `matchConditions` can only narrow a match, and are taken to hold. */
interface Webhook {
  rules?: Rule[];
  matchPolicy?: string;
  namespaceSelector?: LabelSelector;
  objectSelector?: LabelSelector;
}

interface Request {
  kind: KindInfo;
  operation: "CREATE" | "UPDATE";
  subresource?: string;
  namespace?: string;
  labels?: Labels;
}

const CONFIGURATIONS = new Map([
  ["MutatingWebhookConfiguration", "change"],
  ["ValidatingWebhookConfiguration", "refuse"],
]);

/** The kind that a controller makes on the way to its pods. */
const GO_BETWEENS = new Map([["Deployment", "ReplicaSet"], ["CronJob", "Job"]]);

/** `applied` were sent to the API server. `others` were there before, but may yet need new pods. */
export function nameWebhooks(world: World, applied: KubeObject[], others: KubeObject[]): void {
  let requests: Request[] | undefined;
  for (const [kind, verb] of CONFIGURATIONS) {
    for (const configuration of world.store.list(kind)) {
      requests ??= [
        ...[...applied, ...others].flatMap((object) => requestsBehind(world, object)),
        ...applied.flatMap((object) => requestsFor(world, object)),
      ];
      const { webhooks = [] } = configuration as { webhooks?: Webhook[] };
      const matchOf = (request: Request): number =>
        webhooks.findIndex((each) => matches(world, each, request));
      const matched = requests.filter((request) => matchOf(request) >= 0);
      const request = matched.find(({ kind }) => kind.id === "Pod") ?? matched[0];
      if (!request) continue;
      const message = `a webhook may ${verb} ${request.kind.id === "Pod" ? "pods" : "objects of the input"}`;
      notSimulated(world, configuration, message, { path: `webhooks[${matchOf(request)}]` });
    }
  }
}

function requestsFor(world: World, object: KubeObject): Request[] {
  // No webhook is asked about the objects that configure admission.
  if (kindOf(object).group === "admissionregistration.k8s.io" || standsFor(object)) return [];
  const { name, namespace, labels } = object.metadata;
  return [{
    kind: asServed(world, kindOf(object)),
    operation: asDumped(world, object) ? "UPDATE" : "CREATE",
    namespace: object.kind === "Namespace" ? name : namespace,
    labels,
  }];
}

/** What controllers, the scheduler and a drain send on a workload's behalf. */
function requestsBehind(world: World, object: KubeObject): Request[] {
  const spec = podSpecIn(object)?.spec;
  if (!spec) return [];
  const { labels } = (podsOf(world, object)[0] ?? templateOf(object)).metadata ?? {};
  const creation = (kind: string, more?: Partial<Request>): Request => ({
    kind: kindById(kind),
    operation: "CREATE",
    namespace: object.metadata.namespace,
    ...more,
  });
  const between = GO_BETWEENS.get(object.kind);
  const makesClaims = "volumeClaimTemplates" in Object(object.spec) ||
    spec.volumes?.some((each) => each.ephemeral);
  return [
    creation("Pod", { labels }),
    ...["binding", "eviction"].map((subresource) => creation("Pod", { subresource })),
    ...between ? [creation(between, { labels })] : [],
    ...makesClaims ? [creation("PersistentVolumeClaim", { labels })] : [],
  ];
}

function matches({ store }: World, webhook: Webhook, request: Request): boolean {
  const { rules = [], matchPolicy, namespaceSelector = {}, objectSelector = {} } = webhook;
  return rules.some((rule) => matchesRule(rule, request, matchPolicy === "Exact")) &&
    matchesSelector(objectSelector, request.labels) &&
    (request.namespace === undefined ||
      matchesSelector(namespaceSelector, store.get("Namespace", "", request.namespace)?.metadata.labels));
}

function matchesRule(rule: Rule, { kind, operation, subresource = "" }: Request, isExact: boolean): boolean {
  const has = (patterns: string[] = [], value: string): boolean =>
    patterns.includes("*") || patterns.includes(value);
  return has(rule.operations, operation) && has(rule.apiGroups, kind.group) &&
    (!isExact || has(rule.apiVersions, kind.version)) &&
    has([rule.scope ?? "*"], kind.namespaced ? "Namespaced" : "Cluster") &&
    (rule.resources ?? []).some((pattern) => {
      const [resource, below = ""] = pattern.split("/");
      return has([resource], kind.plural) && has([below], subresource);
    });
}
