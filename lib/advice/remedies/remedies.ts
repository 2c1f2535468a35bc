/** The smallest changes that get missing pods running, each seen to work on a fork. */
import { attempt } from "../../api/errors.ts";
import { isKind } from "../../api/metadata.ts";
import type { KubeObject } from "../../api/types.ts";
import { isWorkload } from "../../api/workloads.ts";
import { create } from "../../apiserver/calls.ts";
import { explainPod } from "../../cluster/decisions.ts";
import { waitingParties } from "../../controllers/scheduler/queue.ts";
import { ownersOf, wantedReplicas } from "../../world/workloads.ts";
import { currentVersion, forkWorld, type World } from "../../world/world.ts";
import type { Plight } from "../causes/advisor.ts";
import { ADVISORS } from "../causes/all.ts";
import { refusedPlight, rulesOf, waitingPlight } from "../causes/causes.ts";
import { type Named, named } from "../survey.ts";
import { type Change, describeChange, type Ladder, type Patient, type Step } from "./change.ts";
import { ideasForPending } from "./for_pending.ts";
import { ideasForRefusal } from "./for_refusal.ts";
import { MOST_NODES_ADDED } from "./new_nodes.ts";
import { fewest, shareNodes, type Want } from "./shared_nodes.ts";
import { missingPods, pendingPods, podsIn, type Treated, tryOnFork } from "./trial.ts";

export interface Remedy {
  /** One change, or several that work only together. */
  steps: Step[];
  /** How many of the missing pods then run. */
  fixes: number;
  /** Where several workloads want the same sort of node: the one change that was seen to cure them all. */
  together?: { objects: string[]; summary: string };
}

/** It names `Deployment/web` for any of that workload's pods. */
export interface Advice extends Named {
  missing: number;
  remedies: Remedy[];
  /** False when the cap on forks left ideas untried. */
  triedAll: boolean;
}

interface Search {
  /** What is left to spend, in objects forked. */
  budget: { objects: number };
  forks: number;
  triedAll: boolean;
}

interface Outcome {
  steps: Step[];
  /** Set when its one change adds nodes. */
  nodes?: Change["nodes"];
  after: Treated;
  missing: number;
}

const MOST_REMEDIES = 3;
const MOST_FORKS_EACH = 24;
const MOST_OBJECTS_FORKED = 60_000;
const MOST_ADVISED = 10;
/** Trying a Pending pod on this many nodes takes about as long as forking one object. */
const NODES_PER_OBJECT = 50;

/** Advice for each of the first few `objects` that has Pending or refused pods. They share one budget. */
export function adviseOn(world: World, objects: KubeObject[]): Advice[] {
  const budget = { objects: MOST_OBJECTS_FORKED };
  const advice: Advice[] = [];
  const wants: Want[] = [];
  for (const object of objects) {
    if (advice.length === MOST_ADVISED) break;
    if (
      isKind(object, "Pod") && ["Running", "Succeeded"].includes(object.status?.phase ?? "") &&
      currentVersion(world, object)
    ) continue;
    const subject = ownersOf(world, object).findLast(isWorkload) ?? object;
    // A DaemonSet that was refused has no status to count by.
    const isOne = subject.kind === "Pod" || subject.kind === "DaemonSet" && !subject.status;
    const patient = { world, subject, wanted: isOne ? 1 : wantedReplicas(subject) ?? 0 };
    const isRefused = podsIn(patient).length < patient.wanted;
    const isUnplaced = pendingPods(patient).some(({ spec }) => !spec.nodeName);
    if (isRefused || isUnplaced || (missingPods(patient) > 0 && ideasFor(patient).length > 0)) {
      advice.push(advise(patient, budget, wants));
    }
  }
  const search = { budget, forks: 0, triedAll: true };
  shareNodes(wants, (patient, change) => fork(search, patient, change));
  return advice;
}

function advise(patient: Patient, budget: Search["budget"], wants: Want[]): Advice {
  const search = { budget, forks: 0, triedAll: true };
  const missing = missingPods(patient);
  const cures = findCures(search, patient);
  const remedies = cures.map(({ steps, after: { nudge }, missing: left }) => ({
    steps: nudge ? [...steps, describeChange(patient, nudge)] : steps,
    fixes: missing - left,
  }));
  for (const [index, { nodes, after, missing }] of cures.entries()) {
    if (nodes && missing === 0 && !after.nudge) wants.push({ patient, nodes, remedy: remedies[index] });
  }
  return { ...named(patient.subject), missing, remedies, triedAll: search.triedAll };
}

