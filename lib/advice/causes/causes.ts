/** The rules that keep a pod from running, each with its places in the user's files. */
import type { ApiError } from "../../api/errors.ts";
import { isKind } from "../../api/metadata.ts";
import { type Citation, cite, type Rule } from "../../api/rules.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import { isWorkload, templateOf } from "../../api/workloads.ts";
import type { Origin } from "../../api/write_options.ts";
import type { Position } from "../../base/errors.ts";
import { podFromTemplate } from "../../controllers/shared/pod_control.ts";
import type { NodeVerdict } from "../../scheduler/decision.ts";
import { origins } from "../../world/origins.ts";
import { ownersOf } from "../../world/workloads.ts";
import type { World } from "../../world/world.ts";
import { podSpecIn } from "../slips/slip.ts";
import type { Plight } from "./advisor.ts";
import { ADVISORS } from "./all.ts";

export interface Cause {
  /** The rule's `id`. */
  rule: string;
  text: string;
  /** The objects that impose the rule, and then the fields that it bears on. */
  places: (Citation & Position)[];
  /** For a rule that stops no pod: what to do, and what came of it on a fork. */
  remedy?: string;
}

const MOST_CAUSES = 6;

/** For a pod that is in the store. */
export function waitingPlight(world: World, pod: Pod, nodes: NodeVerdict[]): Plight {
  return { world, pod, nodes, subject: ownersOf(world, pod).findLast(isWorkload) ?? pod };
}

/** `sender` is the pod that was refused, or the workload whose pod was. */
export function refusedPlight(world: World, sender: KubeObject, refusal: ApiError | undefined): Plight {
  const pod = isKind(sender, "Pod") ? sender : podFromTemplate(sender, templateOf(sender)!);
  return { world, pod, refusal, nodes: [], subject: ownersOf(world, sender).findLast(isWorkload) ?? sender };
}

export function rulesOf(plight: Plight): Rule[] {
  const all = [
    ...plight.refusal?.details.rules ?? [],
    ...plight.nodes.flatMap(({ rejections }) => rejections.flatMap(({ rule }) => rule ?? [])),
    ...ADVISORS.flatMap((advisor) => advisor.rules?.(plight) ?? []),
  ];
  return [...new Map(all.map((rule) => [rule.text, rule])).values()];
}

/** `origin` is for a subject that was never stored. */
export function causesOf(plight: Plight, origin?: Origin): Cause[] {
  const { world, subject } = plight;
  const rules = rulesOf(plight).slice(0, MOST_CAUSES);
  if (rules.length === 0) return [];
  // A pod's fields were written in the template of its highest owner that stands in a file.
  const writer = ownersOf(world, subject).findLast((each) => originOf(world, each) && podSpecIn(each)) ??
    subject;
  const template = podSpecIn(writer)?.path.replace(/spec$/, "") ?? "";
  return rules.map(({ fields, ...rule }) =>
    causeOf(world, { ...rule, fields: fields?.map((field) => template + field) }, writer, origin)
  );
}

/** The rule's `fields` are those of `object`. */
export function causeOf(
  world: World,
  { id, text, by = [], fields = [] }: Rule,
  object: KubeObject,
  origin = originOf(world, object),
): Cause {
  const imposers = by.map((each) =>
    placed(each, originOf(world, world.store.get(each.kind, each.namespace, each.name)))
  );
  return {
    rule: id,
    text,
    places: [...imposers, ...fields.map((path) => placed(cite(object, path), origin))],
  };
}

function originOf(world: World, object: KubeObject | undefined): Origin | undefined {
  return object?.metadata.uid ? origins.get(world, object.metadata.uid) : undefined;
}

function placed(citation: Citation, origin: Origin | undefined): Citation & Position {
  if (origin?.fieldOf) {
    const { file, line, path, ...resource } = origin.fieldOf(citation.path ?? "") ?? origin.fieldOf("")!;
    return {
      namespace: citation.namespace,
      ...resource,
      ...path && { path },
      ...file !== undefined && { file, line },
    };
  }
  if (origin?.file === undefined) return citation;
  return { ...citation, file: origin.file, line: citation.path ? origin.lineOf(citation.path) : origin.line };
}
