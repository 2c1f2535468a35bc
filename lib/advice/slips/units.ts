/** Amounts whose unit is valid and wrong. */
import { parseQuantity, toMillis, toUnits } from "../../api/quantity.ts";
import type { KubeObject, ResourceRequirements } from "../../api/types.ts";
import { podSpecIn, type Slip } from "./slip.ts";

/** No process starts in less, so a smaller amount has lost its unit or has the wrong one. */
const LEAST_BYTES = 100_000;

export function unitSlips(object: KubeObject): Slip[] {
  const pod = podSpecIn(object);
  if (!pod) return [];
  return [
    ...slipsIn(pod.spec.resources, pod.path),
    ...(["initContainers", "containers"] as const).flatMap((list) =>
      (pod.spec[list] ?? []).flatMap(({ resources }, i) => slipsIn(resources, `${pod.path}.${list}[${i}]`))
    ),
  ];
}

function slipsIn(resources: ResourceRequirements | undefined, parent: string): Slip[] {
  return (["limits", "requests"] as const).flatMap((side) =>
    Object.entries(resources?.[side] ?? {}).flatMap(([resource, amount]) => {
      const slip = resource === "cpu"
        ? cpuSlip(amount)
        : (resource === "memory" || resource === "ephemeral-storage") && bytesSlip(amount);
      return slip ? [{ path: `${parent}.resources.${side}[${resource}]`, ...slip }] : [];
    })
  );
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
