/** An eviction or an out-of-memory kill, with the ranking that chose its victim. */
import { formatAmount } from "../../api/resources.ts";
import { MEBIBYTE } from "../../base/numbers.ts";
import { tableLines } from "../../base/table.ts";
import type { Kill } from "../../controllers/kubelet/records.ts";
import type { Eviction, EvictionCandidate } from "../../kubelet/eviction.ts";
import type { OomKill } from "../../kubelet/oom.ts";
import type { StorageViolation } from "../../kubelet/storage_limits.ts";
import { wrap } from "../prose.ts";

const MOST_ROWS = 12;

/** `namespace` is the victim's. Pods of any other are named with theirs. */
export function killBlocks(kill: Kill, namespace: string): string[][] {
  const nameOf: Namer = (row) => row.namespace === namespace ? row.pod : `${row.namespace}/${row.pod}`;
  if (kill.type === "storageLimit") return [violationBlock(kill)];
  if (kill.type === "eviction" && kill.resource === "pids") return pidBlocks(kill, nameOf);
  return kill.type === "eviction" ? evictionBlocks(kill, nameOf) : oomBlocks(kill, nameOf);
}

type Namer = (row: { namespace: string; pod: string }) => string;

function evictionBlocks(eviction: Eviction & { time: string }, nameOf: Namer): string[][] {
  const { time, resource, available, threshold, ranking } = eviction;
  const rows = ranking.map((row) => [
    nameOf(row),
    row.qosClass,
    size(row.usage),
    size(row.request),
    row.usage > row.request ? size(row.usage - row.request) : "no",
    String(row.priority),
    fateOf(row, eviction),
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

function fateOf(row: EvictionCandidate, { ranking }: Eviction): string {
  if (row.critical) return "critical, so spared";
  return row === ranking.find(({ critical }) => !critical) ? "evicted" : "";
}

function pidBlocks(eviction: Eviction & { time: string }, nameOf: Namer): string[][] {
  const { time, available, threshold, ranking } = eviction;
  const rows = ranking.map((
    row,
  ) => [nameOf(row), row.qosClass, `${row.usage}`, `${row.priority}`, fateOf(row, eviction)]);
  return [
    wrap(
      `At ${time} the node had ${available} process IDs left, under the threshold of ${threshold}. ` +
        "The kubelet ranks first the lowest priority, then the most processes. It does not look at the QoS class.",
    ),
    table(["POD", "QOS", "PIDS", "PRIORITY", ""], rows),
  ];
}

function violationBlock({ time, scope, name, usage, limit }: StorageViolation & { time: string }): string[] {
  const over = {
    emptyDir: `the emptyDir ${name} held ${size(usage)}, and its sizeLimit is ${limit}`,
    pod: `the pod's containers and emptyDirs held ${size(usage)} on disk, and the containers' ` +
      `ephemeral-storage limits add up to ${limit}`,
    container: `container ${name} held ${size(usage)} on disk, and its ephemeral-storage limit is ${limit}`,
  }[scope];
  return wrap(
    `At ${time} ${over}. Nothing stops such a write. The kubelet finds it later and evicts the whole pod, ` +
      "however much disk the node has left.",
  );
}

function oomBlocks(
  { time, scope, limit, wanted, system, ranking }: OomKill & { time: string },
  nameOf: Namer,
): string[][] {
  const killed = `At ${time} the kernel killed container ${ranking[0].container} (OOMKilled, exit code 137):`;
  const [want, most] = [size(wanted), size(limit)];
  const overLimit = `wanted ${want} of memory, and its limit is ${most}.`;
  if (scope === "container") return [wrap(`${killed} it ${overLimit}`)];
  const cause = scope === "pod"
    ? `the pod ${overLimit}`
    : system
    ? `the node's pods wanted ${want} of its ${most} of memory, and the system itself holds about ${
      size(system)
    }. ` +
      "With nothing reserved for the system, memory runs out before the kubelet evicts."
    : `the node's pods wanted ${want} of the ${most} of memory that they may have, before the kubelet could evict one.`;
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
