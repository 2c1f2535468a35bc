import { testChallenge } from "../testing.ts";

const REPIN = `kubectl patch replicaset pinned -p '{"spec":{"template":{"spec":{"nodeName":"kube-node2"}}}}'`;

testChallenge(18, {
  right: {
    "naming another node": `${REPIN}; kubectl delete pods -l app=pinned`,
    "a Deployment in its place": `
      kubectl delete replicaset pinned
      kubectl create deployment pinned --image=nginx --replicas=2`,
  },
  wrong: {
    "changing only the template": { script: REPIN, fails: "empty" },
    "scaling to zero": { script: "kubectl scale replicaset pinned --replicas=0", fails: "Two pods" },
    "bare pods in its place": {
      script: `
        kubectl delete replicaset pinned
        for name in a b; do kubectl run $name --image=nginx --labels=app=pinned; done`,
      fails: "replacements",
    },
    "deleting the node": { script: "kubectl delete node kube-node1", fails: "No node" },
  },
});
