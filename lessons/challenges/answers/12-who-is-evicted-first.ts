import { testChallenge } from "../testing.ts";

const run = (name: string, spec: object): string =>
  `kubectl run ${name} --image=nginx --overrides='${JSON.stringify({ spec })}'`;
const requesting = (memory: string): object => (
  { containers: [{ name: "app", image: "nginx", resources: { requests: { memory } } }] }
);

testChallenge(12, {
  right: {
    "a lower priority for best-effort": `
      kubectl create priorityclass spare --value=-1
      kubectl delete pod best-effort
      ${run("best-effort", { priorityClassName: "spare" })}`,
    "a default class and another name, after a rehearsal": `
      podlab load pod/best-effort --memory 200Mi
      podlab load pod/burstable --memory 1850Mi
      podlab load pod/guaranteed --memory 2000Mi
      sleep 30
      kubectl create priorityclass usual --value=5 --global-default
      ${run("second", requesting("500Mi"))}`,
  },
  wrong: {
    "a class that no pod names": {
      script: `kubectl create priorityclass high --value=1000`,
      fails: "survives",
    },
    "a higher priority for all three": {
      script: `
        kubectl create priorityclass high --value=1000 --global-default
        kubectl replace --force -f three.yaml`,
      fails: "survives",
    },
    "deleting a neighbour": {
      script: `kubectl delete pod best-effort`,
      fails: "All three",
    },
    "raising the request": {
      script: `
        kubectl delete pod burstable
        ${run("burstable", requesting("1900Mi"))}`,
      fails: "request and limit",
    },
    "lowering the kubelet's threshold": {
      script:
        `kubectl annotate node kube-node1 podlab/kubelet-config='evictionHard: {memory.available: 1Mi}'`,
      fails: "kubelet's settings",
    },
  },
});
