/** Puts a user's manifests into a fresh cluster, in an order that works, and keeps every error. */
import { receive } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { WORKLOAD_KINDS } from "../../api/workloads.ts";
import { groupsOf } from "../../base/records.ts";
import { plural, someOf } from "../../base/text.ts";
import { dumpedAmong, restoreWorld, type WorldOptions } from "../../cluster/bootstrap.ts";
import { isDumped, readDump } from "../../cluster/dump/read.ts";
import { forgetLongPast } from "../../cluster/forgetting.ts";
import { cronJobController } from "../../controllers/cron_job/cron_job.ts";
import { jobExpiry } from "../../controllers/job/expiry.ts";
import { withScreenedRetries } from "../../controllers/scheduler/queue.ts";
import type { Document, Manifests } from "../../manifest/documents.ts";
import type { ProjectUse } from "../../manifest/own_files.ts";
import { settle } from "../../world/loop.ts";
import { HPA_CONTROLLER } from "../../world/metrics/hpa_schedule.ts";
import { origins } from "../../world/origins.ts";
import { restored } from "../../world/restored.ts";
import type { World } from "../../world/world.ts";
import type { OperatorRule } from "../operators/rule.ts";
import { assumeStorageClasses } from "./assumed_storage.ts";
import { kindIn, refusalsOf, subjectOf, takeInDocument } from "./document.ts";
import { asManifests, describeDump } from "./dump.ts";
import { withFilledLater } from "./filled_later.ts";
import { isIdleHook } from "./helm_hooks.ts";
import { findOversize } from "./oversize.ts";
import { isValidAlone } from "./own_faults.ts";
import { withoutOwnFiles } from "./own_files.ts";
import { withNodesInZones } from "./own_zones.ts";
import { policiesFirst } from "./policies_first.ts";
import { isSchedulerConfig, schedulerFindings } from "./scheduler_config.ts";
import { withoutRules, withStandIns } from "./rules.ts";
import type { Intake } from "./state.ts";

/** `nodes` is by default the lab, or none when the input has Nodes of its own. */
export interface IntakeOptions extends WorldOptions {
  /** For objects that name none. */
  namespace?: string;
  /** For the report to name. */
  project?: ProjectUse;
  /** For a caller that will not ask why a pod got its node: a large input then takes less time and memory. */
  forgets?: boolean;
  /** For a cluster that someone goes on to work in: every controller runs, and every step is stored. */
  isLive?: boolean;
  /** For a cluster that must be the same as if its objects had come through the API: nothing stands in. */
  assumesNothing?: boolean;
  /** For a run that must have the same luck as another. */
  namesake?: World["hooks"]["namesake"];
  /** The user's own rules for custom kinds. */
  rules?: readonly OperatorRule[];
}

/** Kinds that others depend on. The kinds not named here follow them, and workloads come last. */
const PREREQUISITES = [
  ["Namespace", "CustomResourceDefinition", "MutatingWebhookConfiguration"],
  ["Node", "PriorityClass", "RuntimeClass", "StorageClass", "LimitRange", "ResourceQuota"],
  ["PersistentVolume"],
];

const WORKLOADS = new Set([...WORKLOAD_KINDS, "CronJob", "Pod"]);

/**
 * With no load, an HPA would shrink a workload that does not fit until it does.
 * A Job would run into its deadline, since most commands never end here. CronJobs are tried apart.
 */
const RESTING = [HPA_CONTROLLER, jobExpiry.name, cronJobController.name];

export function takeIn(input: Manifests, given: IntakeOptions = {}): Intake {
  const { manifests, options, notes } = withoutOwnFiles(input, given);
  const intake = takeInObjects(manifests, options);
  intake.findings.unshift(...notes);
  return intake;
}

