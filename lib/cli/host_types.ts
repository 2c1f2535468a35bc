/** What the command needs of its process. It is a slice of the `Deno` namespace. */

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
