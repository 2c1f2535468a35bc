/** Child processes and their scratch folder, which are gone however this program ends. */

export interface Daemon {
  pid: number;
  /** What it has logged since the last call, in whole lines. */
  takeLog(): string;
  stop(): Promise<void>;
}

export interface Finished {
  stdout: string;
  stderr: string;
  code: number;
}

export interface RunOptions {
  cwd?: string;
  stdin?: string;
  env?: Record<string, string>;
}

export interface ProcessGroup {
  folder: string;
  /** Starts a program that should run until `stop`. Unless `keepLog` is set, only the log's end is kept. */
  start(program: string, args: string[], keepLog?: boolean): Daemon;
  run(program: string, args: string[], options: RunOptions): Promise<Finished>;
  /** Throws, with its last words, if a started program has ended. */
  assertAlive(): void;
  stop(): Promise<void>;
}

const LOG_TAIL = 2000;
const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
const cleanUps = new Set<() => void>();
let guarding = false;

function guardExit(): void {
  if (guarding) return;
  guarding = true;
  for (const event of ["unload", "error", "unhandledrejection"]) {
    addEventListener(event, () => cleanUps.forEach((cleanUp) => cleanUp()));
  }
  for (const [signal, code] of Object.entries(EXIT_CODES)) {
    Deno.addSignalListener(signal as Deno.Signal, () => Deno.exit(code));
  }
}

function kill(child: Deno.ChildProcess): void {
  try {
    child.kill("SIGKILL");
  } catch {
    // It has ended already.
  }
}

export function createProcessGroup(): ProcessGroup {
  guardExit();
  const folder = Deno.makeTempDirSync({ prefix: "podlab-conformance-" });
  const children = new Set<Deno.ChildProcess>();
  let failure: string | undefined;

  function cleanUp(): void {
    if (!cleanUps.delete(cleanUp)) return;
    children.forEach(kill);
    Deno.removeSync(folder, { recursive: true });
  }
  cleanUps.add(cleanUp);

  function spawn(program: string, options: Deno.CommandOptions): Deno.ChildProcess {
    const child = new Deno.Command(program, { ...options, stderr: "piped" }).spawn();
    children.add(child);
    child.status.then(() => children.delete(child));
    return child;
  }

  return {
    folder,
    start(program: string, args: string[], keepLog = false): Daemon {
      const child = spawn(program, { args, cwd: folder, stdin: "null", stdout: "null" });
      let log = "";
      let isWanted = true;
      const write = (text: string): void => {
        log = keepLog ? log + text : (log + text).slice(-LOG_TAIL);
      };
      child.stderr.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write })).then(() => {
        if (isWanted) failure ??= `${program} ended early:\n${log.slice(-LOG_TAIL)}`;
      });
      return {
        pid: child.pid,
        takeLog(): string {
          const lines = log.slice(0, log.lastIndexOf("\n") + 1);
          log = log.slice(lines.length);
          return lines;
        },
        async stop(): Promise<void> {
          isWanted = false;
          kill(child);
          await child.status;
        },
      };
    },
    async run(program: string, args: string[], { cwd = folder, stdin, env }: RunOptions): Promise<Finished> {
      const child = spawn(program, { args, cwd, env, stdin: stdin ? "piped" : "null", stdout: "piped" });
      // A program may end without reading its input.
      if (stdin) new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
      const { stdout, stderr, code } = await child.output();
      const decoder = new TextDecoder();
      return { stdout: decoder.decode(stdout), stderr: decoder.decode(stderr), code };
    },
    assertAlive(): void {
      if (failure) throw new Error(failure);
    },
    async stop(): Promise<void> {
      children.forEach(kill);
      await Promise.all([...children].map((child) => child.status));
      cleanUp();
    },
  };
}

/** Below the range that the system gives to outgoing connections, one of which could take a port before its server does. */
const PORTS = { first: 20_000, count: 10_000 };
let nextPort = Math.floor(Math.random() * PORTS.count);

export function freePorts(count: number): number[] {
  const ports: number[] = [];
  while (ports.length < count) {
    const port = PORTS.first + nextPort++ % PORTS.count;
    try {
      Deno.listen({ hostname: "127.0.0.1", port }).close();
      ports.push(port);
    } catch (error) {
      if (!(error instanceof Deno.errors.AddrInUse)) throw error;
    }
  }
  return ports;
}
