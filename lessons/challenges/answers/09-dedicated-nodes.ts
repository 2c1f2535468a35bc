import { testChallenge } from "../testing.ts";

const replaceWeb = (spec: object): string =>
  `kubectl delete pod web; kubectl run web --image=nginx --overrides='${JSON.stringify({ spec })}'`;
const TOLERANT = replaceWeb({ tolerations: [{ operator: "Exists" }] });
const UNTAINT = "kubectl taint nodes --all node-role.kubernetes.io/control-plane-";

testChallenge(9, {
  right: {
    "a new web that tolerates everything, and a taint that only discourages": `
      ${TOLERANT}
      ${UNTAINT}
      kubectl taint node kube-control1 node-role.kubernetes.io/control-plane:PreferNoSchedule`,
  },
  wrong: {
    "only removing the taint": {
      script: UNTAINT,
      fails: "taint in place",
    },
    "only tolerating it": {
      script: TOLERANT,
      fails: "tolerates nothing",
    },
    "naming the node": {
      script: `
        ${replaceWeb({ nodeName: "kube-control1" })}
        ${UNTAINT}`,
      fails: "name a node",
    },
  },
});
