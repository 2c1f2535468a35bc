/** Whether every pod that a set of manifests wants gets to run. */
import { controllerOf, isKind } from "../api/metadata.ts";
import type { CronJob, KubeObject, Pod, QosClass } from "../api/types.ts";
import { sum } from "../base/numbers.ts";
import { entry } from "../base/records.ts";
import { plural } from "../base/text.ts";
import { notSimulated } from "../world/caveats.ts";
import { jobCondition } from "../world/jobs.ts";
import { asDumped } from "../world/restored.ts";
import { topOwnerOf } from "../world/workloads.ts";
import { currentVersion, type World } from "../world/world.ts";
import { tryCronJobs } from "./cron_trials.ts";
import { authored, reviewInput } from "./caveats/review.ts";
import type { FindingRule } from "./finding_rules.ts";
import { fieldIn, type Finding, positionIn, withoutRepeats, writtenPath } from "./findings.ts";
import { wantsPods } from "./intake/intake.ts";
import type { Intake } from "./intake/state.ts";
import { type NodeTotals, nodeTotals } from "./node_totals.ts";
import { type Advice, adviseOn } from "./remedies/remedies.ts";
import { bringIntoRange } from "./settling/autoscalers.ts";
import { awaitFailures } from "./settling/foresight.ts";
import { awaitProgress } from "./settling/progress.ts";
import { versionsOf, whyItStays } from "./settling/rollouts.ts";
import { stuckRollout } from "./settling/stuck.ts";
import { slipFinder } from "./slips/slips.ts";
import { isHealthy, labelOf, type Survey, type Trouble, troubleKind } from "./survey.ts";
import { type PodExplanation, qosOf, troubleMessage, whyPod } from "./why/pod.ts";
import { latentFaults } from "./why/volumes.ts";

export interface CheckReport {
  verdict: "ok" | "blocked" | "badInput";
  /** The cluster as the check left it. */
  world: World;
  /** Those of the input only, in its order, and CronJobs last. */
  workloads: Survey[];
  /** All but those about pods that do not run, which `setbacks` holds. */
  findings: Finding[];
  /** For a finding that stands for many alike, all of those. */
  folded: Map<Finding, Finding[]>;
  setbacks: Setback[];
  /** Tries remedies on forks, so call it only to show them. */
  advise(): Advice[];
}

