/** Sizes a cluster that already has its nodes: which could go, or how many more it needs. */
import type { KubeObject } from "../../api/types.ts";
import { poolsAmong } from "../../cluster/pools/derive.ts";
import type { Pool } from "../../cluster/pools/pool.ts";
import type { Intake } from "../intake/state.ts";
import { inquire, strictly } from "../what_if/inquire.ts";
import { problemOf, type Setting } from "./pools.ts";
import { BadInput } from "./problem.ts";
import { size, type Sizing } from "./size.ts";
import { findSpare, isControlPlane } from "./spare.ts";

/** `fixed` are the objects of `--nodes`, and `asItIs` loads the cluster with no node added. */
export function resize(asItIs: (seed?: number) => Intake, fixed: KubeObject[], setting: Setting): Sizing {
  const lenient = inquire(asItIs, setting.questions);
  const { report, whatIfs, caveats, verdict, failsStrictly } = setting.isStrict ? strictly(lenient) : lenient;
  const { world, findings, setbacks } = report;
  if (verdict === "badInput") throw new BadInput(findings);
  const all = poolsAmong([...world.store.list("Node"), ...world.store.list("CSINode")]);

  // Few real clusters have no broken pod, and one that no node would mend must not hide the answer.
  const isOldNews = !failsStrictly && setbacks.every(({ isInherited }) => isInherited) &&
    findings.every(({ severity }) => severity !== "error") &&
    whatIfs.every(({ verdict }) => verdict === "ok");
  const wantsNode = setbacks.some(({ pods }) => pods.some(({ spec }) => !spec.nodeName));
  if (!isOldNews || wantsNode) {
    const grown = grow(all, fixed, asItIs, setting);
    if (grown.verdict === "ok" || !isOldNews) return grown;
  }

  const spare = findSpare(world, setting);
  const gone = new Set(spare.removable.map(({ node }) => node));
  const down = setbacks.flatMap((each) => each.findings).map((each) => ({
    ...each,
    severity: "warning" as const,
  }));
  return {
    pools: all.map(({ name, members }) => ({
      name,
      count: members.filter(({ metadata }) => !gone.has(metadata.name)).length,
      current: members.length,
      binds: [],
    })),
    verdict: setting.isStrict && down.length > 0 ? "blocked" : "ok",
    ...spare,
    isLeast: false,
    tried: [],
    findings: [...findings, ...down],
    ...caveats,
  };
}

function grow(all: Pool[], fixed: KubeObject[], asItIs: (seed?: number) => Intake, setting: Setting): Sizing {
  const workers = all.filter(({ members }) => !members.some(isControlPlane));
  const pools = workers.length > 0 ? workers : all;
  const load: Setting["load"] = (seed, nodes, counts) =>
    counts.some(Boolean) ? setting.load(seed, nodes, counts) : asItIs(seed);
  const sizing = size(problemOf({ pools, fixed }, { ...setting, load }));
  const withMembers = (counts: number[]): number[] =>
    all.map((pool) => pool.members.length + (counts[pools.indexOf(pool)] ?? 0));
  return {
    ...sizing,
    pools: all.map((pool) => {
      const { count, binds } = sizing.pools[pools.indexOf(pool)] ?? { count: 0, binds: [] };
      const current = pool.members.length;
      return { name: pool.name, count: sizing.obstacle ? null : current + count!, current, binds };
    }),
    lowerBound: undefined,
    obstacle: sizing.obstacle && { ...sizing.obstacle, counts: withMembers(sizing.obstacle.counts) },
    tried: sizing.tried.map(({ counts, passes }) => ({ counts: withMembers(counts), passes })),
  };
}
