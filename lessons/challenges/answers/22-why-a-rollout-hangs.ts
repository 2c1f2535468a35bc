import { testChallenge } from "../testing.ts";

const RAISE = "kubectl set resources deployment/web --requests=cpu=600m";
const strategy = (fields: string): string =>
  `kubectl patch deployment web -p '{spec: {strategy: {${fields}}}}'`;

testChallenge(22, {
  right: {
    "rolling out two replicas, then adding the third": `
      kubectl scale deployment web --replicas=2
      ${RAISE}
      kubectl scale deployment web --replicas=3`,
    "freeing the rollout once it hangs": `${RAISE}; sleep 700; ${
      strategy("rollingUpdate: {maxUnavailable: 34%}")
    }`,
  },
  wrong: {
    "adding a node": {
      script: `echo '{apiVersion: v1, kind: Node, metadata: {name: node-2}}' | kubectl apply -f -; ${RAISE}`,
      fails: "No node",
    },
    "leaving it to hang": { script: RAISE, fails: "rolled out" },
    "Recreate": {
      script: `${strategy("type: Recreate, rollingUpdate: null")}; ${RAISE}`,
      fails: "every moment",
    },
    "letting two go": {
      script: `${strategy("rollingUpdate: {maxUnavailable: 2}")}; ${RAISE}`,
      fails: "every moment",
    },
    "staying at two replicas": {
      script: `kubectl scale deployment web --replicas=2; ${RAISE}`,
      fails: "three pods",
    },
  },
});
