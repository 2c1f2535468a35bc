/** Amounts whose unit is valid and wrong. */
import { parseQuantity, toMillis, toUnits } from "../../api/quantity.ts";
import type { KubeObject, ResourceRequirements } from "../../api/types.ts";
import { podSpecIn, type Slip } from "./slip.ts";

/** No process starts in less, so a smaller amount has lost its unit or has the wrong one. */
const LEAST_BYTES = 100_000;

export function unitSlips(object: KubeObject): Slip[] {
  const pod = podSpecIn(object);
  if (!pod) return [];
  const slips: Slip[] = [];
  const look = (resources: ResourceRequirements | undefined, parent: string): void => {
    for (const side of ["limits", "requests"] as const) {
      for (const resource in resources?.[side]) {
        const amount = resources[side][resource];
        const slip = resource === "cpu"
          ? cpuSlip(amount)
          : (resource === "memory" || resource === "ephemeral-storage") && bytesSlip(amount);
        if (slip) slips.push({ path: `${parent}.resources.${side}[${resource}]`, ...slip });
      }
    }
  };
  look(pod.spec.resources, pod.path);
  for (const list of ["initContainers", "containers"] as const) {
    pod.spec[list]?.forEach(({ resources }, i) => look(resources, `${pod.path}.${list}[${i}]`));
  }
  return slips;
}

function cpuSlip(amount: string): Omit<Slip, "path"> | undefined {
  const [, digits] = /^(\d+)([KMGT]i|[MGT])$/.exec(amount) ?? [];
  return digits === undefined ? undefined : {
    message: `${amount} is ${toUnits(parseQuantity(amount)).toLocaleString("en")} cores`,
    hint: `CPU is counted in cores, or with "m" in thousandths of one. Did you mean ${digits}m?`,
  };
}

function bytesSlip(amount: string): Omit<Slip, "path"> | undefined {
  const bytes = toMillis(parseQuantity(amount)) / 1000;
  if (bytes === 0 || bytes >= LEAST_BYTES || /[ki]$/.test(amount)) return undefined;
  return {
    message: `${amount} is ${bytes} bytes`,
    hint: amount.endsWith("m")
      ? `The suffix "m" means thousandths. Did you mean ${amount.slice(0, -1)}Mi?`
      : `A number without a suffix counts bytes. Did you mean ${amount}Mi?`,
  };
}
