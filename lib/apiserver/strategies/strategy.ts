import type { KubeObject } from "../../api/types.ts";
import type { World } from "../../world/world.ts";

/** One kind's own rules in the API server. The hooks change `object`, the request's own copy, in place. */
export interface Strategy<T = KubeObject> {
  /** Whether changes to its spec are counted in `metadata.generation`. */
  generational?: boolean;
  /** Whether a change outside the spec is counted too. */
  isNewGeneration?(object: T, old: T): boolean;
  /** A new object's status, whatever its manifest says. */
  firstStatus?: object;
  deletedStatus?: object;
  onCreate?(object: T, world: World): void;
  onUpdate?(object: T, old: T, world: World): void;
  /** Why it may not be deleted. */
  refusesDeletion?(object: T): string | false;
  gracePeriod?(object: T, asked: number | undefined): number;
}
