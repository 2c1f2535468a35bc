import { testChallenge } from "../testing.ts";

const patch = (spec: object): string =>
  `kubectl patch replicaset backend -p '${JSON.stringify({ spec: { template: { spec } } })}'`;
const REPLACE = "kubectl delete pods -l tier=backend";

testChallenge(8, {
  right: {
    "a Deployment of another name that tolerates any value": `
      kubectl delete -f backend.yaml
      sed 's/ReplicaSet/Deployment/; s/name: backend/name: api/' backend.yaml | kubectl apply -f -
      kubectl patch deployment api -p '{"spec":{"template":{"spec":{"tolerations":[{"key":"env","operator":"Exists"}]}}}}'`,
  },
  wrong: {
    "removing the taint": {
      script: `kubectl taint node kube-node1 env-`,
      fails: "taints",
    },
    "removing the taint for a moment": {
      script: `
        kubectl taint node kube-node1 env-
        kubectl taint node kube-node1 env=production:NoSchedule`,
      fails: "a new one runs",
    },
    "deleting a cache": {
      script: `kubectl delete pod cache1`,
      fails: "still runs a cache",
    },
    "relabelling a cache": {
      script: `kubectl label pod cache1 tier-`,
      fails: "still runs a cache",
    },
    "dropping the anti-affinity": {
      script: `
        ${patch({ affinity: null })}
        ${REPLACE}`,
      fails: "refuses to share",
    },
    "naming the node": {
      script: `
        ${patch({ nodeName: "kube-node1" })}
        ${REPLACE}`,
      fails: "refuses to share",
    },
    "running on the control plane": {
      script: `
        ${patch({ tolerations: [{ key: "node-role.kubernetes.io/control-plane", operator: "Exists" }] })}
        ${REPLACE}`,
      fails: "on a worker",
    },
    "scaling to zero": {
      script: `kubectl scale replicaset backend --replicas=0`,
      fails: "on a worker",
    },
  },
});
