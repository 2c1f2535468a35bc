import { testChallenge } from "../testing.ts";

const patch = (spec: object): string => `kubectl patch hpa web -p '${JSON.stringify({ spec })}'`;
const down = (stabilizationWindowSeconds: number, ...policies: [string, number, number][]): string =>
  patch({
    behavior: {
      scaleDown: {
        stabilizationWindowSeconds,
        policies: policies.map(([type, value, periodSeconds]) => ({ type, value, periodSeconds })),
      },
    },
  });

testChallenge(16, {
  right: {
    "the longest window, and one pod each half minute": down(120, ["Pods", 1, 30]),
    "no window, and a percentage": down(0, ["Percent", 20, 60]),
  },
  wrong: {
    "leaving the window": {
      script: down(300, ["Pods", 2, 60]),
      fails: "within two minutes",
    },
    "two pods at every sync": {
      script: down(60, ["Pods", 2, 15]),
      fails: "any minute",
    },
    "keeping the default policy beside the new one": {
      script: down(60, ["Pods", 2, 60], ["Percent", 100, 15]),
      fails: "any minute",
    },
    "a minimum of eight": {
      script: `
        ${down(60, ["Percent", 100, 15])}
        ${patch({ minReplicas: 8 })}`,
      fails: "down to one",
    },
    "a maximum of three": {
      script: `
        ${down(60, ["Percent", 100, 15])}
        ${patch({ maxReplicas: 3 })}`,
      fails: "ten pods",
    },
    "scaling by hand": {
      script: `
        kubectl delete hpa web
        kubectl scale deployment web --replicas=1`,
      fails: "within two minutes",
    },
  },
});
