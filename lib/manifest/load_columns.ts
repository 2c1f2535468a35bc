/** The header of a load curve. */
import { InputError } from "../base/errors.ts";
import { closest, quoteStart } from "../base/text.ts";

export type LoadResource = "cpu" | "memory" | "ephemeralStorage" | "pids";

export interface Column {
  /** As the file has it. */
  title: string;
  index: number;
  holds: "time" | LoadResource;
  /** What the title says that bare numbers count, as the suffix to give them: `Mi` for `memory (MiB)`. */
  suffix?: string;
}

const TITLES: [Column["holds"], RegExp][] = [
  ["time", /^(?:elapsed time|time|t|elapsed|offset|(?=(?:second|minute|hour)s?$))(?: |\b)(.*)$/],
  ["cpu", /^cpu(?: |$)(.*)$/],
  ["memory", /^(?:memory|mem)(?: |$)(.*)$/],
  ["ephemeralStorage", /^(?:ephemeral ?storage|disk)(?: |$)(.*)$/],
  ["pids", /^pids(?: |$)(.*)$/],
];

const BYTE_UNITS = { "": "b|bytes", k: "kb", M: "mb", G: "gb", Ki: "kib?", Mi: "mib?", Gi: "gib?" };

/** By suffix: the pattern of the words for it. */
const UNITS: Record<Column["holds"], Record<string, string>> = {
  time: { s: "s|secs?|seconds?", m: "m|mins?|minutes?", h: "h|hours?" },
  cpu: { "": "cores?", m: "m|millicores?" },
  memory: BYTE_UNITS,
  ephemeralStorage: BYTE_UNITS,
  pids: {},
};

const simplify = (title: string): string => title.toLowerCase().replace(/[\s_()[\]-]+/g, " ").trim();

function readTitle(title: string): { holds: Column["holds"]; unit: string } | undefined {
  for (const [holds, pattern] of TITLES) {
    const unit = pattern.exec(simplify(title))?.[1];
    if (unit !== undefined) return { holds, unit: unit.replace(/^(load|usage|demand)\b ?/, "") };
  }
}

export function isHeader(cells: string[]): boolean {
  const kinds = cells.flatMap((cell) => readTitle(cell)?.holds ?? []);
  return kinds.includes("time") && kinds.some((kind) => kind !== "time");
}

function suffixOf(holds: Column["holds"], unit: string): string | undefined {
  return Object.entries(UNITS[holds]).find(([, words]) => new RegExp(`^(${words})$`).test(unit))?.[0];
}

const NO_UNIT = /^[-\u2013\u2014]?$/;

/** Whether a row gives the units of the columns above it, as in `s,m,Mi`. A dash stands for none. */
export function isUnitsRow(header: string[], cells: string[]): boolean {
  return header.every((title, index) => {
    const [holds, cell = ""] = [readTitle(title)?.holds, cells[index]];
    return !holds || NO_UNIT.test(cell) || suffixOf(holds, simplify(cell)) !== undefined;
  });
}

/** Other columns, such as notes, are left out with a warning. One that looks misspelt is an error. */
export function readHeader(cells: string[], warn: (message: string) => void, units: string[]): Column[] {
  const columns: Column[] = [];
  cells.forEach((title, index) => {
    const name = `the column ${quoteStart(title)}`;
    const { holds, unit } = readTitle(title) ?? {};
    if (holds === undefined) {
      const meant = closest(simplify(title), ["cpu", "memory", "ephemeral-storage"]);
      if (meant) throw new InputError(`${name} is unknown: did you mean "${meant}"?`);
      return title && warn(`${name} is ignored`);
    }
    const twin = columns.find((column) => column.holds === holds);
    if (twin) throw new InputError(`${name} repeats ${JSON.stringify(twin.title)}`);
    const [above, below] = [suffixOf(holds, unit!), suffixOf(holds, simplify(units[index] ?? ""))];
    if (above !== undefined && below !== undefined && above !== below) {
      throw new InputError(`${name} has another unit in the row below`);
    }
    if (unit && above === undefined) {
      const advice = "write titles like time (min), cpu (m) or memory (Mi)";
      throw new InputError(`${name} has an unknown unit: ${advice}`);
    }
    columns.push({ title, index, holds, suffix: above ?? below });
  });
  return columns;
}
