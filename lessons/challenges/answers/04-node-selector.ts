import { testChallenge } from "../testing.ts";

testChallenge(4, {
  right: { "draining the node": "kubectl drain kube-node3 --ignore-daemonsets" },
  wrong: {
    "putting the label back": {
      script: "kubectl label node kube-node3 gpu=highend",
      fails: "labels are left",
    },
    "scaling down and up again": {
      script: "kubectl scale rs render --replicas=0; kubectl scale rs render --replicas=4",
      fails: "ReplicaSet is left",
    },
  },
});
