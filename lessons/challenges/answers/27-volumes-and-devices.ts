import { testChallenge } from "../testing.ts";

const RELEASE = "kubectl set image deployment/wiki wiki=wiki:2";
const release = (spec: string): string => `kubectl patch deployment wiki -p '{spec: {${spec}}}'; ${RELEASE}`;
const template = (spec: string): string => release(`template: {spec: {${spec}}}`);

testChallenge(27, {
  right: {
    "a rolling update with no surge": release("strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}"),
    "following the old pod": template(
      `affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
      [{labelSelector: {matchLabels: {app: wiki}}, topologyKey: kubernetes.io/hostname}]}}`,
    ),
  },
  wrong: {
    "cordoning the other node": { script: `kubectl cordon node-1; ${RELEASE}`, fails: "Later rollouts" },
    "scaling to zero and back": {
      script: `${release("replicas: 0")}; kubectl scale deployment wiki --replicas=1`,
      fails: "Later rollouts",
    },
    "holding it to one node": {
      script: template("nodeSelector: {kubernetes.io/hostname: node-2}"),
      fails: "either node",
    },
    "dropping the disk": {
      script: template("volumes: [{name: data, persistentVolumeClaim: null, emptyDir: {}}]"),
      fails: "mounts",
    },
  },
});
