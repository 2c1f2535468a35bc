/** What the command needs of its process. It is a slice of the `Deno` namespace. */

export interface Reader {
  /** Gives null at the end. */
  readSync(bytes: Uint8Array): number | null;
  isTerminal(): boolean;
}

export interface Output {
  writeSync(bytes: Uint8Array): number;
  isTerminal(): boolean;
}

export interface Status {
  size: number;
  dev: number;
  ino: number | null;
  isFile: boolean;
  isDirectory: boolean;
  isCharDevice: boolean | null;
  isBlockDevice: boolean | null;
}

/** A failed call throws an error with the system's `code`, such as ENOENT. */
export interface Host {
  args: string[];
  noColor: boolean;
  env: { get(name: string): string | undefined };
  stdin: Reader;
  stdout: Output;
  stderr: Output;
  cwd(): string;
  exit(code: number): never;
  openSync(path: string): Reader & { statSync(): Status; close(): void };
  statSync(path: string): Status;
  readDirSync(path: string): Iterable<{ name: string }>;
  writeTextFileSync(path: string, text: string): void;
}
