/** The rows of the table in docs/design/performance.md. */
import { withCommas } from "../lib/base/text.ts";
import { toJson, toYaml } from "../lib/manifest/print.ts";
import { asList, fittingCluster, oversizedDeployments, oversizedPods, ZONE } from "./clusters.ts";
import { dumpedCluster } from "./dump.ts";

export interface Workload {
  /** Selects it on the command line. */
  id: string;
  title: string;
  text(): string;
  flags?: string[];
  /** How many pods the report must show with a node and without, so that a wrong answer gets no time. */
  placed: number;
  pending: number;
}

export function fitting(id: string, nodes: number, pods: number): Workload {
  const text = (): string => JSON.stringify(asList(fittingCluster(nodes, pods)));
  return {
    id,
    title: `${withCommas(nodes)} nodes, ${withCommas(pods)} pods`,
    text,
    placed: pods,
    pending: 0,
  };
}

function dumped(id: string, format: "YAML" | "JSON", flags: string[], question: string): Workload {
  const title = `a ${format} dump of 1,000 nodes and 30,000 pods, ${question}`;
  const text = (): string => (format === "YAML" ? toYaml : toJson)(asList(dumpedCluster(1000, 30_000)));
  return { id, title, text, flags, placed: 30_000, pending: 0 };
}

function unplaceable(id: string, what: string, generate: typeof oversizedPods): Workload {
  const text = (): string => JSON.stringify(asList(generate(1000, 5000)));
  return { id, title: `5,000 ${what} that fit none of 1,000 nodes`, text, placed: 0, pending: 5000 };
}

export const WORKLOADS: Workload[] = [
  { ...fitting("small", 3, 50), title: "a small manifest: 3 nodes, 50 pods" },
  fitting("medium", 1000, 10_000),
  fitting("tenth", 500, 15_000),
  fitting("largest", 5000, 150_000),
  dumped("dump-yaml", "YAML", ["--drain", "node-0"], "and one drain"),
  dumped("dump-json", "JSON", ["--drain", "node-0"], "and one drain"),
  unplaceable("pending", "replicas", oversizedDeployments),
  unplaceable("pending-bare", "bare pods, all different,", oversizedPods),
  {
    ...fitting("fail-zone", 1000, 30_000),
    title: "1,000 nodes, 30,000 pods, and the failure of a zone",
    flags: ["--fail", `${ZONE}=a`],
  },
  {
    ...fitting("drain-each", 500, 10_000),
    title: "500 nodes, 10,000 pods, and a drain of each node in turn",
    flags: ["--drain-each"],
  },
];