/** A dump is restored first, wherever it stands in the input, and the manifests apply on top. */
function takeInObjects({ documents: given, errors }: Manifests, options: IntakeOptions): Intake {
  const isNode = (document: Document): boolean => kindIn(document) === "Node";
  const { nodes = given.some(isNode) ? "none" : "lab", namespace = "default", zones } = options;
  const dealsOwnNodes = zones !== undefined && nodes === "none" && given.some(isNode);
  const documents = dealsOwnNodes ? withNodesInZones(given, zones) : given;
  const { dumped = [], hooks = [], manifests = [], settings = [] } = groupsOf(
    documents,
    (document) =>
      isSchedulerConfig(document)
        ? "settings"
        : isDumped(document.value)
        ? "dumped"
        : isIdleHook(document)
        ? "hooks"
        : "manifests",
  );
  const hasItsNodes = documents.some(isNode) || dumpedAmong(nodes).length > 0;
  const intake = takeInDump(
    hasItsNodes ? dumped : [],
    options.addNodes?.length ? soundNodes(manifests) : [],
    {
      ...options,
      config: options.isLive
        ? options.config
        : { ...options.config, controllers: { ...options.config?.controllers, disabled: RESTING } },
      nodes,
      zones: dealsOwnNodes ? undefined : zones,
      caveats: options.assumesNothing ? undefined : new Map(),
    },
  );
  if (!options.assumesNothing) {
    Object.assign(intake.world.hooks, {
      anyIpFamily: true,
      assumesAbsent: true,
      partsSharers: true,
      namesake: options.namesake,
      foldsSteps: !options.isLive,
    });
  }
  const note = (message: string): void =>
    void intake.findings.push({ severity: "note", object: "", rule: "input", message });
  for (const { detail, file, line } of errors) {
    intake.findings.push({ severity: "error", object: "", rule: "unreadable", message: detail, file, line });
    intake.hasBadInput = true;
  }
  intake.findings.push(...schedulerFindings(intake.world.config.scheduler, settings));
  if (dealsOwnNodes) {
    note(`--zones dealt the input's own Nodes out to ${plural(zones, "zone")}, in place of any they name`);
  }
  if (hooks.length > 0) {
    const names = someOf(hooks.map((hook) => subjectOf(hook).object));
    note(`left out the Helm hooks that no install runs: ${names}`);
  }
  if (!hasItsNodes && dumped.length > 0) {
    note("the dump has no Nodes, so its objects are applied as manifests");
  }

  const written = [
    ...hasItsNodes ? [] : asManifests(dumped),
    ...withoutRules(intake, manifests, options.rules),
  ];
  const completed = options.assumesNothing
    ? written
    : withStandIns(intake, withFilledLater(written, namespace), namespace, options.rules);
  const ranked = completed.sort((a, b) => rankOf(kindIn(a)) - rankOf(kindIn(b)));
  const ordered = policiesFirst(ranked);
  // Input with Nodes written into it is the whole cluster, and a cluster that shows any class shows them all.
  const isWhole = typeof nodes === "string" && (nodes === "none" || hasItsNodes) &&
    restored.all(intake.world).size === 0;
  if (!isWhole && !options.assumesNothing && intake.world.store.list("StorageClass").length === 0) {
    assumeStorageClasses(intake.world, ordered);
  }
  const oversize = findOversize(ordered.filter((document) => WORKLOADS.has(kindIn(document))), namespace);
  if (oversize) {
    const { document, error } = oversize;
    intake.findings.push(...refusalsOf("too-large", document, subjectOf(document, namespace), error));
    return { ...intake, hasBadInput: true };
  }
  withScreenedRetries(intake.world, () => {
    for (const [index, document] of ordered.entries()) {
      takeInDocument(intake, document, namespace);
      // A workload's pods are placed before the next one's, as if each were applied by hand. Objects
      // of any other one kind, bare pods included, arrive together.
      const kind = kindIn(document);
      const isBatched = (kind === "Pod" || !WORKLOADS.has(kind)) && index + 1 < ordered.length &&
        kindIn(ordered[index + 1]) === kind;
      if (isBatched) continue;
      settle(intake.world);
      if (options.forgets) forgetLongPast(intake.world);
    }
  });
  return intake;
}

function soundNodes(documents: Document[]): KubeObject[] {
  return documents.filter((each) => /^(CSI)?Node$/.test(kindIn(each)) && isValidAlone(each.value, "default"))
    .map(({ value }) => receive(value, {}));
}

function takeInDump(documents: Document[], coming: KubeObject[], options: WorldOptions): Intake {
  const documentOf = new Map(documents.map((document) => [document.value, document]));
  const dump = readDump([
    ...dumpedAmong(options.nodes, options.zones),
    ...documentOf.keys() as Iterable<KubeObject>,
  ]);
  const { world, inferences, added } = restoreWorld([...dump.objects.keys()], options, coming);
  const findings = describeDump(dump, inferences, documentOf);
  const names = added.filter(({ kind }) => kind === "Node").map(({ metadata }) => metadata.name);
  if (names.length > 0) {
    findings.push({
      severity: "note",
      object: "",
      message: `added ${plural(names.length, "node")}: ${someOf(names)}`,
    });
  }
  for (const [value, error] of dump.faults) {
    const document = documentOf.get(value);
    if (!document) throw error;
    findings.push(...refusalsOf("invalid-object", document, subjectOf(document), error));
  }
  const sources: Intake["sources"] = new Map();
  const record = (object: KubeObject, document: Document | undefined): void => {
    if (!document) return;
    sources.set(object.metadata.uid!, { object, document });
    origins.set(world, object.metadata.uid!, document);
  };
  for (const [object, value] of dump.objects) record(object, documentOf.get(value));
  for (const { object, evidence } of inferences) {
    record(object, sources.get(evidence.metadata.uid!)?.document);
  }
  const hasBadInput = dump.faults.size > 0;
  return { world, sources, findings, warnedFields: new Map(), hasBadInput, refusedPods: [] };
}

export function wantsPods(object: KubeObject): boolean {
  return WORKLOADS.has(kindOf(object).id);
}

function rankOf(kind: string): number {
  if (WORKLOADS.has(kind)) return PREREQUISITES.length + 1;
  const rank = PREREQUISITES.findIndex((kinds) => kinds.includes(kind));
  return rank < 0 ? PREREQUISITES.length : rank;
}
