/** Prefers the node whose cpu and memory would be equally full, so that neither is left stranded. */
import { MAX_SCORE, type Plugin, type Scorer } from "../framework.ts";
import type { Crowd } from "../loads.ts";
import { needsOf } from "../requests.ts";
import { scoredRequest } from "./allocation_strategy.ts";

export interface BalancedAllocationArgs {
  /** To balance in place of cpu and memory. */
  resources?: readonly { name: string }[];
}

// A pod that asks for nothing moves no balance, and all such pods would pile onto the same node: it gets no score.
export const balancedAllocation = ({ resources }: BalancedAllocationArgs = {}): Plugin => ({
  score({ pod }) {
    if (resources?.length) {
      const requests = resources.flatMap(({ name }) => {
        const amount = scoredRequest(pod.spec, name);
        return amount === undefined ? [] : [{ name, amount }];
      });
      return requests.some(({ amount }) => amount > 0) ? balanceOf(requests) : undefined;
    }
    const { cpu, memory } = needsOf(pod.spec);
    if (cpu === 0 && memory === 0) return undefined;
    return {
      score: (node) =>
        balance(
          node.requestedCpu + cpu,
          node.allocatableCpu,
          node.requestedMemory + memory,
          node.allocatableMemory,
        ),
      addTo: (crowd, weight) => addBalances(crowd, weight, cpu, memory),
    };
  },
});

/** V8 folds a module's own constant into a loop, but reads an imported one each time round. */
const BEST = MAX_SCORE;

function balance(cpu: number, allocatableCpu: number, memory: number, allocatableMemory: number): number {
  if (allocatableCpu === 0 || allocatableMemory === 0) return BEST;
  const cpuShare = cpu < allocatableCpu ? cpu / allocatableCpu : 1;
  const memoryShare = memory < allocatableMemory ? memory / allocatableMemory : 1;
  return Math.floor((1 - Math.abs(cpuShare - memoryShare) / 2) * BEST);
}

function addBalances(
  { indexes, totals, start, end, loads }: Crowd,
  weight: number,
  cpu: number,
  memory: number,
): void {
  const { requestedCpu, allocatableCpu, requestedMemory, allocatableMemory } = loads;
  for (let i = start; i < end; i++) {
    const at = indexes[i];
    totals[i] += weight *
      balance(
        requestedCpu[at] + cpu,
        allocatableCpu[at],
        requestedMemory[at] + memory,
        allocatableMemory[at],
      );
  }
}

/** The same for any resources. It makes lists for each node, which the usual two do without. */
function balanceOf(requests: { name: string; amount: number }[]): Scorer {
  return {
    score(node) {
      const shares = requests.filter(({ name }) => node.allocatable(name) > 0)
        .map(({ name, amount }) => Math.min(1, (node.requested(name) + amount) / node.allocatable(name)));
      return Math.floor((1 - deviationOf(shares)) * BEST);
    },
  };
}

function deviationOf(shares: number[]): number {
  if (shares.length < 2) return 0;
  if (shares.length === 2) return Math.abs(shares[0] - shares[1]) / 2;
  const meanOf = (values: number[]): number => values.reduce((sum, each) => sum + each) / values.length;
  const mean = meanOf(shares);
  return Math.sqrt(meanOf(shares.map((share) => (share - mean) * (share - mean))));
}
