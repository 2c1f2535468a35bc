/** `--subresource` */
import { type Call, flag, type FlagSpec, UsageError } from "../framework/command.ts";

export const SUBRESOURCE_FLAG: FlagSpec = flag.string(
  "subresource",
  '"status" is the status alone, and "resize" the CPU and memory of a pod',
);

export function subresourceOf({ flags }: Call): "status" | "resize" | undefined {
  const name = flags.string("subresource") || undefined;
  if (name === undefined || name === "status" || name === "resize") return name;
  throw new UsageError(`Podlab does not support --subresource=${name}, only status and resize`);
}
