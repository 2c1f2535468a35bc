import { testChallenge } from "../testing.ts";

testChallenge(2, {
  right: {
    "a larger request, under another name": `
      kubectl delete -f batch.yaml
      sed 's/batch/crunch/g; s/limits: { cpu: 1500m }/limits: { cpu: 1.5 }, requests: { cpu: 900m }/' batch.yaml | kubectl apply -f -`,
  },
  wrong: {
    "lowering the limit": {
      script: "sed s/1500m/500m/ batch.yaml | kubectl apply -f -",
      fails: "limit of 1500m",
    },
    "dropping a replica": { script: "kubectl scale deployment batch --replicas=3", fails: "Four replicas" },
  },
});