/** Pods that do not run and that one explanation serves, with a finding for each workload among them. */
export interface Setback {
  pods: Pod[];
  findings: Finding[];
  /** They did not run in the dump either. */
  isInherited: boolean;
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

export function check(intake: Intake): CheckReport {
  const { world } = intake;
  const workloads = [...awaitWorkloads(intake), ...tryCronJobs(world, cronJobsOf(intake))];
  const folded: CheckReport["folded"] = new Map();
  const findings = [
    ...withSlips(intake, folded),
    ...reviewInput(intake),
    ...workloads.flatMap((each) => shortage(intake, each)),
    ...workloads.flatMap((each) => misgivings(intake, each)),
    ...workloads.flatMap(({ object, trial = world, pods: [pod] }) =>
      (pod ? latentFaults(trial, pod) : []).map((message) =>
        about(intake, object, "error", "unmounted-volume", message)
      )
    ),
  ];
  const setbacks = new Map<string, Setback>();
  for (const workload of workloads) {
    for (const trouble of workload.troubles) {
      const explain = (): PodExplanation => whyPod(workload.trial ?? world, trouble.pods[0]);
      const setback = entry(
        setbacks,
        troubleKind(trouble),
        (): Setback => ({ pods: [], findings: [], isInherited: trouble.isInherited, explain }),
      );
      for (const pod of trouble.pods) setback.pods.push(pod);
      const rule = trouble.phase === "Pending" ? "pod-pending" : "pod-failing";
      const finding = about(intake, workload.object, "error", rule, describeTrouble(workload, trouble));
      setback.findings.push({ ...finding, pods: trouble.pods.length });
    }
  }
  const isBlocked = setbacks.size > 0 || findings.some(({ severity }) => severity === "error");
  let advice: Advice[] | undefined;
  return {
    verdict: intake.hasBadInput ? "badInput" : isBlocked ? "blocked" : "ok",
    world,
    workloads,
    findings,
    folded,
    setbacks: [...setbacks.values()],
    advise: () =>
      advice ??= adviseOn(world, [
        ...intake.refusedPods,
        ...workloads.filter((each) => !isHealthy(each)).map(({ object }) => object),
      ]),
  };
}

/** What `-o json` prints. */
export function checkResult(
  report: CheckReport,
): { pods: PodRow[]; nodes: NodeTotals[]; findings: Finding[]; advice: Advice[] } {
  return {
    pods: report.workloads.flatMap(({ object, pods }) => {
      const owner = ownerLabel(object);
      return pods.map((pod) => ({
        namespace: pod.metadata.namespace ?? "",
        name: pod.metadata.name,
        owner,
        qosClass: qosOf(pod),
        phase: pod.status?.phase ?? "Pending",
        node: pod.spec.nodeName ?? null,
        message: troubleMessage(report.world, pod),
      }));
    }),
    nodes: nodeTotals(report.world.store),
    findings: [...report.findings, ...report.setbacks.flatMap(({ findings }) => findings)],
    advice: report.advise(),
  };
}

/** Lets HPAs take their first step, and time pass until every start, rollout and failure has played out. */
export function awaitWorkloads(intake: Intake): Survey[] {
  const { world } = intake;
  const rescales = bringIntoRange(world);
  const surveys = awaitFailures(world, awaitProgress(world, () => workloadsOf(intake)));
  const ailing = new Set(surveys.filter((each) => !isHealthy(each)).map(({ object }) => object.metadata.uid));
  for (const { hpa, target, from, to, refusal } of rescales) {
    const step = `${labelOf(target)} from ${from} to ${plural(to, "replica")}`;
    const say = (severity: Finding["severity"], message: string): void =>
      void intake.findings.push(
        about(
          intake,
          hpa,
          severity,
          "autoscaler-range",
          message,
          `spec.${to < from ? "max" : "min"}Replicas`,
        ),
      );
    if (refusal) say("error", `it cannot scale ${step}: ${refusal}`);
    else if (to === 0) say("note", `it is switched off while ${labelOf(target)} has 0 replicas`);
    else if (ailing.has(target.metadata.uid)) say("note", `it scales ${step}, whatever the load`);
  }
  for (const { object } of surveys) {
    const excuse = versionsOf(object).old > 0 && whyItStays(object);
    if (excuse) notSimulated(world, object, `the pods of its new template, since ${excuse}`);
  }
  return surveys;
}

/** The input's workloads and pods as they now stand, but for those that another of them owns. */
function workloadsOf({ world, sources }: Intake): KubeObject[] {
  const workloads: KubeObject[] = [];
  for (const { object } of sources.values()) {
    const current = runsAtOnce(object) ? currentVersion(world, object) : undefined;
    if (!current) continue;
    const owner = controllerOf(current) && topOwnerOf(world, current);
    if (!owner || !runsAtOnce(owner) || !sources.has(owner.metadata.uid!)) {
      workloads.push(current);
    }
  }
  return workloads;
}

function runsAtOnce(object: KubeObject): boolean {
  return wantsPods(object) && object.kind !== "CronJob";
}

function cronJobsOf({ world, sources }: Intake): CronJob[] {
  return world.store.list("CronJob").filter(({ metadata }) => sources.has(metadata.uid!));
}

function ownerLabel(workload: KubeObject): string | null {
  if (workload.kind !== "Pod") return labelOf(workload);
  const owner = controllerOf(workload);
  return owner ? `${owner.kind}/${owner.name}` : null;
}

function describeTrouble({ object }: Survey, { phase, pods, message, isInherited }: Trouble): string {
  const subject = object.kind === "Pod" ? "it is" : plural(pods.length, "pod is", "pods are");
  return `${subject} ${phase}${isInherited ? ", as in the dump" : ""}: ${message}`;
}

/** The pods that were never created, with the reason that Kubernetes leaves on the ReplicaSet. */
function shortage(
  intake: Intake,
  { object, wanted, running, troubles, refusals, failure }: Survey,
): Finding[] {
  const count = `${running} of ${plural(wanted, "pod")} running`;
  const refused = refusals.map(({ controller, reason, message, explain }) => ({
    ...about(intake, object, "error", "pod-refused", `${count}; ${controller} reports ${reason}: ${message}`),
    pods: Math.max(1, wanted - running - sum(troubles, ({ pods }) => pods.length)),
    causes: explain(),
  }));
  const findings: Finding[] = refused;
  if (refused.length === 0 && running < wanted && troubles.length === 0) {
    findings.push({ ...about(intake, object, "error", "pod-missing", count), pods: wanted - running });
  }
  const dumped = asDumped(intake.world, object);
  const isOldNews = dumped && isKind(dumped, "Job") && jobCondition(dumped, "Failed");
  if (failure && !isOldNews) {
    findings.push(
      about(intake, object, "error", "job-failed", `it has failed (${failure.reason}): ${failure.message}`),
    );
  }
  return findings;
}

function misgivings(intake: Intake, workload: Survey): Finding[] {
  const { object, worry, trial = intake.world } = workload;
  return [
    ...stuckRollout(trial, workload).map(({ severity, message }) =>
      about(intake, object, severity, "rollout-stuck", message)
    ),
    ...worry ? [about(intake, object, "warning", "pod-unhealthy", worry)] : [],
  ];
}

/** The findings of the intake, and the slips. A slip says more than the API server's warning on its field. */
function withSlips(intake: Intake, folded: CheckReport["folded"]): Finding[] {
  const slipsIn = slipFinder(intake.world);
  const fieldOf = ({ namespace, object }: Finding, path?: string): string => `${namespace} ${object} ${path}`;
  const fields = new Set<string>();
  const slips = authored(intake).flatMap((object) =>
    slipsIn(object).map(({ path, message, hint }) => {
      const document = intake.sources.get(object.metadata.uid!)?.document;
      // What an operator decides is no field of the user's, and no hint about it could be followed.
      const isTheirs = !document?.fieldOf || document.fieldOf(path);
      const text = isTheirs
        ? `${writtenPath(document, path)}: ${message}`
        : `its operator's ${object.kind}: ${message}`;
      const finding = {
        ...about(intake, object, "warning", "likely-mistake", text, path),
        hint: isTheirs ? hint : undefined,
      };
      fields.add(fieldOf(finding, path));
      return finding;
    })
  );
  return [
    ...intake.findings.filter((finding) => !fields.has(fieldOf(finding, intake.warnedFields.get(finding)))),
    ...withoutRepeats(slips, folded),
  ];
}

function about(
  { sources }: Intake,
  object: KubeObject,
  severity: Finding["severity"],
  rule: FindingRule,
  message: string,
  path?: string,
): Finding {
  const { uid = "", namespace } = object.metadata;
  // A pod that a controller made again under its old name stands in no file.
  const source = sources.get(uid);
  return {
    severity,
    object: labelOf(object),
    namespace,
    rule,
    ...source && fieldIn(source.document, path),
    message,
    ...source && positionIn(source.document, path),
  };
}
