/** Compares two verdicts, blind only to what Kubernetes itself does not repeat. */
import { equal, type Fields, isRecord } from "../../../../lib/base/records.ts";
import { bothSides } from "../../suite.ts";
import type { Verdict } from "./answers.ts";

const UNREPEATABLE: [RegExp, string][] = [
  [/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, "UID"],
  [/\d{4}-\d\d-\d\dT[\d:]{8}Z/g, "TIME"],
  [/\b10\.(0|96)\.\d+\.\d+\b/g, "ADDRESS"],
  // The ports that cases ask for are below those that the API server picks from.
  [/("(?:nodePort|NodePort|healthCheckNodePort)\\?":|nodePort: Duplicate value: )3(?!000\d)\d{4}/g, "$10"],
];

function masked(verdict: Verdict): Verdict {
  const text = UNREPEATABLE.reduce(
    (text, [pattern, mask]) => text.replace(pattern, mask),
    JSON.stringify(verdict),
  );
  const copy: Verdict = JSON.parse(text);
  delete copy.object?.metadata.resourceVersion;
  // Whether the scheduler has marked a stored pod yet is a race.
  if (copy.updated && copy.object?.kind === "Pod") delete (copy.object.status as Fields).conditions;
  return {
    ...copy,
    message: copy.message && inSettledOrder(withoutDiff(copy.message)),
    warnings: [...new Set(copy.warnings)].sort(),
  };
}

/**
 * A known difference: where Kubernetes refuses an update with a diff or a dump of its inner Go structs,
 * Podlab shows the manifest's own fields. The words around them are compared.
 */
function withoutDiff(message: string): string {
  return message.replace(/\n[^]*?(?=, [\w.[\]]+: (?:Invalid|Forbidden|Required)|$)/g, "")
    .replace(/(spec\.template: Invalid value: )\{.*?\}(?=: field is immutable)/, "$1TEMPLATE")
    .replace(/^(.*? is invalid: \[.*[^\]])$/, "$1]");
}

/** Go walks a map in random order: these are the maps, as they end the path of an error. */
const IN_MAP =
  /^(\S*?(?:resources|overhead|hard|capacity|allocatable|labels|annotations|[sS]elector(?=:)|matchLabels|limits\[\d+\]))[.[:]/;

/** Sorts each run of errors that come from one map, and keeps the order of the rest. */
function inSettledOrder(message: string): string {
  const [, head, list] = /^(.*? is invalid: )\[([^]*)\]$/.exec(message) ?? [];
  if (!list) return message;
  const runs: { map?: string; errors: string[] }[] = [];
  for (
    const error of list.split(
      /, (?=\S+: (?:Invalid|Required|Unsupported|Duplicate|Forbidden|Not found|Too ))/,
    )
  ) {
    const map = IN_MAP.exec(error)?.[1];
    if (map === undefined || runs.at(-1)?.map !== map) runs.push({ map, errors: [] });
    runs.at(-1)!.errors.push(error);
  }
  return `${head}[${runs.flatMap(({ errors }) => errors.sort()).join(", ")}]`;
}

function differences(real: unknown, model: unknown, path: string): string[] {
  if (equal(real, model)) return [];
  // A known difference: Go prints some empty lists as null, where Podlab has an empty list or none.
  if (real === null && equal(model ?? [], [])) return [];
  const areLists = Array.isArray(real) && Array.isArray(model) && real.length === model.length;
  if (!areLists && !(isRecord(real) && isRecord(model))) {
    return [bothSides(path, JSON.stringify(real), JSON.stringify(model))];
  }
  const [a, b] = [real as Fields, model as Fields];
  return Object.keys({ ...a, ...b }).flatMap((key) =>
    differences(a[key], b[key], path ? `${path}.${key}` : key)
  );
}

export function compareVerdicts(real: Verdict, model: Verdict): string[] {
  return differences(masked(real), masked(model), "");
}
