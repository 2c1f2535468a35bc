import { testChallenge } from "../testing.ts";

const allow = (pods: number): string => `kubectl patch quota team -p '{"spec":{"hard":{"pods":"${pods}"}}}'`;

testChallenge(24, {
  right: {
    "Recreate":
      `kubectl patch deployment web -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'`,
    "scaling to zero and back":
      "kubectl scale deployment web --replicas=0; kubectl scale deployment web --replicas=1",
  },
  wrong: {
    "undoing the rollout": { script: "kubectl rollout undo deployment/web", fails: "nginx:1.29" },
    "staying at zero": { script: "kubectl scale deployment web --replicas=0", fails: "one replica" },
    "deleting the quota": { script: "kubectl delete quota team", fails: "quota" },
    "raising the quota for a while": { script: `${allow(2)}; sleep 120; ${allow(1)}`, fails: "quota" },
  },
});
