/** Bundles the page's script and the worker's, with the parts that the worker fetches later. */
import { minify } from "npm:terser@5";
import { ROOT } from "../command.ts";
import { SiteError } from "./error.ts";

export async function bundleScripts(folder: string): Promise<void> {
  await Promise.all([bundle("page", folder), bundle("worker", folder)]);
  for (const name of scriptsIn(folder)) {
    // This takes 4% off what Deno's own minifier leaves.
    const { code } = await minify(Deno.readTextFileSync(`${folder}/${name}`), { module: true, ecma: 2020 });
    Deno.writeTextFileSync(`${folder}/${name}`, code!);
  }
}

export function scriptsIn(folder: string): string[] {
  return Array.from(Deno.readDirSync(folder), ({ name }) => name).filter((name) => name.endsWith(".js"));
}

async function bundle(name: string, folder: string): Promise<void> {
  const flags = ["--quiet", "--minify", "--platform=browser", "--code-splitting", `--outdir=${folder}`];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", ...flags, `lib/web/${name}.ts`],
    cwd: ROOT,
  }).output();
  if (!success) throw new SiteError(`Cannot bundle ${name}.ts:\n${new TextDecoder().decode(stderr)}`);
}
