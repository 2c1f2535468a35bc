/** A pod that names its node fits no other. In a cluster such a pod never reaches the scheduler at all. */
import type { Failure, Plugin } from "../framework.ts";

export const nodeName = (): Plugin => ({
  filter({ pod: { spec: { nodeName: wanted } } }) {
    if (!wanted) return undefined;
    const elsewhere: Failure = {
      reason: "node(s) didn't match the requested node name",
      evictionMayHelp: false,
      explain: () => ({
        detail: `the pod names node ${wanted}`,
        facts: { type: "nodeName", wanted: [wanted] },
      }),
    };
    return (node) => node.name === wanted ? undefined : [elsewhere];
  },
  dependsOn: (spec) => spec.nodeName,
});
