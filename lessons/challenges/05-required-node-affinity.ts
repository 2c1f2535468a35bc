import { isReady } from "../../lib/api/pods.ts";
import { equal } from "../../lib/base/records.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import { whereIs } from "./checks.ts";
import { unscheduled } from "./retries.ts";

export const goal: Goal = {
  parts: [{
    says: "files is Running.",
    check({ now, wait }) {
      wait(60);
      const files = now.get("Pod", "default", "files");
      return files ? isReady(files) || whereIs(files) : "There is no pod named files.";
    },
  }],
  rules: [{
    says: "Its manifest is unchanged, though you may create the pod again from it.",
    check(trial) {
      const [original, files] = [trial.start, trial.now].map((objects) =>
        objects.get("Pod", "default", "files")
      );
      return !files || equal(unscheduled(trial, files).spec, original?.spec) ||
        "The pod's spec is not the one that it started with.";
    },
  }],
  hints: [
    '"podlab why pod/files" gives each node\'s objection. Removing either one is enough.',
    "node-1 matches but has no room, and node-2 has room but does not match.",
  ],
};
