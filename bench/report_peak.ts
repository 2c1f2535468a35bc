/** Preloaded into a measured process: its last line on stderr is its peak resident memory, in KiB. */
import process from "node:process";

addEventListener("unload", () => console.error(process.resourceUsage().maxRSS));
