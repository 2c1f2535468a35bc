/** Ideas for a pod whose ServiceAccount is missing. */
import type { Advisor } from "./advisor.ts";

export const serviceAccounts: Advisor = {
  ideas({ pod: { metadata: { namespace }, spec: { serviceAccountName: name = "" } } }, rules) {
    if (!rules.some(({ id }) => id === "serviceAccount.missing")) return [];
    return [[{
      type: "create",
      summary: `Create the ServiceAccount ${name}`,
      objects: [{ apiVersion: "v1", kind: "ServiceAccount", metadata: { name, namespace } }],
      words: ["create", "serviceaccount", name],
    }]];
  },
};
