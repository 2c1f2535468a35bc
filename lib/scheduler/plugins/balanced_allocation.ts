/** Prefers the node whose cpu and memory would be equally full, so that neither is left stranded. */
import { MAX_SCORE, type Plugin } from "../framework.ts";
import { needsOf } from "../requests.ts";

export const balancedAllocation = (): Plugin => ({
  score({ pod }) {
    const { cpu, memory } = needsOf(pod.spec);
    // A pod that asks for nothing moves no balance, and all such pods would pile onto the same node.
    if (cpu === 0 && memory === 0) return undefined;
    return {
      score({ allocatableCpu, allocatableMemory, requestedCpu, requestedMemory }) {
        if (allocatableCpu === 0 || allocatableMemory === 0) return MAX_SCORE;
        const cpuShare = Math.min(1, (requestedCpu + cpu) / allocatableCpu);
        const memoryShare = Math.min(1, (requestedMemory + memory) / allocatableMemory);
        return Math.floor((1 - Math.abs(cpuShare - memoryShare) / 2) * MAX_SCORE);
      },
    };
  },
});