function findCures(search: Search, patient: Patient): Outcome[] {
  if (!canFork(search, patient)) return [];
  // What mere waiting brings is to no change's credit.
  const waited = patient.world.timers.peek() && fork(search, patient);
  const untreated = Math.min(missingPods(patient), missingPods(waited || patient));
  if (untreated === 0) return waited && waited.nudge ? [{ steps: [], after: waited, missing: 0 }] : [];
  const singles = tryIdeas(search, patient, MOST_REMEDIES);
  const outcomes = [...singles];
  for (const first of singles.some(isCure) ? [] : singles) {
    if (outcomes.filter(isCure).length === MOST_REMEDIES) break;
    const second = tryIdeas(search, first.after, 1, first.nodes?.sort).find(isCure);
    const pair = second && {
      ...second,
      nodes: undefined,
      steps: [...first.steps, ...second.steps],
      after: { ...second.after, nudge: second.after.nudge ?? first.after.nudge },
    };
    if (pair && !outcomes.some((other) => nameOf(other) === nameOf(pair))) outcomes.push(pair);
  }
  return outcomes.filter(({ missing }) => missing < untreated).sort((a, b) => a.missing - b.missing)
    .slice(0, MOST_REMEDIES);
}

function isCure({ missing }: Outcome): boolean {
  return missing === 0;
}

function nameOf({ steps }: Outcome): string {
  return steps.map(({ summary }) => summary).sort().join();
}

/** The best outcome of each idea, until `enough` of them are cures. Nodes of the sort `added` are not added again. */
function tryIdeas(search: Search, patient: Patient, enough: number, added?: string): Outcome[] {
  const outcomes: Outcome[] = [];
  for (const ladder of canFork(search, patient) ? ideasFor(patient) : []) {
    if (outcomes.filter(isCure).length === enough) break;
    let best: Outcome | undefined;
    for (const change of ladder) {
      if (added !== undefined && change.nodes?.sort === added) continue;
      const outcome = tryChange(search, patient, change);
      if (!outcome || outcome.missing >= (best?.missing ?? Infinity)) continue;
      best = outcome;
      if (isCure(best)) break;
    }
    const { nodes } = ladder[0] ?? {};
    if (nodes && nodes.sort !== added && best && !isCure(best)) {
      best = withRoomForOthers(search, patient, nodes) ?? best;
    }
    if (best) outcomes.push(best);
  }
  return outcomes;
}

function tryChange(search: Search, patient: Patient, change: Change): Outcome | undefined {
  const after = fork(search, patient, change);
  return after && {
    steps: [change, ...change.more ?? []].map((each) => describeChange(patient, each)),
    nodes: change.nodes,
    after,
    missing: missingPods(after),
  };
}

/** Other workloads' Pending pods may take the new nodes first. */
function withRoomForOthers(search: Search, patient: Patient, nodes: Want["nodes"]): Outcome | undefined {
  if (waitingParties(patient.world) < 2) return undefined;
  const unplaced = patient.world.store.list("Pod").filter(({ spec }) => !spec.nodeName).length;
  return fewest(nodes.count + 1, Math.min(unplaced, MOST_NODES_ADDED), (count) => {
    const outcome = tryChange(search, patient, nodes.resized(count));
    return outcome && isCure(outcome) ? outcome : undefined;
  });
}

function ideasFor(patient: Patient): Ladder[] {
  const missing = Math.max(1, missingPods(patient));
  const plight = plightOf(patient);
  const { world, pod } = plight;
  const rules = rulesOf(plight);
  const ideas = ADVISORS.flatMap((advisor) => advisor.ideas?.(plight, rules, missing) ?? []);
  // Admission may refuse the pod for a reason that has no remedy here.
  if (plight.refusal) attempt(() => ideas.push(...ideasForRefusal(world, pod, missing)));
  else if (pod.metadata.uid && !pod.spec.nodeName) ideas.push(...ideasForPending(patient, pod, missing));
  return ideas;
}

/** A pod that waits for a node comes first, then one that does not start or has failed, and then one that was refused. */
function plightOf(patient: Patient): Plight {
  const { world, subject } = patient;
  const pending = pendingPods(patient);
  const unplaced = pending.find(({ spec }) => !spec.nodeName);
  if (unplaced) return waitingPlight(world, unplaced, explainPod(world, unplaced)?.nodes ?? []);
  const stuck = pending[0] ?? podsIn(patient).findLast(({ status }) => status?.phase === "Failed");
  if (stuck) return waitingPlight(world, stuck, []);
  const plight = refusedPlight(world, subject, undefined);
  const sent = currentVersion(world, subject) ? plight.pod : subject;
  return { ...plight, refusal: attempt(() => create(forkWorld(world), sent, { dryRun: true })) };
}

/** A change to the nodes makes the scheduler try everyone else's Pending pods again too. */
function costOf({ world, wanted }: Patient): number {
  const retries = Math.max(0, waitingParties(world) - 1) * world.store.list("Node").length;
  return world.store.size + wanted + Math.floor(retries / NODES_PER_OBJECT);
}

function canFork(search: Search, patient: Patient): boolean {
  search.triedAll &&= search.forks < MOST_FORKS_EACH && costOf(patient) <= search.budget.objects;
  return search.triedAll;
}

function fork(search: Search, patient: Patient, change?: Change): Treated | undefined {
  if (!canFork(search, patient)) return undefined;
  search.forks++;
  search.budget.objects -= costOf(patient);
  return tryOnFork(patient, change);
}
