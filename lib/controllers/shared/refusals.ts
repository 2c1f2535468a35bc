/** The latest creation that each workload's controller was refused. It outlasts the event that tells of it. */
import type { ApiError } from "../../api/errors.ts";
import type { KubeObject } from "../../api/types.ts";
import { defineMemory, type Memory } from "../../world/world.ts";

export interface Refused {
  owner: KubeObject;
  reason: "FailedCreate" | "ReplicaSetCreateError";
  /** The event's message. */
  message: string;
  error: ApiError;
}

/** By the owner's UID, the most recent last. */
export const refusals: Memory<Refused> = defineMemory("refused creations");
