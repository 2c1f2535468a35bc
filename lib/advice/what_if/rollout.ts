/** What if every workload is rolled out anew, all at once, as an upgrade of a chart does it? */
import { isRollable, restartRollout, type Rollable, rolloutStatus } from "../../client/rollouts.ts";
import { connect } from "../../cluster/connect.ts";
import { whyItStays } from "../settling/rollouts.ts";
import { isBlueGreen, standsFor } from "../stand_ins.ts";
import { named } from "../survey.ts";
import { type SecondSet, startSecondSet } from "./blue_green.ts";
import { accountOf, type Trial, waitFor } from "./trial.ts";

export function rollEverything(trial: Trial): void {
  const { world } = trial;
  const rolling: Rollable[] = [];
  const secondSets: SecondSet[] = [];
  for (const workload of trial.baseline.workloads) {
    const { object } = workload;
    if (isBlueGreen(object)) {
      secondSets.push(startSecondSet(trial, workload));
      continue;
    }
    if (standsFor(object) && (!isRollable(object) || whyItStays(object))) {
      trial.warnings.push({
        ...named(object),
        message: "it was not rolled out, since only its operator knows how",
      });
      continue;
    }
    if (!isRollable(object)) continue;
    const excuse = whyItStays(object);
    if (excuse) trial.warnings.push({ ...named(object), message: `it was not rolled out, since ${excuse}` });
    else {
      accountOf(trial, workload);
      restartRollout(connect(world), object);
      rolling.push(object);
    }
  }
  if (secondSets.length > 0) waitFor(trial, () => secondSets.every(({ isReady }) => isReady()));
  for (const { finish } of secondSets) finish();
  // A rollout that is done stays done, so each is dropped from the end and never asked again.
  waitFor(trial, () => {
    while (rolling.length > 0 && rolloutStatus(connect(world), rolling.at(-1)!).done) rolling.pop();
    return rolling.length === 0;
  });
  for (const object of rolling) {
    const { done, message } = rolloutStatus(connect(world), object);
    if (done) continue;
    const stuck = `its rollout is stuck: ${message.trim()}`;
    trial.stuck.push({ type: "rollout", ...named(object), pods: [], message: stuck });
  }
}
