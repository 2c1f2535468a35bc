import { PODLAB } from "./process.ts";
import { assertShellAtTerminal } from "./terminal.ts";

Deno.test("at a terminal, Ctrl-C cancels a line or a command, and the cluster survives", {
  ignore: Deno.build.os !== "linux",
}, () => assertShellAtTerminal([Deno.execPath(), ...PODLAB]));
