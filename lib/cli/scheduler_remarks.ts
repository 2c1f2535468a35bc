/** For the commands that print no verdict, in which to name what a scheduler's configuration leaves in doubt. */
import { formatPosition } from "../base/errors.ts";
import { oneLine } from "../base/log_text.ts";
import type { World } from "../world/world.ts";

/** A command that lists findings has shown the warnings among them, and asks only for the rest. */
export function remarkLines({ config }: World, only?: "notSimulated"): string {
  return config.scheduler.remarks.filter(({ type }) => type === (only ?? type)).map((remark) => {
    const opening = remark.type === "warning" ? "warning" : "warning: not simulated";
    return `${oneLine(`${formatPosition(remark)}: ${opening}: ${remark.message}`)}\n`;
  }).join("");
}
