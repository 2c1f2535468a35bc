/** Checks counts of nodes exactly as `podlab check` would, each of them once. */
import type { Pod } from "../../api/types.ts";
import { InputError, orFault } from "../../base/errors.ts";
import { sum } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";
import { labelOf } from "../survey.ts";
import { spelledOut } from "../what_if/each.ts";
import { inquire, strictly } from "../what_if/inquire.ts";
import { nodesOf } from "../what_if/question.ts";
import type { Inquiry } from "../what_if/seeds.ts";
import { type Limit, limitsOf, unmade } from "./limits.ts";
import { type Attempt, BadInput, type Counts, type Problem } from "./problem.ts";
import {
  type Batch,
  batchOf,
  boundOn,
  isDaemon,
  lastingPods,
  nodesFilled,
  type Room,
  roomsIn,
} from "./room.ts";

export interface Judge {
  pools: Problem["pools"];
  /** Every check so far, in order. */
  attempts: Map<string, Attempt>;
  attempt(counts: Counts): Attempt;
  /** False only if the requests alone rule these counts out. */
  couldHold(counts: Counts): boolean;
  /** With this many nodes, a pool has every node and zone that is named, and one to spare in each zone. */
  variety(): number;
}

/** A pod with one of these needs a node that has none of its like. */
const EXCLUSIVE = ["anti-affinity", "host port"];

/** Checks a first small cluster, to learn what the pods and the DaemonSets ask for. */
export function openJudge(problem: Problem): Judge {
  const { pools, questions } = problem;
  const attempts = new Map<string, Attempt>();
  const words = new Set(questions.flatMap(({ nodes }) => wordsIn(nodes)));
  const small = 2 * Math.max(...pools.map(({ zones }) => zones));
  let couldHold: Judge["couldHold"] | undefined;
  let largest: string[][] | undefined;

  function run(counts: Counts): Attempt {
    const outcome = orFault(() => inquireAt(problem, counts, questions));
    const isRefused = outcome instanceof InputError;
    if (isRefused && couldHold) return refused(counts, outcome);
    const inquiry = isRefused ? inquireAt(problem, counts, []) : outcome;
    const { world, workloads, findings, setbacks } = inquiry.report;
    if (inquiry.verdict === "badInput") throw new BadInput(findings);

    const rooms = roomsIn(world);
    const names = problem.namesAt(counts);
    const pooled = new Map(names.flat().map((name) => [name, rooms.get(name)!]));
    const byPool = names.map((each) => each.map((name) => rooms.get(name)!));
    couldHold ??= boundOn(
      lastingPods(workloads),
      byPool,
      [...rooms].flatMap(([name, room]) => pooled.has(name) ? [] : [room]),
    );
    for (const { pods: [pod] } of setbacks) for (const word of placesNamedBy(pod)) words.add(word);
    // A check that fails asks no what-if, and so has not noticed one that names nothing.
    const error = isRefused
      ? outcome
      : orFault(() =>
        questions.flatMap((each) => spelledOut(world, each)).forEach((each) => nodesOf(world, each))
      );
    const passes = inquiry.verdict === "ok" && !isRefused;
    if (error && inquiry.verdict === "ok" && !passes) return refused(counts, error);
    const limits = passes ? [] : limitsOf(inquiry, { world, rooms: pooled.size > 0 ? pooled : rooms });
    return {
      counts,
      passes,
      limits,
      error: error ?? undefined,
      lack: byPool.map((each) => lackOf(inquiry, limits, each.at(-1))),
      pods: {
        total: sum(workloads, ({ wanted }) => wanted),
        most: workloads.reduce(
          (most, { object, wanted }) => Math.max(most, object.kind === "DaemonSet" ? 0 : wanted),
          0,
        ),
      },
      findings,
      caveats: inquiry.caveats,
    };
  }

  const attempt = (counts: Counts): Attempt => entry(attempts, counts.join(), () => run(counts));
  attempt(pools.map(({ min, max }) => Math.min(max, Math.max(min, small))));
  return {
    pools,
    attempts,
    attempt,
    couldHold: couldHold!,
    variety() {
      if (words.size === 0) return small;
      largest ??= problem.namesAt(pools.map(({ max }) => max));
      return small + Math.max(...largest.map((names) => names.findLastIndex((name) => words.has(name)) + 1));
    },
  };
}

function inquireAt({ start, isStrict }: Problem, counts: Counts, questions: Problem["questions"]): Inquiry {
  const inquiry = inquire((seed) => start(counts, seed), questions, { isHasty: true });
  return isStrict ? strictly(inquiry) : inquiry;
}

function refused(counts: Counts, error: InputError): Attempt {
  return {
    counts,
    passes: false,
    limits: [{ binds: "nodes", relief: "no", workloads: [], pods: 0, message: error.message }],
    error,
    lack: counts.map(() => 0),
    pods: { total: 0, most: 0 },
    findings: [],
    caveats: { assumed: [], notSimulated: [] },
  };
}

function wordsIn(text = ""): string[] {
  return text.match(/[\w.-]+/g) ?? [];
}

function placesNamedBy(pod: Pod): string[] {
  const { nodeName, nodeSelector, affinity } = pod.spec;
  return isDaemon(pod)
    ? []
    : wordsIn(JSON.stringify([nodeName, nodeSelector, affinity?.nodeAffinity]).replaceAll("null", ""));
}

/** What-ifs happen one at a time, so the worst of them counts. */
function lackOf({ report, whatIfs }: Inquiry, limits: Limit[], room: Room | undefined): number {
  if (!room || limits.length === 0) return 0;
  const waiting = report.workloads.flatMap((workload) =>
    workload.troubles.map(({ pods }) => batchOf(pods[0], pods.length + unmade(workload)))
  );
  const samples = new Map(
    report.workloads.map(({ object, pods }) => [`${object.metadata.namespace}/${labelOf(object)}`, pods[0]]),
  );
  const displaced = whatIfs.map(({ workloads }) =>
    workloads.flatMap(({ namespace, object, wanted, ready }): Batch[] => {
      const pod = samples.get(`${namespace}/${object}`);
      return pod && !isDaemon(pod) && wanted > ready.after ? [batchOf(pod, wanted - ready.after)] : [];
    })
  );
  return Math.max(
    ...[waiting, ...displaced].map((batches) => nodesFilled(batches, room)),
    ...limits.map(({ binds, pods, workloads }) => EXCLUSIVE.includes(binds) ? pods / workloads.length : 0),
  );
}
