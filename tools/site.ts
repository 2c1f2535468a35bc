/** `deno task site [--build] [--port N]`: builds the site into dist/, and serves it on loopback. */
import { exitWithUsage, readFlags, ROOT } from "./command.ts";
import { buildSite } from "./site/build.ts";
import { SiteError } from "./site/error.ts";
import { serveSite } from "./site/serve.ts";

/** For all script together, in gzipped bytes. */
const SCRIPT_BUDGET = 200_000;
const USAGE = "deno task site [--build] [--port N]";
const flags = readFlags(USAGE, { build: { type: "boolean" }, port: { type: "string", default: "8000" } });
const port = Number(flags.port);
if (!/^\d+$/.test(flags.port) || port > 65_535) exitWithUsage(`${flags.port} is no port`, USAGE);

const folder = `${ROOT}dist`;
try {
  const { pages, scriptBytes } = await buildSite(folder);
  console.log(`Built ${pages} pages in dist/, with ${scriptBytes} bytes of script when gzipped.`);
  if (scriptBytes >= SCRIPT_BUDGET) {
    console.error(`The script is over its budget of ${SCRIPT_BUDGET} bytes.`);
    Deno.exitCode = 1;
  }
  if (!flags.build) console.log(`Serving http://127.0.0.1:${serveSite(folder, port).addr.port}/`);
} catch (error) {
  if (error instanceof Deno.errors.AddrInUse) exitWithUsage(`Port ${port} is in use`, USAGE);
  if (!(error instanceof SiteError)) throw error;
  console.error(error.message);
  Deno.exitCode = 1;
}
