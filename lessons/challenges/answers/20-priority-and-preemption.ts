import { testChallenge } from "../testing.ts";

const newcomer = (priorityClass: string): string =>
  `sed 's/NAME/mine/; s/CLASS/${priorityClass}/' newcomer.yaml | kubectl apply -f -`;
const CRITICAL = newcomer("system-cluster-critical");

testChallenge(20, {
  right: {
    "a built-in class": CRITICAL,
    "a class that never preempts": `
      kubectl create priorityclass polite --value=101 --preemption-policy=Never
      ${newcomer("polite")}`,
  },
  wrong: {
    "an equal priority": { script: newcomer("medium"), fails: "a pod of yours" },
    "a pod that needs no room": { script: "kubectl run tiny --image=nginx", fails: "still waiting" },
    "coming too late": { script: `sleep 30; ${CRITICAL}`, fails: "nor preempted" },
    "deleting first": { script: `kubectl delete pod first; ${newcomer("medium")}`, fails: "neither deleted" },
  },
});
