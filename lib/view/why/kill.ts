/** An eviction or an out-of-memory kill, with the ranking that chose its victim. */
import { formatAmount } from "../../api/resources.ts";
import { MEBIBYTE } from "../../base/numbers.ts";
import { tableLines } from "../../base/table.ts";
import type { Kill } from "../../controllers/kubelet/records.ts";
import type { Eviction } from "../../kubelet/eviction.ts";
import type { OomKill } from "../../kubelet/oom.ts";
import { wrap } from "../prose.ts";

const MOST_ROWS = 12;

/** `namespace` is the victim's. Pods of any other are named with theirs. */
export function killBlocks(kill: Kill, namespace: string): string[][] {
  const nameOf: Namer = (row) => row.namespace === namespace ? row.pod : `${row.namespace}/${row.pod}`;
  return kill.type === "eviction" ? evictionBlocks(kill, nameOf) : oomBlocks(kill, nameOf);
}

type Namer = (row: { namespace: string; pod: string }) => string;

function evictionBlocks(eviction: Eviction & { time: string }, nameOf: Namer): string[][] {
  const { time, resource, available, threshold, ranking } = eviction;
  const victim = ranking.find(({ critical }) => !critical);
  const rows = ranking.map((row) => [
    nameOf(row),
    row.qosClass,
    size(row.usage),
    size(row.request),
    row.usage > row.request ? size(row.usage - row.request) : "no",
    String(row.priority),
    row === victim ? "evicted" : row.critical ? "critical, so spared" : "",
  ]);
  const left = `${size(available)} of ${resource} left`;
  return [
    wrap(
      `At ${time} the node had ${left}, under the threshold of ${size(threshold)}. ` +
        "The kubelet ranks first the pods that use more than they request, then the lowest priority, then the " +
        "furthest over. It does not look at the QoS class.",
    ),
    table(["POD", "QOS", "USAGE", "REQUEST", "OVER", "PRIORITY", ""], rows),
  ];
}

function oomBlocks(
  { time, scope, limit, wanted, ranking }: OomKill & { time: string },
  nameOf: Namer,
): string[][] {
  const killed = `At ${time} the kernel killed container ${ranking[0].container} (OOMKilled, exit code 137):`;
  const [want, most] = [size(wanted), size(limit)];
  const overLimit = `wanted ${want} of memory, and its limit is ${most}.`;
  if (scope === "container") return [wrap(`${killed} it ${overLimit}`)];
  const cause = scope === "pod"
    ? `the pod ${overLimit}`
    : `the node's pods wanted ${want} of its ${most} of memory, before the kubelet could evict one.`;
  const rows = ranking.map((row, i) => [
    nameOf(row),
    row.container,
    row.qosClass,
    size(row.usage),
    String(row.oomScoreAdj),
    String(row.score),
    i === 0 ? "killed" : "",
  ]);
  return [
    wrap(
      `${killed} ${cause} The highest score goes first: the thousandths of that memory that a container ` +
        "holds, plus its oom_score_adj.",
    ),
    table(["POD", "CONTAINER", "QOS", "USAGE", "OOM_SCORE_ADJ", "SCORE", ""], rows),
  ];
}

function table(header: string[], rows: string[][]): string[] {
  const lines = tableLines([header, ...rows.slice(0, MOST_ROWS)]);
  if (rows.length > MOST_ROWS) lines.push(`and ${rows.length - MOST_ROWS} more, which -o json lists`);
  return lines.map((line) => `  ${line}`);
}

/** An amount that is no round number of mebibytes is given to a tenth of one. */
function size(bytes: number): string {
  const isRound = bytes < MEBIBYTE || bytes % MEBIBYTE === 0;
  return isRound ? formatAmount("memory", bytes) : `${(bytes / MEBIBYTE).toFixed(1)}Mi`;
}
