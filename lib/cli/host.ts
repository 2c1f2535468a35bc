/**
 * The process that the command runs in. Deno has Node's modules too, but loading `node:fs` there would add about
 * 40 ms to every start.
 */
import type { Host } from "./host_types.ts";

export const host: Host = globalThis.Deno ?? (await import("./node_host.ts")).nodeHost;

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}

/** Whether Deno refused for want of a permission. */
export function isNotPermitted(error: unknown): error is Error & { name: "NotCapable" } {
  return error instanceof Error && error.name === "NotCapable";
}
