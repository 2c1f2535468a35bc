/** Scheduling decisions under a generated KubeSchedulerConfiguration, for which the real scheduler is started anew. */
import { DEFAULT_SCHEDULER } from "../../../lib/api/well_known.ts";
import { fc } from "../../../lib/dev_deps.ts";
import type { Profile } from "../../../lib/scheduler/config/format.ts";
import { readSchedulerConfig } from "../../../lib/scheduler/config/read.ts";
import { configurationOf, profileNamed } from "../../arbitraries/profiles.ts";
import type { Suite } from "../suite.ts";
import { decisionsSuite } from "./decisions.ts";
import type { Answer } from "./decisions/answer.ts";
import { type Case, cases } from "./decisions/cases.ts";
import { compareWithPodlab } from "./decisions/compare.ts";
import { askKubernetes } from "./decisions/real.ts";
import { scriptOf } from "./decisions/script.ts";

/** A configuration of up to three profiles, with the decisions that each is asked for. */
type Trial = { profile: Profile; decisions: Case[] }[];

const NAMES = [DEFAULT_SCHEDULER, "second", "third"];

const trials: fc.Arbitrary<Trial> = fc
  .noBias(
    fc.tuple(
      ...NAMES.map((name) =>
        fc.record({ profile: profileNamed(name), decisions: fc.array(cases, { maxLength: 4 }) })
      ),
    ),
  )
  .map((parts) => JSON.parse(JSON.stringify(parts.filter(({ decisions }) => decisions.length > 0))))
  .filter((parts) => parts.length > 0);

const configOf = (trial: Trial): object => configurationOf(trial.map(({ profile }) => profile));

function decisionsOf(trial: Trial): Case[] {
  return trial.flatMap(({ profile: { schedulerName }, decisions }) =>
    decisions.map((item) => ({
      ...item,
      probe: { ...item.probe, spec: { ...item.probe.spec, schedulerName } },
    }))
  );
}

export const profilesSuite: Suite<Trial, Answer[]> = {
  name: "profiles",
  plane: decisionsSuite.plane,
  cases: trials,
  counts: { live: 6, recorded: 5 },
  details: (all) => `${all.flatMap(decisionsOf).length} decisions under ${all.flat().length} profiles`,

  async ask(plane, trial) {
    await plane.useScheduler(configOf(trial));
    const answers: Answer[] = [];
    for (const item of decisionsOf(trial)) answers.push(await askKubernetes(plane, item));
    return answers;
  },

  compare(trial, answers) {
    const config = readSchedulerConfig(configOf(trial));
    return decisionsOf(trial).flatMap((item, i) =>
      compareWithPodlab(item, answers[i], config).map((difference) => `decision ${i + 1}: ${difference}`)
    );
  },

  outcome: (_, answers) =>
    answers.some(({ outcome }) => outcome === "placed") ? "placing" : "placing nothing",

  script: (trial) =>
    [
      "# Give this to kube-scheduler --config, or to podlab run --scheduler-config:",
      `# ${JSON.stringify(configOf(trial))}`,
      ...decisionsOf(trial).map((item, i) => `# Decision ${i + 1}, in an empty cluster\n${scriptOf(item)}`),
    ].join("\n"),
};
