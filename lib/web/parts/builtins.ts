/** The shell's own commands, such as `sleep` and `grep`. */
import "../engine.ts";

export { BUILTINS } from "../../shell/builtins/builtins.ts";
