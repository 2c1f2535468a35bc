import { assertFilesAndStreams } from "./files_and_streams.ts";
import { PODLAB } from "./process.ts";

Deno.test("links, devices, full disks and non-blocking pipes give a result or one clear error", () =>
  assertFilesAndStreams([Deno.execPath(), ...PODLAB]));
