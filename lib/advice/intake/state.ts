/** A cluster that input is being put into, and what has been found so far. */
import type { KubeObject } from "../../api/types.ts";
import type { Document } from "../../manifest/documents.ts";
import type { World } from "../../world/world.ts";
import type { Finding } from "../findings.ts";

export interface Intake {
  world: World;
  /** Each stored object as it was first stored, and where it came from, by UID and in the order applied. */
  sources: Map<string, { object: KubeObject; document: Document }>;
  findings: Finding[];
  /** The field that each of the API server's warnings is about. */
  warnedFields: Map<Finding, string>;
  /** Whether some of the input is wrong whatever the cluster, as opposed to refused by this one. */
  hasBadInput: boolean;
  /** Sound pods and new workloads that this cluster did not admit. */
  refusedPods: KubeObject[];
  /** The custom resources that a rule accounts for, as they were written. */
  ruled?: Set<unknown>;
}
