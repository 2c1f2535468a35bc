/** Where each object stands in the user's files. */
import type { Origin } from "../api/write_options.ts";
import { defineMemory, type Memory } from "./world.ts";

/** By UID: the manifest that was last sent for the object. */
export const origins: Memory<Origin> = defineMemory("origins");
