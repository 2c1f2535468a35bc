/** Preloaded into a measured process: its last line on stderr is its peak resident memory, in KiB. */

/** On Linux, `maxRSS` starts from the peak of the parent, which generated the input. */
function peakKiB(): number {
  if (Deno.build.os !== "linux") return globalThis.process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync("/proc/self/status"))![1]);
}

addEventListener("unload", () => console.error(peakKiB()));
