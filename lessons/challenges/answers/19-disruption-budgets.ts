import { testChallenge } from "../testing.ts";

const DRAIN = "kubectl drain kube-node1 --ignore-daemonsets";

testChallenge(19, {
  right: {
    "a rolling restart off the cordoned node":
      "kubectl cordon kube-node1; kubectl rollout restart deployment/db",
  },
  wrong: {
    "going round the budget": { script: `${DRAIN} --disable-eviction`, fails: "every moment" },
    "scaling to zero and back": {
      script: `kubectl scale deployment db --replicas=0; ${DRAIN}; kubectl scale deployment db --replicas=1`,
      fails: "every moment",
    },
    "deleting the budget and making it again": {
      script: `kubectl delete pdb db; ${DRAIN}; kubectl create pdb db --selector=app=db --min-available=1`,
      fails: "budget",
    },
  },
});
