import { testChallenge } from "../testing.ts";

const harden = (more: string): string =>
  `kubectl -n locked patch deployment web -p '{spec: {template: {spec: {containers: [{name: web, securityContext:
    {runAsNonRoot: true, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, ${more}}}]}}}}'`;
const label = (setting: string): string =>
  `kubectl label namespace locked pod-security.kubernetes.io/${setting} --overwrite`;

testChallenge(26, {
  right: { "all four settings on the container": harden("seccompProfile: {type: RuntimeDefault}") },
  wrong: {
    "three of the settings": { script: harden("runAsUser: 1000"), fails: "both of its pods" },
    "lowering the level for a while": {
      script: `${label("enforce=baseline")}; sleep 60; ${label("enforce=restricted")}`,
      fails: "enforces",
    },
    "an old version of the level": { script: label("enforce-version=v1.0"), fails: "enforces" },
    "another namespace": {
      script: "kubectl create serviceaccount web; kubectl apply -f web.yaml",
      fails: "both of its pods",
    },
  },
});
