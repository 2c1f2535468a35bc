/** A change that might get pods running, and how it is made: on a fork, and by the user. */
import { isKind } from "../../api/metadata.ts";
import { mergePatch, strategicPatch } from "../../api/patch/merge.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import { create, remove, update } from "../../apiserver/calls.ts";
import type { Fields } from "../../base/records.ts";
import { podsOf } from "../../world/workloads.ts";
import { currentVersion, type World } from "../../world/world.ts";
import { standsFor } from "../stand_ins.ts";
import { type Edit, editsFor } from "./edits.ts";

/** A workload that lacks pods, or a pod of no workload. A pod that was refused is not in the store. */
export interface Patient {
  world: World;
  subject: KubeObject;
  wanted: number;
}

export type Change =
  & {
    summary: string;
    /** Further changes, which work only together with this one. */
    more?: Change[];
    /** Set when it adds nodes. Those of one `sort` are alike. */
    nodes?: { sort: string; count: number; resized(count: number): Change };
  }
  & (
    /** A strategic merge patch of the subject's pod spec. */
    | { type: "podSpec"; patch: Fields }
    /** A merge patch of another object. `words` are kubectl's arguments, where it has a shorter way. */
    | { type: "patch"; target: KubeObject; patch: Fields; words?: string[] }
    | { type: "create"; objects: KubeObject[]; words?: string[] }
  );

/** One idea in growing sizes. The first that works is the one shown. */
export type Ladder = Change[];

/** One change, as it is shown. Nodes, and a pod that does not exist, have no command. */
export interface Step {
  summary: string;
  command?: string;
  /** The objects to add. */
  objects?: KubeObject[];
  /** What to merge into the pod's spec. */
  podSpec?: Fields;
  /** For a custom resource: the fields to set in it. */
  edits?: Edit[];
}

/** Makes the change through the API server, which may refuse it. Returns the subject as it then is. */
export function makeChange({ world, subject }: Patient, change: Change): KubeObject {
  if (change.type === "patch" && change.target === subject && !currentVersion(world, subject)) {
    return mergePatch(subject, change.patch) as KubeObject;
  }
  if (change.type === "patch") update(world, mergePatch(currentVersion(world, change.target), change.patch));
  if (change.type === "create") { for (const object of change.objects) create(world, object); }
  if (change.type !== "podSpec") return subject;
  const live = currentVersion(world, subject);
  const patched = strategicPatch(live ?? subject, patchOf(subject, change.patch));
  if (subject.kind !== "Pod") {
    if (!live) return { ...subject, spec: patched.spec };
    const updated = update(world, patched);
    for (const pod of podsToReplace(world, subject)) remove(world, pod);
    return updated;
  }
  if (live) remove(world, live, { gracePeriod: 0 });
  const { resourceVersion: _, ...metadata } = subject.metadata;
  return { ...subject, metadata, spec: patched.spec };
}

function patchOf(subject: KubeObject, spec: Fields): Fields {
  return { spec: subject.kind === "Pod" ? spec : { template: { spec } } };
}

/** Only Deployments and DaemonSets replace a Pending pod when their template changes. */
function podsToReplace(world: World, subject: KubeObject): Pod[] {
  if (isKind(subject, "Deployment") || isKind(subject, "DaemonSet")) return [];
  return podsOf(world, subject).filter(({ status }) => status?.phase === "Pending");
}

export function describeChange(patient: Patient, change: Change): Step {
  const { summary } = change;
  switch (change.type) {
    case "podSpec": {
      const { world, subject } = patient;
      const how = standsFor(subject)
        ? { edits: editsFor(world, subject, patchOf(subject, change.patch)) }
        : { command: podSpecCommand(patient, change.patch) };
      return { summary, ...how, podSpec: change.patch };
    }
    case "patch": {
      const { target, patch, words = [...patchWords(target, patch), "--type=merge"] } = change;
      if (standsFor(target)) return { summary, edits: editsFor(patient.world, target, patch) };
      return { summary, command: currentVersion(patient.world, target) && kubectl(target, words) };
    }
    case "create": {
      const { objects, objects: [first], words } = change;
      if (first.kind === "Node") return { summary, objects };
      const piped = `echo ${shellWord(JSON.stringify(first))} | kubectl create -f -`;
      return { summary, command: words ? kubectl(first, words) : piped, objects };
    }
  }
}

function podSpecCommand({ world, subject }: Patient, spec: Fields): string | undefined {
  if (!currentVersion(world, subject)) return undefined;
  const words = patchWords(subject, patchOf(subject, spec));
  if (subject.kind === "Pod") {
    // Little of a pod's spec can change in place.
    const printed = kubectl(subject, [...words, "--dry-run=client", "-o", "yaml"]);
    return `${printed} | kubectl replace --force -f -`;
  }
  const stale = podsToReplace(world, subject).map(({ metadata }) => metadata.name);
  const deletion = stale.length > 0 ? ` && ${kubectl(subject, ["delete", "pod", ...stale])}` : "";
  return kubectl(subject, words) + deletion;
}

function patchWords(target: KubeObject, patch: Fields): string[] {
  const name = `${kindOf(target).kind.toLowerCase()}/${target.metadata.name}`;
  return ["patch", name, "-p", JSON.stringify(patch)];
}

function kubectl({ metadata: { namespace } }: KubeObject, words: string[]): string {
  const scope = namespace && namespace !== "default" ? ["-n", namespace] : [];
  return ["kubectl", ...scope, ...words].map(shellWord).join(" ");
}

/** Quotes `text` so that a POSIX shell reads it as one word, and expands nothing in it. */
export function shellWord(text: string): string {
  return /^[\w./:=-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
