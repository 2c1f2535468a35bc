/** Bundles the page's script and the worker's, and measures them. */
import { gzipSync } from "node:zlib";
import { ROOT } from "../command.ts";
import { SiteError } from "./error.ts";

/** Gives the gzipped size. */
export async function bundleScripts(folder: string): Promise<number> {
  const [page, worker] = await Promise.all([bundle("page", folder), bundle("worker", folder)]);
  return page + worker;
}

async function bundle(name: string, folder: string): Promise<number> {
  const file = `${folder}/${name}.js`;
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--minify", "--platform=browser", `--output=${file}`, `lib/web/${name}.ts`],
    cwd: ROOT,
  }).output();
  if (!success) throw new SiteError(`Cannot bundle ${name}.ts:\n${new TextDecoder().decode(stderr)}`);
  return gzipSync(await Deno.readFile(file), { level: 9 }).length;
}
