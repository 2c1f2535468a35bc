import { testChallenge } from "../testing.ts";

const strategy = (fields: string): string =>
  `kubectl patch deployment web -p '{spec: {strategy: {${fields}}}}'`;

testChallenge(23, {
  right: { "keeping the surge, and sparing one pod": strategy("rollingUpdate: {maxUnavailable: 1}") },
  wrong: {
    "Recreate": { script: strategy("type: Recreate, rollingUpdate: null"), fails: "next rollout" },
    "pausing it": { script: "kubectl rollout pause deployment/web", fails: "next rollout" },
    "asking for less": { script: "sed 's/1200m/600m/' shop.yaml | kubectl apply -f -", fails: "1200m" },
    "two replicas": { script: "kubectl scale deployment web --replicas=2", fails: "three replicas" },
  },
});
