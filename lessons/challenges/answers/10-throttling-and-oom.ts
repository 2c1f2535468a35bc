import { testChallenge } from "../testing.ts";

testChallenge(10, {
  right: {
    "another limit, with a request to match":
      `kubectl set resources deployment worker --limits=memory=1Gi --requests=memory=400Mi`,
    "a Deployment of another name": `
      kubectl delete -f worker.yaml
      sed 's/worker/helper/; s/200Mi/512Mi/' worker.yaml | kubectl apply -f -`,
  },
  wrong: {
    "raising the CPU limit": {
      script: `kubectl set resources deployment worker --limits=cpu=2`,
      fails: "an hour",
    },
    "room for only one process": {
      script: `kubectl set resources deployment worker --limits=memory=250Mi`,
      fails: "an hour",
    },
    "raising both": {
      script: `kubectl set resources deployment worker --limits=cpu=2,memory=1Gi`,
      fails: "only one",
    },
    "removing the memory limit": {
      script: `sed 's/, memory: 200Mi//' worker.yaml | kubectl apply -f -`,
      fails: "keeps both",
    },
    "a smaller command": {
      script: `sed 's/150M/50M/' worker.yaml | kubectl apply -f -`,
      fails: "command unchanged",
    },
    "scaling to zero": {
      script: `kubectl scale deployment worker --replicas=0`,
      fails: "an hour",
    },
  },
});
