/** Taints and tolerations, drawn from few enough values that they often match. */
import type { Taint, Toleration } from "../../lib/api/types.ts";
import { sometimes } from "./choices.ts";
import { fc } from "./fast_check.ts";

const taintKey = fc.constantFrom("team", "spot");
const taintValue = fc.constantFrom("x", "y");
const effect = fc.constantFrom("NoSchedule", "PreferNoSchedule", "NoExecute");

export const taint: fc.Arbitrary<Taint> = fc.record({ key: taintKey, value: taintValue, effect });

export const toleration: fc.Arbitrary<Toleration> = fc.oneof(
  fc.record({ key: taintKey, value: taintValue, effect: sometimes(effect, 2) }),
  fc.record({ key: sometimes(taintKey, 2), operator: fc.constant("Exists"), effect: sometimes(effect, 2) }),
);
