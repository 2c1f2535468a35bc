/** Whether every pod that a set of manifests wants gets to run. */
import { kindOf } from "../api/kinds.ts";
import { controllerOf } from "../api/metadata.ts";
import { entry } from "../api/records.ts";
import { plural } from "../api/text.ts";
import type { KubeObject, Pod, QosClass } from "../api/types.ts";
import { sleep } from "../cluster/loop.ts";
import { templateOf, topOwnerOf } from "../cluster/workloads.ts";
import type { World } from "../cluster/world.ts";
import { type Finding, positionIn } from "./findings.ts";
import { type Loaded, wantsPods } from "./load.ts";
import { type NodeUsage, nodeUsage } from "./node_usage.ts";
import { isHealthy, labelOf, type Survey, survey, type Trouble, troubleKind } from "./survey.ts";
import { isSimulated, unmodelledFields, unmodelledInObject } from "./unmodelled.ts";
import { type PodExplanation, qosOf, troubleMessage, whyPod } from "./why_pod.ts";

export interface CheckReport {
  verdict: "ok" | "blocked" | "badInput";
  /** Those of the input only, in its order. */
  workloads: Survey[];
  nodes: NodeUsage[];
  /** All but those about pods that do not run, which `setbacks` holds. */
  findings: Finding[];
  setbacks: Setback[];
}

/** Pods that do not run and that one explanation serves, with a finding for each workload among them. */
export interface Setback {
  pods: Pod[];
  findings: Finding[];
  /** Asks every node, so call it only for the setbacks that are shown. */
  explain(): PodExplanation;
}

/** One entry of `pods` in the JSON report. */
export interface PodRow {
  namespace: string;
  name: string;
  owner: string | null;
  qosClass: QosClass;
  phase: string;
  node: string | null;
  message: string | null;
}

/** The clock runs in spells of this length, for as long as each spell gets more pods running. */
const SPELL_SECONDS = 300;
const MOST_SPELLS = 24;

export function check(loaded: Loaded): CheckReport {
  const { world } = loaded;
  const workloads = awaitWorkloads(loaded);
  const findings = [
    ...loaded.findings,
    ...unmodelled(loaded),
    ...workloads.flatMap((each) => shortage(loaded, each)),
  ];
  const setbacks = new Map<string, Setback>();
  for (const workload of workloads) {
    for (const trouble of workload.troubles) {
      const explain = (): PodExplanation => whyPod(world, trouble.pods[0]);
      const setback = entry(
        setbacks,
        troubleKind(trouble),
        (): Setback => ({ pods: [], findings: [], explain }),
      );
      for (const pod of trouble.pods) setback.pods.push(pod);
      setback.findings.push(about(loaded, workload.object, "error", describeTrouble(workload, trouble)));
    }
  }
  const isBlocked = setbacks.size > 0 || findings.some(({ severity }) => severity === "error");
  return {
    verdict: loaded.hasBadInput ? "badInput" : isBlocked ? "blocked" : "ok",
    workloads,
    nodes: nodeUsage(world.store),
    findings,
    setbacks: [...setbacks.values()],
  };
}

/** What `-o json` prints. */
export function checkResult(report: CheckReport): { pods: PodRow[]; findings: Finding[] } {
  return {
    pods: report.workloads.flatMap(({ object, pods }) =>
      pods.map((pod) => ({
        namespace: pod.metadata.namespace ?? "",
        name: pod.metadata.name,
        owner: ownerLabel(object),
        qosClass: qosOf(pod),
        phase: pod.status?.phase ?? "Pending",
        node: pod.spec.nodeName ?? null,
        message: troubleMessage(pod),
      }))
    ),
    findings: [...report.findings, ...report.setbacks.flatMap(({ findings }) => findings)],
  };
}

/** Lets time pass while it helps, as it does for a controller that is backing off. */
export function awaitWorkloads(loaded: Loaded): Survey[] {
  const { world } = loaded;
  const running = (surveys: Survey[]): number => surveys.reduce((sum, each) => sum + each.running, 0);
  let surveys = survey(world, workloadsOf(loaded));
  for (let spell = 0; spell < MOST_SPELLS && world.timers.peek() && !surveys.every(isHealthy); spell++) {
    const before = running(surveys);
    sleep(world, SPELL_SECONDS);
    surveys = survey(world, workloadsOf(loaded));
    if (running(surveys) <= before) break;
  }
  return surveys;
}

/** The input's workloads and pods as they now stand, but for those that another of them owns. */
function workloadsOf({ world, sources }: Loaded): KubeObject[] {
  const workloads: KubeObject[] = [];
  for (const { object } of sources.values()) {
    const current = wantsPods(object) && isSimulated(object) ? currentVersion(world, object) : undefined;
    if (!current) continue;
    const owner = controllerOf(current) && topOwnerOf(world, current);
    if (!owner || !wantsPods(owner) || !isSimulated(owner) || !sources.has(owner.metadata.uid!)) {
      workloads.push(current);
    }
  }
  return workloads;
}

function currentVersion({ store }: World, object: KubeObject): KubeObject | undefined {
  return store.get(kindOf(object).id, object.metadata.namespace, object.metadata.name);
}

function ownerLabel(workload: KubeObject): string | null {
  if (workload.kind !== "Pod") return labelOf(workload);
  const owner = controllerOf(workload);
  return owner ? `${owner.kind}/${owner.name}` : null;
}

function describeTrouble({ object }: Survey, { phase, pods, message }: Trouble): string {
  return `${
    object.kind === "Pod" ? "it is" : plural(pods.length, "pod is", "pods are")
  } ${phase}: ${message}`;
}

/** The pods that were never created, with the reason that Kubernetes leaves on the ReplicaSet. */
function shortage(loaded: Loaded, { object, wanted, running, troubles, refusals }: Survey): Finding[] {
  const count = `${running} of ${plural(wanted, "pod")} running`;
  const messages = refusals.map(({ controller, reason, message }) =>
    `${count}; ${controller} reports ${reason}: ${message}`
  );
  if (messages.length === 0 && running < wanted && troubles.length === 0) messages.push(count);
  return messages.map((message) => about(loaded, object, "error", message));
}

function unmodelled(loaded: Loaded): Finding[] {
  const findings: Finding[] = [];
  for (const { object } of loaded.sources.values()) {
    const warn = (path: string, message: string): void =>
      void findings.push(about(loaded, object, "warning", `${path}: ${message}`, path));
    for (const { path, message } of unmodelledInObject(object)) warn(path, message);
    if (!wantsPods(object)) continue;
    if (!isSimulated(object)) {
      warn("kind", `Podlab runs no ${object.kind} controller, so its pods are not checked and hold no room`);
      continue;
    }
    const [prefix, spec] = object.kind === "Pod"
      ? ["spec", (object as Pod).spec]
      : ["spec.template.spec", templateOf(object)?.spec];
    const fields = spec ? unmodelledFields(loaded.world.store, object.metadata.namespace ?? "", spec) : [];
    for (const { path, message } of fields) warn(`${prefix}.${path}`, message);
  }
  return findings;
}

function about(
  { sources }: Loaded,
  object: KubeObject,
  severity: Finding["severity"],
  message: string,
  path?: string,
): Finding {
  const { uid = "", namespace } = object.metadata;
  return {
    severity,
    object: labelOf(object),
    namespace,
    message,
    ...positionIn(sources.get(uid)!.document, path),
  };
}
