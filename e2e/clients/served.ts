/** Starts `podlab serve` on loopback, and runs real clients against it with a home folder of their own. */
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { createProcessGroup, type RunOptions } from "../../props/conformance/harness/processes.ts";
import { waitFor } from "../../props/conformance/harness/waiting.ts";
import { type Outcome, PODLAB } from "../process.ts";
import { type Client, findClient } from "./programs.ts";

/** Set by `deno task test:clients --quick`. A test that only the full run takes has `ignore: QUICK`. */
export const QUICK = Deno.args.includes("--quick");

export interface Served {
  /** The clients' working directory. */
  folder: string;
  kubeconfig: string;
  /** What points a client at this server, and away from the user's own files. */
  env: Record<string, string>;
  run(client: Client, args: string[], options?: RunOptions): Promise<Outcome>;
  /** Runs `podlab` with `--kubeconfig`. */
  podlab(args: string[]): Promise<Outcome>;
  stop(): Promise<void>;
}

export interface ServeSetting {
  /** Added to `podlab serve --port 0 --kubeconfig FILE`. */
  args?: string[];
  /** Written to the working directory before the server starts. */
  files?: Record<string, string>;
}

export async function writeFiles(folder: string, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    await Deno.mkdir(dirname(`${folder}/${name}`), { recursive: true });
    await Deno.writeTextFile(`${folder}/${name}`, text);
  }
}

/** The variables that keep a client's settings and caches inside `home`. */
export function clientEnv(home: string, kubeconfig: string): Record<string, string> {
  return {
    HOME: home,
    KUBECONFIG: kubeconfig,
    XDG_CACHE_HOME: `${home}/.cache`,
    XDG_CONFIG_HOME: `${home}/.config`,
    XDG_DATA_HOME: `${home}/.local/share`,
    XDG_STATE_HOME: `${home}/.local/state`,
    NO_COLOR: "1",
  };
}

export async function startServed({ args = [], files = {} }: ServeSetting = {}): Promise<Served> {
  const group = createProcessGroup();
  const { folder, stop } = group;
  const kubeconfig = `${folder}/.home/kubeconfig`;
  const env = clientEnv(dirname(kubeconfig), kubeconfig);
  try {
    await Deno.mkdir(env.HOME);
    await writeFiles(folder, files);
    group.start(Deno.execPath(), [...PODLAB, "serve", "--port", "0", "--kubeconfig", kubeconfig, ...args]);
    await waitFor("podlab serve", () => {
      group.assertAlive();
      return Promise.resolve(existsSync(kubeconfig));
    }, { everyMs: 20 });
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    folder,
    kubeconfig,
    env,
    stop,
    async run(client, args, options) {
      const outcome = await group.run(await findClient(client), args, {
        ...options,
        env: { ...env, ...options?.env },
      });
      group.assertAlive();
      return outcome;
    },
    podlab: (args) =>
      group.run(Deno.execPath(), [...PODLAB, ...args, "--kubeconfig", kubeconfig], {
        env: { NO_COLOR: "1" },
      }),
  };
}

/** Calls `use` with a new server, and stops it afterwards. */
export async function withServed(
  setting: ServeSetting,
  use: (served: Served) => Promise<void>,
): Promise<void> {
  const served = await startServed(setting);
  try {
    await use(served);
  } finally {
    await served.stop();
  }
}
