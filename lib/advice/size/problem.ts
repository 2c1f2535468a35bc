/** What `podlab size` is asked, and what one try at an answer shows. */
import type { Node } from "../../api/types.ts";
import type { InputError } from "../../base/errors.ts";
import type { Caveats } from "../caveats/caveats.ts";
import type { Finding } from "../findings.ts";
import type { Intake } from "../intake/state.ts";
import type { Question } from "../what_if/question.ts";
import type { Limit } from "./limits.ts";

/** How many nodes each pool has, in the order of the pools. */
export type Counts = number[];

/** A pool whose count is to be found. */
export interface Range {
  name: string;
  min: number;
  max: number;
  price?: number;
  /** How many nodes it takes to have one in each of its zones. */
  zones: number;
  /** What any one of its nodes looks like. */
  sample: Node;
}

/** What a cluster must get through. */
export interface Gate {
  questions: Question[];
  isStrict: boolean;
}

export interface Problem extends Gate {
  pools: Range[];
  /** The names of each pool's nodes, in order. */
  namesAt(counts: Counts): string[][];
  /** Puts the input in a fresh cluster with these counts, as `check` would. */
  start(counts: Counts, seed?: number): Intake;
}

/** One check. It keeps no cluster, since a search makes many. */
export interface Attempt {
  counts: Counts;
  passes: boolean;
  /** Why it fails. */
  limits: Limit[];
  /** Set when a flag makes no sense on these nodes, as a what-if that names one that is not there. */
  error?: InputError;
  /** Roughly how many more nodes of each pool the pods that are left out would fill. */
  lack: number[];
  /** The pods that the input wants: in all, and of its largest workload. */
  pods: { total: number; most: number };
  findings: Finding[];
  caveats: Caveats;
}

/** Input that is wrong on any number of nodes. It ends a search at once. */
export class BadInput extends Error {
  constructor(readonly findings: Finding[]) {
    super("the input is wrong");
  }
}
