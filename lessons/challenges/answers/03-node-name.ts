import { testChallenge } from "../testing.ts";

const podWith = (spec: object): string =>
  `kubectl run mine --image=nginx --overrides='${JSON.stringify({ spec })}'`;

testChallenge(3, {
  right: {
    "a Deployment that selects a label of one's own": `
      kubectl label node kube-node1 chosen=yes
      kubectl create deployment mine --image=nginx
      kubectl patch deployment mine -p '{"spec":{"template":{"spec":{"nodeSelector":{"chosen":"yes"}}}}}'`,
  },
  wrong: {
    "naming the node": { script: podWith({ nodeName: "kube-node1" }), fails: "waits while" },
    "closing the other nodes": {
      script: `kubectl cordon kube-node2 kube-node3; ${podWith({})}`,
      fails: "waits while",
    },
    "a pod that fits nowhere": {
      script: podWith({ nodeSelector: { no: "such" } }),
      fails: "once that node is opened",
    },
  },
});
