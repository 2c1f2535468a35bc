import { testChallenge } from "../testing.ts";

const quota = (pods: number): string => `kubectl patch quota tight -p '{"spec":{"hard":{"pods":"${pods}"}}}'`;

testChallenge(14, {
  right: {
    "Recreate":
      `kubectl patch deployment shop -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'`,
    "a percentage that may be unavailable, with the surge left on":
      `kubectl patch deployment shop -p '{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":"50%"}}}}'`,
  },
  wrong: {
    "deleting the quota": {
      script: `kubectl delete quota tight`,
      fails: "quota",
    },
    "raising it": {
      script: quota(4),
      fails: "quota",
    },
    "raising it for a while": {
      script: `
        ${quota(4)}
        sleep 1200
        ${quota(3)}`,
      fails: "next rollout",
    },
    "two replicas": {
      script: `kubectl scale deployment shop --replicas=2`,
      fails: "three replicas",
    },
    "scaling to zero and back": {
      script: `
        kubectl scale deployment shop --replicas=0
        kubectl scale deployment shop --replicas=3`,
      fails: "next rollout",
    },
    "undoing the rollout": {
      script: `kubectl rollout undo deployment shop`,
      fails: "shop:2",
    },
    "deleting the shop": {
      script: `kubectl delete deployment shop`,
      fails: "three replicas",
    },
  },
});
