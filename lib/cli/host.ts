/**
 * The process that the command runs in. The interface is a slice of Deno's, which serves as it is. Deno has
 * Node's modules too, but loading `node:fs` would add about 40 ms to every start.
 */

export interface Reader {
  /** Gives null at the end. */
  readSync(bytes: Uint8Array): number | null;
}

export interface Output {
  writeSync(bytes: Uint8Array): number;
  isTerminal(): boolean;
}

/** A failed call throws an error with the system's `code`, such as ENOENT. */
export interface Host {
  args: string[];
  noColor: boolean;
  env: { get(name: string): string | undefined };
  stdin: Reader & { isTerminal(): boolean };
  stdout: Output;
  stderr: Output;
  cwd(): string;
  exit(code: number): never;
  openSync(path: string): Reader & { statSync(): { size: number }; close(): void };
  readDirSync(path: string): Iterable<{ name: string }>;
  writeTextFileSync(path: string, text: string): void;
}

export const host: Host = globalThis.Deno ?? (await import("./node_host.ts")).nodeHost;

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}

/** Whether Deno refused for want of a permission. */
export function isNotPermitted(error: unknown): error is Error & { name: "NotCapable" } {
  return error instanceof Error && error.name === "NotCapable";
}
