import { testChallenge } from "../testing.ts";

const run = (name: string, spec: object): string =>
  `kubectl run ${name} --image=nginx --overrides='${JSON.stringify({ spec })}'`;
const near = (labels: object, topologyKey = "kubernetes.io/hostname"): object => (
  { labelSelector: { matchLabels: labels }, topologyKey }
);
const prefers = (podAffinityTerm: object): object => ({
  affinity: {
    podAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm }] },
  },
});
const REQUIRES = {
  affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [near({ tier: "cache" })] } },
};

testChallenge(7, {
  right: {
    "the least weight and another label, after a failed attempt": `
      ${run("first", REQUIRES)}
      ${run("second", prefers(near({ app: "cache" })))}`,
    "a Deployment": `
      kubectl create deployment pal --image=nginx
      kubectl patch deployment pal -p '${
      JSON.stringify({ spec: { template: { spec: prefers(near({ tier: "cache" })) } } })
    }'`,
  },
  wrong: {
    "naming a cache's node": {
      script: run("pal", { nodeName: "kube-node2" }),
      fails: "whichever worker",
    },
    "following the web servers": {
      script: run("pal", prefers(near({ tier: "frontend" }))),
      fails: "whichever worker",
    },
    "a topology key that no node has": {
      script: run("pal", prefers(near({ tier: "cache" }, "rack"))),
      fails: "whichever worker",
    },
    "one pod that requires a cache and one that ignores it": {
      script: `
        ${run("needy", REQUIRES)}
        ${run("plain", {})}`,
      fails: "no cache",
    },
  },
});
