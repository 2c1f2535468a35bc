import type { fc } from "../../lib/dev_deps.ts";
import type { ControlPlane, ControlPlaneOptions } from "./control_plane.ts";

/** One kind of question that both Kubernetes and Podlab answer. Cases and answers are JSON data. */
export interface Suite<Case, Answer> {
  name: string;
  plane: ControlPlaneOptions;
  /** For a case that needs other settings, and so a control plane of its own. */
  planeFor?(item: Case): ControlPlaneOptions | undefined;
  cases: fc.Arbitrary<Case> | Case[];
  /** How many cases a default live run asks, and how many are recorded. A longer list is sampled. */
  counts: { live: number; recorded: number };
  /** How many cases one control plane takes at a time. The default is 1. */
  concurrency?: number;
  /** How many control planes share the cases. The default is 1. */
  planes?: number;
  /** Names the cases of a list. Each is then recorded in its own file, and `--suite NAME/PREFIX` chooses some. */
  nameOf?(item: Case): string;
  /** A case that waits for the real clock is left out of a sample. */
  isSlow?(item: Case): boolean;
  /** More for the tally. */
  details?(items: Case[]): string;
  /** Asks the real side only, and leaves the control plane fit for another case. */
  ask(plane: ControlPlane, item: Case): Promise<Answer>;
  /** Runs Podlab and gives its differences from the real answer. Needs no permission. */
  compare(item: Case, answer: Answer): string[];
  /** A word for the tally, such as "placed" or "invalid". */
  outcome(item: Case, answer: Answer): string;
  /** The case as a script that runs under bash and under `podlab run --nodes none`. */
  script(item: Case): string;
}

export type AnySuite = Suite<unknown, unknown>;

/** The part of a suite that judges answers, however they were got. */
export type Judge<Case = unknown, Answer = unknown> = Pick<
  Suite<Case, Answer>,
  "compare" | "outcome" | "script"
>;

/** A difference for `compare` to give, with the two answers aligned. */
export function bothSides(what: string, real: string, model: string): string {
  return `${what}\n  Kubernetes: ${real}\n  Podlab:     ${model}`;
}
