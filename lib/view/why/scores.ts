/** The score table that picked a pod's node, and what decided it. */
import type { ProfileSummary } from "../../advice/why/pod.ts";
import { groupBy } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import type { Decision, NodeVerdict } from "../../scheduler/decision.ts";
import { listOf, WIDTH, wrap } from "../prose.ts";

/** Up to this many nodes get a column each. Beyond it, nodes with the same scores share one. */
const MOST_SEPARATE_NODES = 4;

/** Past this many fitting nodes, the real scheduler may stop looking for more. */
const SAMPLING_THRESHOLD = 100;

/** Two longer names would not fit side by side, so they give way to letters and a key. */
const LONGEST_HEADING = 28;
const LETTERS = "ABCDEF";

const GAP = "   ";

const FAVOURS = new Map([
  ["ImageLocality", "it has the image already"],
  ["InterPodAffinity", "preferences about other pods"],
  ["NodeAffinity", "preferred node affinity"],
  ["NodeResourcesBalancedAllocation", "cpu and memory more evenly used"],
  ["NodeResourcesFit", "more room left"],
  ["PodTopologySpread", "fewer pods of the same group"],
  ["TaintToleration", "fewer PreferNoSchedule taints"],
]);

const STRATEGIES = new Map([
  ["MostAllocated", "less room left, which MostAllocated prefers"],
  ["RequestedToCapacityRatio", "its fullness rates higher on the profile's curve"],
]);

function favourOf(plugin: string, profile?: ProfileSummary): string | undefined {
  if (profile && plugin === "NodeResourcesBalancedAllocation") {
    return `${listOf(profile.balances)} more evenly used`;
  }
  return (profile && plugin === "NodeResourcesFit" ? STRATEGIES.get(profile.strategy) : undefined) ??
    FAVOURS.get(plugin);
}

/** The table and the verdict, as paragraphs. None when the pod had no choice of nodes. */
export function scoreBlocks(decision: Decision, profile?: ProfileSummary): string[][] {
  const ranked = decision.nodes.filter(({ scores }) => scores !== undefined).sort((a, b) =>
    Number(b.name === decision.node) - Number(a.name === decision.node) || b.total! - a.total!
  );
  if (ranked.length < 2 || decision.nominated) return [];
  const sampling = `With over ${SAMPLING_THRESHOLD} nodes that fit, Kubernetes may score only a sample of ` +
    "them (percentageOfNodesToScore). Podlab scores them all.";
  return [
    ["Scores, with each plugin's weight applied:", ...tableLines(ranked)],
    [
      ...wrap(verdict(decision, ranked, profile)),
      ...ranked.length > SAMPLING_THRESHOLD ? wrap(sampling) : [],
    ],
  ];
}

/** Plugins are the rows, since their names are long and their number is fixed. */
function tableLines(ranked: NodeVerdict[]): string[] {
  const plugins = [...new Set(ranked.flatMap(({ scores }) => Object.keys(scores!)))];
  const groups = ranked.length <= MOST_SEPARATE_NODES
    ? ranked.map((node) => [node])
    : [...groupBy(ranked, ({ scores }) => JSON.stringify(scores)).values()];
  const names = groups.map(([first, ...alike]) =>
    alike.length > 0 ? `${first.name} +${alike.length} alike` : first.name
  );
  const isLettered = names.slice(0, 2).some((name) => name.length > LONGEST_HEADING);
  let lines = pad(["", ...plugins, "Total"], "padEnd").map((label) => `  ${label}`);
  const key: string[] = [];
  let shown = 0;
  for (const heading of isLettered ? LETTERS.slice(0, groups.length) : names) {
    const [{ scores, total }] = groups[shown];
    const column = pad([heading, ...plugins.map((name) => scores![name] ?? 0), total!], "padStart");
    if (lines[0].length + GAP.length + column[0].length > WIDTH) break;
    lines = lines.map((line, row) => line + GAP + column[row]);
    if (isLettered) key.push(`  ${heading}: ${names[shown]}`);
    shown++;
  }
  return [
    ...lines,
    ...key,
    ...shown < groups.length ? [`  ${describeRest(groups.slice(shown).flat())}`] : [],
  ];
}

function pad(cells: (string | number)[], side: "padStart" | "padEnd"): string[] {
  const width = Math.max(...cells.map((cell) => String(cell).length));
  return cells.map((cell) => String(cell)[side](width));
}

function describeRest(rest: NodeVerdict[]): string {
  return `and ${plural(rest.length, "more node")}, with at most ${rest[0].total}; -o json has them all`;
}

function verdict({ tied }: Decision, [winner, runnerUp]: NodeVerdict[], profile?: ProfileSummary): string {
  if (tied.length > 1) {
    return `${listOf(tied)} tie at ${winner.total}. Kubernetes picks one of them at random; ` +
      `here the seed picked ${winner.name}.`;
  }
  const leads = Object.entries(winner.scores!)
    .map(([plugin, score]) => ({ plugin, lead: score - (runnerUp.scores![plugin] ?? 0) }))
    .filter(({ lead }) => lead > 0)
    .sort((a, b) => b.lead - a.lead)
    .map(({ plugin, lead }) =>
      `${lead} on ${plugin}${FAVOURS.has(plugin) ? ` (${favourOf(plugin, profile)})` : ""}`
    );
  return `${winner.name} beats ${runnerUp.name} by ${plural(winner.total! - runnerUp.total!, "point")}. ` +
    `It gains ${listOf(leads, Infinity)}.`;
}
