/**
 * The `podlab` command: `deno run -A cli.ts --help`.
 * @module
 */
import { main } from "./lib/cli/main.ts";

if (import.meta.main) Deno.exit(await main(Deno.args));
