import type { KubeObject } from "../../api/types.ts";

/** An object that a dump lacks, but that must have existed, and the dumped one that shows it. */
export interface Inference {
  object: KubeObject;
  evidence: KubeObject;
}
