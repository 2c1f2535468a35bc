/** `deno task clients:record [NAME...]` runs the scripts on a real control plane, and saves its answers. */
import { startControlPlane } from "../../../props/conformance/control_plane.ts";
import { runOnKubernetes } from "../../../props/conformance/scripts/real.ts";
import { fingerprint } from "../../../props/conformance/scripts/script.ts";
import { recordingFile, SCRIPT_NAMES, scriptNamed } from "./scripts.ts";

const plane = await startControlPlane();
try {
  for (const name of Deno.args.length > 0 ? Deno.args : SCRIPT_NAMES) {
    const script = scriptNamed(name);
    const answer = { fingerprint: fingerprint(script), ...await runOnKubernetes(plane, script) };
    await Deno.writeTextFile(recordingFile(name), `${JSON.stringify(answer)}\n`);
    console.log(`Recorded ${name}`);
  }
} finally {
  await plane.stop();
}
