/** Remedies for a broken threshold. Each is made on a fork, which is then asked every question again. */
import { attempt } from "../../api/errors.ts";
import { isServing } from "../../api/pods.ts";
import { entry } from "../../base/records.ts";
import { isRollable, rolloutStatus } from "../../client/rollouts.ts";
import { connect } from "../../cluster/connect.ts";
import { currentVersion } from "../../world/world.ts";
import { type Change, describeChange, makeChange, type Step } from "../remedies/change.ts";
import { named, type Survey, survey } from "../survey.ts";
import { ask } from "./answer.ts";
import type { Baseline } from "./baseline.ts";
import { plansFor } from "./keep_ready_plans.ts";
import type { Answer, Obstacle, Question } from "./question.ts";
import { assignThresholds } from "./threshold.ts";
import { hasRecovered, startTrial, waitFor } from "./trial.ts";

/** Bounds the search for all of a check's thresholds together. */
const MOST_OBJECTS_FORKED = 60_000;

/** Gives each broken threshold its `remedy`, which costs nothing until it is called. */
export function offerRemedies(baseline: Baseline, answers: Answer[]): void {
  const found = new Map<string, { steps?: Step[] }>();
  const cost = baseline.world.store.size * (answers.length + 1);
  let budget = MOST_OBJECTS_FORKED;

  function search(question: Question, obstacle: Obstacle): Step[] | undefined {
    if (cost > budget) return undefined;
    const workload = baseline.workloads.find(({ object }) => isSame(named(object), obstacle))!;
    const threshold = assignThresholds(question.minReady!, baseline.workloads).get(workload)!;
    const plan = plansFor(baseline.world, question, workload, threshold).find((changes) => {
      if (cost > budget) return false;
      budget -= cost;
      const after = treated(baseline, workload, changes);
      return after && answers.every((answer) => isBetter(after, answer, question, obstacle));
    });
    const patient = { world: baseline.world, subject: workload.object, wanted: workload.wanted };
    return plan?.map((change) => describeChange(patient, change));
  }

  for (const { question, stuck } of answers) {
    for (const obstacle of stuck.filter(({ type }) => type === "min-ready")) {
      const key = `${question.type} ${obstacle.namespace} ${obstacle.object}`;
      obstacle.remedy = () => entry(found, key, () => ({ steps: search(question, obstacle) })).steps;
    }
  }
}

function isSame(a: Pick<Obstacle, "object" | "namespace">, b: typeof a): boolean {
  return a.object === b.object && a.namespace === b.namespace;
}

/** The cluster once the changes have rolled out. Undefined if they are refused, or leave any workload short. */
function treated(
  baseline: Baseline,
  { object: subject, wanted }: Survey,
  changes: Change[],
): Baseline | undefined {
  const trial = startTrial(baseline);
  const { world } = trial;
  if (changes.some((change) => attempt(() => makeChange({ world, subject, wanted }, change)))) {
    return undefined;
  }
  const isRolledOut = (): boolean => !isRollable(subject) || rolloutStatus(connect(world), subject).done;
  waitFor(trial, () => isRolledOut() && hasRecovered(trial));
  const objects = baseline.workloads.flatMap(({ object }) => currentVersion(world, object) ?? []);
  if (!isRolledOut() || objects.length < baseline.workloads.length) return undefined;
  const workloads = survey(world, objects);
  const missing = ({ wanted, pods }: Survey): number => wanted - pods.filter(isServing).length;
  const isHarmless = workloads.every((each, index) =>
    each.object.kind === "Job" || missing(each) <= Math.max(0, missing(baseline.workloads[index]))
  );
  return isHarmless ? { world, workloads } : undefined;
}

/** The threshold must now hold under every question of its flag, and no question may meet a new obstacle. */
function isBetter(after: Baseline, before: Answer, { type }: Question, breach: Obstacle): boolean {
  return ask(after, before.question).answer.stuck.every((now) =>
    !(before.question.type === type && now.type === "min-ready" && isSame(now, breach)) &&
    before.stuck.some((old) => old.type === now.type && isSame(old, now))
  );
}
