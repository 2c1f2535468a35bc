/** What differs between the outcomes of two checks. */
import { addCount, sum } from "../../base/numbers.ts";
import { equal, groupBy } from "../../base/records.ts";
import { compareText } from "../../base/text.ts";
import { identityOf, isCaveat, type Listed, subjectKey, writtenLabel } from "../listing.ts";
import { nodeTotals } from "../node_totals.ts";
import type { Named } from "../survey.ts";
import { flagOf } from "../what_if/question.ts";
import type { Inquiry } from "../what_if/seeds.ts";
import { qosOf } from "../why/pod.ts";

export interface Outcome {
  inquiry: Inquiry;
  findings: Listed[];
}

interface Pair<T> {
  before: T;
  after: T;
}

/** `count` is there if the fault is on both sides: how many pods it hits, or else how often it occurs. */
export type Changed = Listed & { count?: Pair<number> };

export interface Running {
  running: number;
  wanted: number;
}

/** In millicores, bytes or units. `share` is from 0 to 1. */
export interface Room {
  requested: number;
  allocatable: number;
  share: number;
}

export interface Changes {
  /** New or worse, as AFTER has them. Assumptions are among them. */
  new: Changed[];
  /** Gone or better, as BEFORE had them. */
  fixed: Changed[];
  /** How many findings AFTER has that are not new. */
  old: Record<"errors" | "warnings" | "assumed" | "notSimulated", number>;
  /** `null` on the side that lacks the workload. */
  workloads: (Named & Pair<Running | null>)[];
  qos: (Named & Pair<string>)[];
  room: ({ resource: string } & Pair<Room>)[];
  whatIf: ({ flag: string } & Pair<"ok" | "blocked" | null>)[];
}

export const NO_CHANGES: Changes = {
  new: [],
  fixed: [],
  old: { errors: 0, warnings: 0, assumed: 0, notSimulated: 0 },
  workloads: [],
  qos: [],
  room: [],
  whatIf: [],
};

export function changesBetween(before: Outcome, after: Outcome): Changes {
  const differing = <T>(read: (inquiry: Inquiry) => Map<string, T>): [string, Pair<T | null>][] => {
    const [was, is] = [read(before.inquiry), read(after.inquiry)];
    return [...new Set([...was.keys(), ...is.keys()])].sort(compareText)
      .map((
        key,
      ): [string, Pair<T | null>] => [key, { before: was.get(key) ?? null, after: is.get(key) ?? null }])
      .filter(([, pair]) => !equal(pair.before, pair.after));
  };
  const worse = excess(after.findings, before.findings);
  const old = after.findings.filter((finding) => !worse.has(finding));
  const count = (holds: (finding: Listed) => boolean): number => old.filter(holds).length;
  return {
    new: [...worse].map(([finding, [more, less]]) => withCount(finding, less, more)),
    fixed: [...excess(before.findings, after.findings)].map(([finding, both]) => withCount(finding, ...both)),
    old: {
      errors: count(({ severity }) => severity === "error"),
      warnings: count((finding) => finding.severity === "warning" && !isCaveat(finding)),
      assumed: count(({ rule }) => rule === "assumed"),
      notSimulated: count(({ rule }) => rule === "not-simulated"),
    },
    workloads: differing(runningIn).map(([key, pair]) => ({ ...namedBy(key), ...pair })),
    qos: differing(classesIn).flatMap(([key, { before, after }]) =>
      before && after ? [{ ...namedBy(key), before, after }] : []
    ),
    room: differing(roomIn)
      .map(([resource, { before, after }]) => ({
        resource,
        before: before ?? NO_ROOM,
        after: after ?? NO_ROOM,
      }))
      .filter(({ before, after }) => before.requested + after.requested > 0),
    whatIf: differing(verdictsIn).map(([flag, pair]) => ({ flag, ...pair })),
  };
}

/** The findings of which `some` has more than `others`, each with the weight of its fault on either side. */
function excess(some: Listed[], others: Listed[]): Map<Listed, [number, number]> {
  const theirs = groupBy(others, identityOf);
  const weight = (findings: Listed[]): number => sum(findings, ({ pods = 1 }) => pods);
  const found = new Map<Listed, [number, number]>();
  for (const [identity, own] of groupBy(some, identityOf)) {
    const other = theirs.get(identity) ?? [];
    const weights: [number, number] = [weight(own), weight(other)];
    if (weights[0] <= weights[1]) continue;
    // The words decide only which of several to show.
    const known = new Set(other.map(({ message }) => message));
    const unknown = own.filter(({ message }) => !known.has(message));
    for (const finding of unknown.length > 0 ? unknown : own) found.set(finding, weights);
  }
  return found;
}

function withCount(finding: Listed, before: number, after: number): Changed {
  return before > 0 && after > 0 ? { ...finding, count: { before, after } } : finding;
}

function namedBy(key: string): Named {
  const [namespace, object] = JSON.parse(key);
  return { object, namespace };
}

function byWorkload<T>(
  { report }: Inquiry,
  read: (alike: Inquiry["report"]["workloads"]) => T,
): Map<string, T> {
  const groups = groupBy(
    report.workloads,
    ({ object }) => subjectKey({ object: writtenLabel(object), namespace: object.metadata.namespace }),
  );
  return new Map([...groups].map(([key, alike]) => [key, read(alike)]));
}

function runningIn(inquiry: Inquiry): Map<string, Running> {
  return byWorkload(inquiry, (alike) => ({
    running: sum(alike, ({ running }) => running),
    wanted: sum(alike, ({ wanted }) => wanted),
  }));
}

/** A workload with no pod has no class, and one that is stuck in a rollout may have two. */
function classesIn(inquiry: Inquiry): Map<string, string> {
  return byWorkload(
    inquiry,
    (alike) => [...new Set(alike.flatMap(({ pods }) => pods.map(qosOf)))].sort().join(" and "),
  );
}

const NO_ROOM: Room = { requested: 0, allocatable: 0, share: 0 };

/** Of all nodes together. */
export function roomIn({ report }: Inquiry): Map<string, Room> {
  const totals = { requested: new Map<string, number>(), allocatable: new Map<string, number>() };
  for (const node of nodeTotals(report.world.store)) {
    for (const side of ["requested", "allocatable"] as const) {
      for (const [resource, amount] of Object.entries(node[side])) addCount(totals[side], resource, amount);
    }
  }
  return new Map([...totals.requested].map(([resource, requested]) => {
    const allocatable = totals.allocatable.get(resource) ?? 0;
    return [resource, { requested, allocatable, share: allocatable > 0 ? requested / allocatable : 0 }];
  }));
}

/** A flag that tries each node or zone has one verdict, since which of them fails can be luck. */
function verdictsIn({ whatIfs }: Inquiry): Map<string, "ok" | "blocked"> {
  const groups = groupBy(whatIfs, ({ question }) => flagOf({ ...question, target: undefined }));
  return new Map(
    [...groups].map(([flag, all]) => [flag, all.every(({ verdict }) => verdict === "ok") ? "ok" : "blocked"]),
  );
}
