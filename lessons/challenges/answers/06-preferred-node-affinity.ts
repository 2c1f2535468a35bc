import { testChallenge } from "../testing.ts";

/** Each wish is a weight, a label's key and its value. */
function podWishing(...wishes: [number, string, string][]): string {
  const preferredDuringSchedulingIgnoredDuringExecution = wishes.map(([weight, key, value]) => ({
    weight,
    preference: { matchExpressions: [{ key, operator: "In", values: [value] }] },
  }));
  const spec = { affinity: { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution } } };
  return `kubectl label node node-2 disk=ssd; kubectl run mine --image=nginx --overrides='${
    JSON.stringify({ spec })
  }'`;
}

const HOST = "kubernetes.io/hostname";

testChallenge(6, {
  right: { "the smallest weights": podWishing([4, "disk", "ssd"], [1, "cpu", "fast"]) },
  wrong: {
    "wishing only for the SSD": { script: podWishing([80, "disk", "ssd"]), fails: "four times" },
    "wishing for the nodes by name": {
      script: podWishing([80, HOST, "node-2"], [20, HOST, "node-1"]),
      fails: "four times",
    },
  },
});
