/** Do ServiceAccount and Pod Security admission, and the validation of security contexts, answer as the real ones do? */
import { attempt } from "../../../lib/api/errors.ts";
import { isKind } from "../../../lib/api/metadata.ts";
import { kindOf } from "../../../lib/api/schema/kinds.ts";
import type { KubeObject } from "../../../lib/api/types.ts";
import { request } from "../../../lib/apiserver/request.ts";
import { createWorld } from "../../../lib/cluster/bootstrap.ts";
import { pathOf } from "../api.ts";
import type { ControlPlane } from "../control_plane.ts";
import { sleep } from "../harness/waiting.ts";
import { bothSides, type Suite } from "../suite.ts";
import { type SecurityCase, securityCases, type Write, writesOf } from "./security/cases.ts";

/** All that came back from each write, a line each. */
type Answer = string[][];

const NAMESPACE = "team";
/** Admission reads namespaces and pods from caches, and nothing tells when those have caught up. */
const CACHE_LAG_MS = 300;
/** The first of these that a case shows names it in the tally. */
const OUTCOMES = [
  ["service account", "no account"],
  ["existing pods", "relabelled"],
  ["violates", "refused"],
  ["would violate", "warned"],
  ["is invalid", "invalid"],
];

let serial = 0;

export const securitySuite: Suite<SecurityCase, Answer> = {
  name: "security",
  plane: {
    kubelet: false,
    serviceAccounts: true,
    controllerFlags: ["--controllers=serviceaccount-controller"],
  },
  cases: securityCases,
  counts: { live: 60, recorded: 20 },
  concurrency: 16,
  ask,
  compare,
  outcome: (_, answer) =>
    OUTCOMES.find(([text]) => answer.flat().some((line) => line.includes(text)))?.[1] ?? "admitted",
  script: (item) => writesOf(item, NAMESPACE).map(commandFor).join("\n"),
};

function linesOf(warnings: string[], outcome: string | KubeObject): string[] {
  const secrets = typeof outcome !== "string" && isKind(outcome, "Pod") ? outcome.spec.imagePullSecrets : [];
  return [
    ...warnings.map((text) => `Warning: ${text}`),
    ...typeof outcome === "string" ? [outcome] : [],
    ...(secrets ?? []).map(({ name }) => `pulls with ${name}`),
  ];
}

async function ask({ api }: ControlPlane, item: SecurityCase): Promise<Answer> {
  const namespace = `${NAMESPACE}${serial++}`;
  const answer: Answer = [];
  for (const { object, patch } of writesOf(item, namespace)) {
    const path = pathOf(object.kind, namespace, object.metadata.name);
    const isRelabelling = patch && object.kind === "Namespace";
    if (isRelabelling) await sleep(CACHE_LAG_MS);
    const { status, body, warnings } = await (patch
      ? api.request("PATCH", path, patch, "application/strategic-merge-patch+json")
      : api.create(object));
    const lines = linesOf(warnings, status < 300 ? body as KubeObject : (body as Error).message);
    answer.push(lines.map((line) =>
      line.replaceAll(namespace, NAMESPACE)
    ));
    if (isRelabelling) await sleep(CACHE_LAG_MS);
  }
  return answer;
}

function compare(item: SecurityCase, answer: Answer): string[] {
  // It never settles, so no workload makes pods. Nor does one on the real side.
  const world = createWorld({ nodes: "none" });
  return writesOf(item, NAMESPACE).flatMap(({ object, patch }, index) => {
    const warnings = new Set<string>();
    const common = {
      resource: kindOf(object),
      namespace: NAMESPACE,
      options: { warn: (text: string) => void warnings.add(text) },
    };
    let stored = object;
    const refusal = attempt(() =>
      stored = patch
        ? request(world, { ...common, verb: "patch", name: object.metadata.name, body: patch })
        : request(world, { ...common, verb: "create", body: object })
    );
    const [real, ours] = [answer[index], linesOf([...warnings], refusal?.message ?? stored)].map(comparable);
    return real === ours
      ? []
      : [bothSides(`${patch ? "patch" : "create"} ${object.metadata.name}`, real, ours)];
  });
}

/** Kubernetes checks annotations in no fixed order, so the causes of a refusal that names several are sorted. */
function comparable(lines: string[]): string {
  const sorted = (line: string): string =>
    line.split(/is invalid: \[|, (?=metadata\.|spec[.:]|template\.)|\]$/).sort().join(", ");
  return lines.map((line) =>
    /is invalid: .*annotations[.[].*annotations[.[]/.test(line) ? sorted(line) : line
  ).join("\n    ");
}

function commandFor({ object, patch }: Write): string {
  if (!patch) return `echo '${JSON.stringify(object)}' | kubectl create -f -`;
  return `kubectl -n ${NAMESPACE} patch ${object.kind} ${object.metadata.name} -p '${JSON.stringify(patch)}'`;
}
