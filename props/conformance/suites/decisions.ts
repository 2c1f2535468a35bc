/** Scheduling decisions: the feasible nodes, every plugin's score, the chosen node and the whole message. */
import type { Suite } from "../suite.ts";
import type { Answer } from "./decisions/answer.ts";
import { type Case, cases } from "./decisions/cases.ts";
import { compareWithPodlab } from "./decisions/compare.ts";
import { askKubernetes } from "./decisions/real.ts";
import { scriptOf } from "./decisions/script.ts";

export const decisionsSuite: Suite<Case, Answer> = {
  name: "decisions",
  plane: {
    schedulerScores: true,
    kubelet: false,
    nodeLifecycle: false,
    controllerFlags: [
      "--controllers=persistentvolume-binder-controller,serviceaccount-controller",
      "--pvclaimbinder-sync-period=1s",
    ],
  },
  cases,
  counts: { live: 250, recorded: 120 },
  ask: askKubernetes,
  compare: compareWithPodlab,
  outcome: (_, { outcome }) => outcome,
  script: scriptOf,
};
