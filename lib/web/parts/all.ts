/** Every command, for help, completion and the verbs that no other part has. */
import "../engine.ts";

export { complete } from "../../shell/complete.ts";
export { PROGRAMS } from "../../shell/session.ts";
