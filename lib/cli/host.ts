/**
 * The process that the command runs in. Deno has Node's modules too, but loading `node:fs` there would add about
 * 40 ms to every start.
 */
import type { Host } from "./host_types.ts";

export const host: Host = globalThis.Deno ?? (await import("./node_host.ts")).nodeHost;

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}

/** Why a call of the host failed, in the system's words, which Deno gives only as text. */
export function causeOf({ message }: Error): string {
  return message.replace(/ \(os error \d+\).*/s, "").replace(/^./, (first) => first.toLowerCase());
}

const RETRY_MS = 2;

/** Waits out a descriptor that is non-blocking. */
export function patiently<T>(call: () => T): T {
  while (true) {
    try {
      return call();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** Whether Deno refused for want of a permission. */
export function isNotPermitted(error: unknown): error is Error & { name: "NotCapable" } {
  return error instanceof Error && error.name === "NotCapable";
}
