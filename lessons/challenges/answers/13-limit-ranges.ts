import { testChallenge } from "../testing.ts";

testChallenge(13, {
  right: {
    "a limit equal to the request": `kubectl set resources deployment web --limits=memory=8Mi`,
  },
  wrong: {
    "a limit that is still too high": {
      script: `kubectl set resources deployment web --limits=memory=81Mi`,
      fails: "is Running",
    },
    "raising the request": {
      script: `kubectl set resources deployment web --requests=memory=10Mi`,
      fails: "8Mi",
    },
    "deleting the LimitRange": {
      script: `kubectl delete -f limits.yaml`,
      fails: "LimitRange",
    },
    "loosening it": {
      script: `sed 's/memory: 10 }/memory: 20 }/' limits.yaml | kubectl apply -f -`,
      fails: "LimitRange",
    },
    "deleting it for a moment": {
      script: `
        kubectl delete -f limits.yaml
        sleep 60
        kubectl apply -f limits.yaml`,
      fails: "a new one runs",
    },
    "a pod made by hand": {
      script: `kubectl run web --image=nginx --labels=app=web`,
      fails: "a new one runs",
    },
  },
});
