/** The least that passes along one line through the counts. More nodes can fail where fewer pass. */
import { sum } from "../../base/numbers.ts";
import type { Judge } from "./judge.ts";
import type { Attempt, Counts } from "./problem.ts";

/** No pool shrinks as the step grows from `from` to `to`. */
export interface Line {
  from: number;
  to: number;
  at(step: number): Counts;
}

export interface Outcome {
  /** The least step that was seen to pass. The one below it fails, if the line has one. */
  least?: number;
  /** The first step that the requests do not rule out. */
  floor: number;
  /** Where the climb ended. */
  last: Attempt;
}

/** Checks that only look for a lucky lower count may place this many pods in all. Counting keeps the result the same anywhere. */
const SCAN_PODS = 4_000;
/** After this many steps that gain nothing, one very large count settles whether nodes help at all. */
const PATIENCE = 3;
/** A check that fails costs less than one that passes, and says how far there is to go. So aim a little low. */
const AIM = 0.9;
/** The shortest step grows by this factor, so that estimates that stay too low cannot make a long climb. */
const GROWTH = 1.4;

export function leastAlong(judge: Judge, line: Line, { scans = true } = {}): Outcome {
  const passes = (step: number): boolean => judge.attempt(line.at(step)).passes;
  const floor = firstWhere(line.from - 1, line.to + 1, (step) => judge.couldHold(line.at(step)));
  const { failed, step, last } = climb(judge, line, floor);
  let least: number | undefined;
  if (last.passes) {
    // An estimate is often exact.
    least = step - 1 > failed && passes(step - 1) ? firstWhere(failed, step - 1, passes) : step;
  }
  let spare = scans ? Math.floor(SCAN_PODS / (1 + last.pods.total + sum(last.counts, (count) => count))) : 0;
  for (let lower = (least ?? step) - 1; lower >= line.from; lower--) {
    const isKnown = judge.attempts.has(line.at(lower).join());
    const isNeighbour = lower + 1 === least;
    if (!isNeighbour && lower < floor) break;
    if ((isKnown || isNeighbour || spare-- > 0) && passes(lower)) least = lower;
  }
  return { least, floor, last };
}

/** Bisects between a step where `holds` is false and one where it is true, and asks about neither. */
function firstWhere(low: number, high: number, holds: (step: number) => boolean): number {
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) high = middle;
    else low = middle;
  }
  return high;
}

export function isFutile({ limits }: Attempt): boolean {
  return limits.some(({ relief }) => relief === "no");
}

/** Goes up until a check passes, or nothing more can be hoped for. `failed` is the step before the last. */
function climb(judge: Judge, line: Line, floor: number): { failed: number; step: number; last: Attempt } {
  const known = (step: number): Attempt | undefined => judge.attempts.get(line.at(step).join());
  const isVaried = (step: number): boolean => step >= Math.min(line.to, judge.variety());
  let top = line.to;
  for (let step = line.to; step >= line.from; step--) if (known(step)?.passes) top = step;
  for (let step = line.from; step < Math.min(floor, top); step++) {
    const last = known(step);
    if (last && (last.error || isFutile(last)) && isVaried(step)) return { failed: step - 1, step, last };
  }

  let step = Math.min(floor, top);
  let before: { step: number; lack: number; stage: boolean } | undefined;
  for (let [stride, stalls, leastLack] = [1, 0, Infinity];;) {
    const last = judge.attempt(line.at(step));
    const isHopeless = (last.error || isFutile(last)) && isVaried(step) && !known(top)?.passes;
    // What is lacking starts anew once every pod runs, and the what-ifs are asked.
    const [lack, stage] = [lackAlong(line, step, last), last.limits.some(({ whatIf }) => whatIf)];
    const isSameStage = before !== undefined && before.stage === stage;
    const gain = isSameStage ? (before!.lack - lack) / (step - before!.step) : 1;
    if (!isSameStage) leastLack = Infinity;
    stalls = lack < leastLack || !isVaried(step) ? 0 : stalls + 1;
    leastLack = Math.min(leastLack, lack);
    if (last.passes || step === top || isHopeless || stalls > PATIENCE && !known(top)?.passes) {
      return { failed: before?.step ?? step - 1, step, last };
    }
    stride = isSameStage ? stride * (stalls > 0 ? 2 : GROWTH) : 1;
    // Where new nodes gave less than their room, as in a zone that is lost, so will the next ones.
    const estimate = Math.ceil(AIM * (gain > 0 ? Math.min(lack / Math.min(gain, 1), lack + step) : lack));
    const leap = stalls === PATIENCE ? Math.max(step, 2 * last.pods.most + judge.variety() - step) : 0;
    before = { step, lack, stage };
    step = Math.min(top, step + Math.max(estimate, Math.floor(stride), leap));
  }
}

/** In steps, by the pool among those that grow whose nodes it would take the most of. */
function lackAlong(line: Line, step: number, { lack }: Attempt): number {
  const [here, end] = [line.at(step), line.at(line.to)];
  return Math.max(0, ...lack.filter((_, index) => here[index] < end[index]));
}
