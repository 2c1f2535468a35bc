/** Bundles each of the site's scripts into one file. */
import { minify } from "npm:terser@5";
import { ROOT } from "../command.ts";
import { SiteError } from "./error.ts";

const SCRIPTS = ["page", "copy", "worker", "codemirror"];

export async function bundleScripts(folder: string): Promise<void> {
  // In turn, since the first `deno bundle` on a machine installs its bundler, and two at once can fail at that.
  for (const name of SCRIPTS) await bundle(name, folder);
}

async function bundle(name: string, folder: string): Promise<void> {
  const file = `${folder}/${name}.js`;
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--minify", "--platform=browser", `--output=${file}`, `lib/web/${name}.ts`],
    cwd: ROOT,
  }).output();
  if (!success) throw new SiteError(`Cannot bundle ${name}.ts:\n${new TextDecoder().decode(stderr)}`);
}

/** Takes 4% off what Deno's own minifier leaves. It is slow, so a build for one test file goes without. */
export async function shrinkScripts(folder: string): Promise<void> {
  for (const file of SCRIPTS.map((name) => `${folder}/${name}.js`)) {
    const { code } = await minify(Deno.readTextFileSync(file), { module: true, ecma: 2020 });
    Deno.writeTextFileSync(file, code!);
  }
}
