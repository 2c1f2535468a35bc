import { testChallenge } from "../testing.ts";

testChallenge(5, {
  right: {
    "deleting the large pod": "kubectl delete pod hog",
    "labelling the other node": "kubectl label node node-2 nfs=true",
  },
  wrong: {
    "requesting less": {
      script: `
        kubectl delete pod files
        sed 's/cpu: 0.5, memory: 512Mi/cpu: 0.1, memory: 64Mi/' files.yaml | kubectl apply -f -`,
      fails: "manifest is unchanged",
    },
  },
});
