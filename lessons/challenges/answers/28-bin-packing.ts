import { testChallenge } from "../testing.ts";

const recreate = (spec: string): string =>
  `kubectl patch deployment web -p '{spec: {strategy: {type: Recreate, rollingUpdate: null}, template: {spec: {${spec}}}}}'`;

testChallenge(28, {
  right: { "recreating the pods under the other profile": recreate("schedulerName: packer") },
  wrong: {
    "a scheduler that does not exist": { script: recreate("schedulerName: packing"), fails: "six pods" },
    "scaling down": { script: "kubectl scale deployment web --replicas=2", fails: "six pods" },
    "draining a node": { script: "kubectl drain node-3", fails: "left as they are" },
    "selecting two nodes": {
      script: `
        kubectl label node node-1 node-2 keep=true
        ${recreate('nodeSelector: {keep: "true"}')}`,
      fails: "node selector",
    },
  },
});
