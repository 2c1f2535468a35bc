import { testChallenge } from "../testing.ts";

const patch = (spec: string): string =>
  `kubectl patch deployment web -p '{spec: {template: {spec: {${spec}}}}}'`;
const edit = (change: string): string => `sed '${change}' by-node.yaml | kubectl replace -f -`;

testChallenge(21, {
  right: {
    "a node selector for the workers": `
      kubectl label node kube-node1 kube-node2 kube-node3 role=worker
      ${patch("nodeSelector: {role: worker}")}`,
  },
  wrong: {
    "making it a preference": {
      script: edit("s/DoNotSchedule/ScheduleAnyway/"),
      fails: "spread by hostname",
    },
    "counting no pods": { script: edit("/labelSelector/d"), fails: "spread by hostname" },
    "using the control plane": {
      script: patch("tolerations: [{operator: Exists}]"),
      fails: "on the workers",
    },
    "hiding the control plane": {
      script: "kubectl label node kube-control1 kubernetes.io/hostname-",
      fails: "left as it is",
    },
    "scaling down": { script: "kubectl scale deployment web --replicas=3", fails: "six pods" },
  },
});
