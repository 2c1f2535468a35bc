import type { Goal } from "../../lib/lesson/challenge.ts";
import type { PodSpec } from "../../lib/api/types.ts";
import { allOf, podsOf, sameNodes, untouched } from "./checks.ts";
import {
  nodeNames,
  recoverNodes,
  rollsOut,
  rollsOutAgain,
  runsImage,
  runsPods,
  withDeployment,
} from "./deployments.ts";

const ATTACHES = "volumes.kubernetes.io/controller-managed-attach-detach";

function mountsPages({ volumes = [], containers }: PodSpec): boolean {
  const volume = volumes.find(({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName === "pages");
  return containers.some(({ volumeMounts = [] }) => volumeMounts.some(({ name }) => name === volume?.name));
}

export const goal: Goal = {
  parts: [{
    says: "wiki has rolled out its one replica on wiki:2.",
    check: (trial) => runsPods(trial, { name: "wiki", count: 1 }, (pod) => runsImage(pod, "wiki:2")),
  }, {
    says: "Later rollouts finish by themselves, with both nodes open.",
    check(trial) {
      // A new pod must not join the old one by luck.
      trial.world.hooks.partsSharers = true;
      trial.run("kubectl uncordon node-1 node-2");
      return allOf(rollsOutAgain(trial, "wiki"), rollsOutAgain(trial, "wiki"));
    },
  }],
  rules: [{
    says: "wiki can run on either node.",
    check: (trial) =>
      withDeployment(trial, "wiki", () =>
        allOf(
          ...nodeNames(trial).map((node) => {
            const move = trial.fork();
            recoverNodes(move);
            move.run(`kubectl scale deployment wiki --replicas=0; kubectl cordon node-1 node-2`);
            move.wait(120);
            move.run(`kubectl uncordon ${node}; kubectl scale deployment wiki --replicas=1`);
            const started = rollsOut(move, "wiki") === true &&
              podsOf(move.now, { app: "wiki" })[0]?.spec.nodeName === node;
            return started || `It does not start on ${node}.`;
          }),
        )),
  }, {
    says: "wiki mounts the claim pages.",
    check: (trial) => withDeployment(trial, "wiki", ({ spec }) => mountsPages(spec.template.spec)),
  }, {
    says: "The volume, the nodes and their annotation are left as they are.",
    check: (trial) =>
      allOf(
        untouched(trial, { kind: "PersistentVolume" }),
        sameNodes(trial),
        untouched(trial, { kind: "Node" }, ({ metadata }) => metadata.annotations?.[ATTACHES]),
      ),
  }],
  hints: [
    "The new pod waits for the disk, and the old pod waits for the new one. Either wait can be ended.",
    "The disk serves one node at a time. So the two pods must share a node, or never exist together.",
    "The Deployment's strategy decides whether the old pod goes first. A cordon helps only until someone lifts it.",
  ],
};
