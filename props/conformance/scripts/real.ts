/** Runs a script under bash and kubectl, against a real control plane. */
import type { KubeObject } from "../../../lib/api/types.ts";
import { readDocuments } from "../../../lib/manifest/documents.ts";
import { bodyOf } from "../api.ts";
import type { ControlPlane } from "../control_plane.ts";
import { sleep } from "../harness/waiting.ts";
import { type Bash, startBash } from "./bash.ts";
import { createObserver, observe } from "./observer.ts";
import { objectsOf, type Result, type Script, type Transcript } from "./script.ts";

/** How long nothing must have been written before a command's effects count as over. */
const QUIET_MS = 250;
/** Time for a command in the background to connect. */
export const BACKGROUND_MS = 1000;
const WATCHED = ["/apis/apps/v1/replicasets", "/api/v1/pods"];

/** It resets the control plane, so nothing else may use that meanwhile. */
export async function runOnKubernetes(plane: ControlPlane, { steps }: Script): Promise<Transcript> {
  const scratch = await Deno.makeTempDir({ dir: plane.folder });
  const cwd = `${scratch}/files`;
  await Deno.mkdir(cwd);
  const read = (file: string): string => Deno.readTextFileSync(`${cwd}/${file}`);
  const observer = createObserver();
  const results: Result[] = [];
  let bash: Bash | undefined;
  await plane.reset();
  const watches = WATCHED.map((path) => plane.api.watch(path, ({ object }) => observe(observer, object)));
  try {
    for (const step of steps) {
      if (step.type === "file") await writeFile(`${cwd}/${step.name}`, step.text);
      else if (step.type === "cluster") {
        await bash?.close();
        if (bash) await plane.reset();
        bash = await startBash(cwd, scratch, plane.env);
        await plane.useScheduler(
          step.scheduler ? readDocuments(read(step.scheduler)).documents[0].value as object : undefined,
        );
        await populate(plane, objectsOf(step.nodes, read));
        observer.bindings.length = 0;
      } else {
        const code = await bash!.run(step.text);
        if (step.text.endsWith("&")) await sleep(BACKGROUND_MS);
        if (mayWrite(step.text)) await plane.quiet(QUIET_MS);
        const bindings = observer.bindings.splice(0);
        results.push({ output: await bash!.takeOutput(), code, ...bindings.length > 0 && { bindings } });
      }
    }
  } finally {
    for (const stop of watches) stop();
    await bash?.close();
    await Deno.remove(scratch, { recursive: true });
  }
  return { results, aliases: Object.fromEntries(observer.aliases) };
}

async function writeFile(path: string, text: string): Promise<void> {
  await Deno.mkdir(path.slice(0, path.lastIndexOf("/")), { recursive: true });
  await Deno.writeTextFile(path, text);
}

async function populate(plane: ControlPlane, objects: KubeObject[]): Promise<void> {
  for (const object of objects) bodyOf(await plane.api.create(object));
  await plane.quiet(QUIET_MS);
}

function mayWrite(command: string): boolean {
  return /\bkubectl (?!(?:get|describe|explain) )|\b(?:sleep|source|bash)\b/.test(command);
}
