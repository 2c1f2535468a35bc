import { isReady } from "../../lib/api/pods.ts";
import { amountIn } from "../../lib/api/resources.ts";
import type { Container, Pod } from "../../lib/api/types.ts";
import { sum } from "../../lib/base/numbers.ts";
import { equal } from "../../lib/base/records.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { allOf, nameOf, podsOf, whereIs } from "./checks.ts";
import { startingPod } from "./retries.ts";

const LONGEST_BACK_OFF = 300;

const original = (trial: Trial): Container => startingPod(trial).spec.containers[0];
const commandOf = ({ command = [], args = [] }: Container): string[] => [...command, ...args];
const restartsOf = ({ status }: Pod): number =>
  sum(status?.containerStatuses ?? [], (each) => each.restartCount);

/** The pods that run the worker's command, whatever they are called. */
function workers(trial: Trial): Pod[] {
  return podsOf(trial.now).filter(({ spec }) =>
    equal(commandOf(spec.containers[0]), commandOf(original(trial)))
  );
}

function staysUp({ now }: Trial, before: Pod): boolean | string {
  const after = now.get("Pod", "default", before.metadata.name);
  if (!after) return `${nameOf(before)} did not last.`;
  const restarts = restartsOf(after) - restartsOf(before);
  if (restarts > 0) return `${nameOf(after)} restarted ${restarts} times in that hour.`;
  return isReady(after) || whereIs(after);
}

function raisesOneLimit(trial: Trial, pod: Pod): boolean | string {
  const limit = ({ resources }: Container, resource: string): number => amountIn(resources?.limits, resource);
  const [was, is] = [original(trial), pod.spec.containers[0]];
  const both = ["cpu", "memory"];
  const removed = both.find((resource) => limit(is, resource) === 0);
  if (removed) return `${nameOf(pod)} has no ${removed} limit.`;
  return both.some((resource) => limit(is, resource) <= limit(was, resource)) ||
    `${nameOf(pod)} has both limits raised.`;
}

export const goal: Goal = {
  parts: [{
    says: "The worker, with its command unchanged, runs for an hour without a restart.",
    check(trial) {
      trial.wait(LONGEST_BACK_OFF);
      const pods = workers(trial);
      if (pods.length === 0) return "No pod runs the worker's command.";
      trial.wait(3600);
      return allOf(...pods.map((pod) => staysUp(trial, pod)));
    },
  }],
  rules: [{
    says: "It keeps both limits, and only one is raised.",
    check: (trial) => allOf(...workers(trial).map((pod) => raisesOneLimit(trial, pod))),
  }],
  hints: [
    'One limit only slows a container down. "kubectl describe pods" shows the last state, and so which one killed it.',
    "Read the command again: how many processes take memory, and how much does each take?",
    '"kubectl set resources deployment worker --limits=..." changes one limit and leaves the other.',
  ],
};
