/** Faults in what a what-if makes of its worst moment. */
import type { Fault } from "../fault.ts";

const inWhatIf = (name: string, file: string, from: string, to: string): Fault => ({
  name,
  file: `lib/advice/what_if/${file}`,
  from,
  to,
  chapter: "thresholds_test.ts",
});

export const faults: Fault[] = [
  inWhatIf(
    "a dead node's pods serve until Kubernetes notices",
    "fail.ts",
    "noteDeath(trial, node);",
    "dead.has(node);",
  ),
  inWhatIf("a dead node's pods are lost twice", "trial.ts", " && !dead.has(pod!.spec.nodeName)", ""),
  inWhatIf(
    "a threshold is judged only at the end",
    "low_point.ts",
    "if (least >= needed)",
    "if (account.ready >= needed)",
  ),
  inWhatIf(
    "a threshold that is just met fails",
    "low_point.ts",
    "if (least >= needed)",
    "if (least > needed)",
  ),
  inWhatIf("a share of pods is rounded down", "threshold.ts", "Math.ceil(", "Math.floor("),
  inWhatIf("the last zone is never lost", "each.ts", "? zonesOf(world)", "? zonesOf(world).slice(0, -1)"),
  inWhatIf("a surge's peak is its last value", "surge.ts", "Math.max(room.peak, held)", "held"),
  inWhatIf("a pod with no node holds room", "surge.ts", "!pod?.spec.nodeName ||", "!pod ||"),
];
