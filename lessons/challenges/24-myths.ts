import type { Goal } from "../../lib/lesson/challenge.ts";
import { untouched } from "./checks.ts";
import { runsImage, runsPods } from "./deployments.ts";

export const goal: Goal = {
  parts: [{
    says: "web has rolled out its one replica on nginx:1.29.",
    check: (trial) => runsPods(trial, { name: "web", count: 1 }, (pod) => runsImage(pod, "nginx:1.29")),
  }],
  rules: [{
    says: "The quota is left as it is.",
    check: (trial) => untouched(trial, { kind: "ResourceQuota", name: "team" }),
  }],
  hints: [
    '"podlab why deployment/web" says what the new pod waits for, and what the old one waits for.',
    "The quota allows one pod, so the two can never exist together. Nothing here forbids a moment with none.",
    "The Deployment's strategy decides whether the old pod may go first.",
  ],
};
