/**
 * The `podlab` command: `deno run -A cli.ts --help`.
 * @module
 */
import { runProcess } from "./lib/cli/main.ts";

if (import.meta.main) await runProcess();
