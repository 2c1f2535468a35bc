/** `deno task site [--build] [--port N]`: builds the site into dist/, and serves it on loopback. */
import { exitWithUsage, readFlags, ROOT } from "./command.ts";
import { buildSite } from "./site/build.ts";
import { SiteError } from "./site/error.ts";
import { shrinkScripts } from "./site/scripts.ts";
import { serveSite } from "./site/serve.ts";
import { BUDGET, ENGINE, gzippedSize, heaviestPage } from "./site/sizes.ts";

const USAGE = "deno task site [--build] [--port N]";
const flags = readFlags(USAGE, { build: { type: "boolean" }, port: { type: "string", default: "8000" } });
const port = Number(flags.port);
if (!/^\d+$/.test(flags.port) || port > 65_535) exitWithUsage(`${flags.port} is no port`, USAGE);

const folder = `${ROOT}dist`;
try {
  console.log(`Built ${await buildSite(folder)} pages in dist/.`);
  await shrinkScripts(folder);
  const { page, size } = heaviestPage(folder);
  console.log(`The heaviest page, ${page}, opens with ${size} gzipped bytes.`);
  console.log(`The engine, fetched on first use, is ${gzippedSize(folder, [ENGINE])}.`);
  if (size > BUDGET) {
    console.error(`${page} is over the budget of ${BUDGET} bytes.`);
    Deno.exitCode = 1;
  }
  if (!flags.build) console.log(`Serving http://127.0.0.1:${serveSite(folder, port).addr.port}/`);
} catch (error) {
  if (error instanceof Deno.errors.AddrInUse) exitWithUsage(`Port ${port} is in use`, USAGE);
  if (!(error instanceof SiteError)) throw error;
  console.error(error.message);
  Deno.exitCode = 1;
}
