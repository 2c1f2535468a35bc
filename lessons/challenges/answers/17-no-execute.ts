import { testChallenge } from "../testing.ts";

const tolerate = (fields: string): string =>
  `kubectl patch deployment quick -p '{spec: {template: {spec: {tolerations: [{operator: Exists, effect: NoExecute, ${fields}}]}}}}'`;
const UNREACHABLE = "key: node.kubernetes.io/unreachable";

testChallenge(17, {
  right: { "tolerating every NoExecute taint for no time": tolerate("tolerationSeconds: 0") },
  wrong: {
    "one second too many": { script: tolerate(`${UNREACHABLE}, tolerationSeconds: 31`), fails: "80 seconds" },
    "shortening the other toleration": {
      script: tolerate("key: node.kubernetes.io/not-ready, tolerationSeconds: 30"),
      fails: "80 seconds",
    },
    "keeping spare replicas": {
      script: "kubectl scale deployment quick --replicas=6",
      fails: "three replicas",
    },
  },
});
