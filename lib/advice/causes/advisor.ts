/** What explains one kind of refusal or wait, and has ideas against it. */
import type { ApiError } from "../../api/errors.ts";
import type { Rule } from "../../api/rules.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import type { NodeVerdict } from "../../scheduler/decision.ts";
import type { World } from "../../world/world.ts";
import type { Ladder } from "../remedies/change.ts";

/** A pod that does not run: it was refused, has no node, or has a node and does not start. */
export interface Plight {
  world: World;
  /** The workload, or the pod itself if it has none. */
  subject: KubeObject;
  /** If it was refused, it is as it was sent, and is not in the store. */
  pod: Pod;
  /** Set if it was refused. */
  refusal?: ApiError;
  /** The scheduler's verdicts, if it has no node. */
  nodes: NodeVerdict[];
}

/** Every advisor is asked about every plight, and gives nothing for one that is not of its kind. */
export interface Advisor {
  /** The rules that neither the refusal nor a rejection carries. */
  rules?(plight: Plight): Rule[];
  /** Changes to try on a fork, to get `missing` pods running. `rules` are all that were carried or found. */
  ideas?(plight: Plight, rules: Rule[], missing: number): Ladder[];
}
