/** The part of a KubeletConfiguration that changes what Podlab models. Periods are seconds. */
import { MEBIBYTE } from "../base/numbers.ts";

export interface KubeletConfig {
  /** The kubelet evicts when less than this is left: bytes of memory, and a share of the disk. A Node may have its own. */
  evictionHard: { memory: number; disk: number };
  /** How often it looks. */
  evictionMonitoringPeriod: number;
  /** A pressure condition outlasts its cause by this long, so that it does not flap. */
  evictionPressureTransitionPeriod: number;
  /** The longest that a crashing container waits to be restarted. */
  maxContainerRestartPeriod: number;
  /** Podlab's own: in a pod that is meant to end, a program that it does not know succeeds after this long. */
  unknownTaskPeriod?: number;
}

export const DEFAULT_KUBELET: KubeletConfig = {
  // Images and containers share one disk, so imagefs' 15% is met before nodefs' 10%. It is a 32-bit float.
  evictionHard: { memory: 100 * MEBIBYTE, disk: Math.fround(0.15) },
  evictionMonitoringPeriod: 10,
  evictionPressureTransitionPeriod: 300,
  maxContainerRestartPeriod: 300,
};
