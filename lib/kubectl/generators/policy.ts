/** `kubectl create namespace`, `serviceaccount`, `quota`, `priorityclass` and `poddisruptionbudget` */
import { parseSelector } from "../../api/matching/selector_syntax.ts";
import { flag, UsageError } from "../framework/command.ts";
import { readAmount } from "../shared/values.ts";
import { commaList, type Draft, type Generator, intOrString, unlessEmpty } from "./generator.ts";

export const namespace: Generator = {
  name: "namespace",
  aliases: ["ns"],
  summary: "Create a Namespace",
  usage: "NAME",
  draft: () => ({ apiVersion: "v1", kind: "Namespace", spec: {}, status: {} }),
};

export const serviceAccount: Generator = {
  name: "serviceaccount",
  aliases: ["sa"],
  summary: "Create a ServiceAccount",
  usage: "NAME",
  failure: () => "failed to create serviceaccount:",
  draft: () => ({ apiVersion: "v1", kind: "ServiceAccount" }),
};

export const quota: Generator = {
  name: "quota",
  aliases: ["resourcequota"],
  summary: "Create a ResourceQuota",
  usage: "NAME --hard=RESOURCE=AMOUNT,...",
  flags: [
    flag.string("hard", "the limits, as in pods=10,requests.cpu=2"),
    flag.string("scopes", "which pods count, as in BestEffort"),
  ],
  failure: () => "failed to create quota:",
  draft(call): Draft {
    const limits = unlessEmpty(commaList(call, "hard").map((pair) => readAmount(pair, pair.split("=")[0])));
    const spec = {
      hard: limits && Object.fromEntries(limits),
      scopes: unlessEmpty(commaList(call, "scopes")),
    };
    return { apiVersion: "v1", kind: "ResourceQuota", spec, status: {} };
  },
};

export const priorityClass: Generator = {
  name: "priorityclass",
  aliases: ["pc"],
  summary: "Create a PriorityClass",
  usage: "NAME --value=PRIORITY",
  flags: [
    flag.string("value", "the priority"),
    flag.string("description", "when to use the class"),
    flag.string("preemption-policy", "PreemptLowerPriority (the default) or Never"),
    flag.boolean("global-default", "give it to pods that name no class"),
  ],
  failure: () => "failed to create priorityclass:",
  draft: ({ flags }) => ({
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    value: flags.integer("value") ?? 0,
    globalDefault: flags.boolean("global-default") || undefined,
    description: flags.string("description") || undefined,
    preemptionPolicy: flags.string("preemption-policy") ?? "PreemptLowerPriority",
  }),
};

export const disruptionBudget: Generator = {
  name: "poddisruptionbudget",
  aliases: ["pdb"],
  summary: "Create a PodDisruptionBudget",
  usage: "NAME --selector=SELECTOR (--min-available=N | --max-unavailable=N)",
  flags: [
    flag.string("selector", "the pods that it guards"),
    flag.string("min-available", "the count or percentage that must stay up"),
    flag.string("max-unavailable", "the count or percentage that may be down"),
  ],
  failure: () => "failed to create poddisruptionbudgets:",
  draft({ flags }): Draft {
    const [selector, least, most] = ["selector", "min-available", "max-unavailable"].map(flags.string);
    if (!selector) throw new UsageError("a selector must be specified");
    if (!least && !most) throw new UsageError("one of min-available or max-unavailable must be specified");
    if (least && most) throw new UsageError("min-available and max-unavailable cannot be both specified");
    const bound = (least || most)!;
    if (!/^\d+%?$/.test(bound)) {
      throw new UsageError(`invalid format specified for ${least ? "min-available" : "max-unavailable"}`);
    }
    const { matchLabels = {}, matchExpressions = [] } = parseSelector(selector);
    return {
      apiVersion: "policy/v1",
      kind: "PodDisruptionBudget",
      spec: {
        [least ? "minAvailable" : "maxUnavailable"]: intOrString(bound),
        selector: {
          matchLabels: Object.keys(matchLabels).length > 0 ? matchLabels : undefined,
          matchExpressions: unlessEmpty(matchExpressions),
        },
      },
      status: { disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 0, expectedPods: 0 },
    };
  },
};
