/** Starts the real kube-scheduler on each file, and records why it would not run. */
import { FILES } from "./files.ts";

const program = `${Deno.env.get("PODLAB_K8S_BIN")}/kube-scheduler`;
const folder = await Deno.makeTempDir();
// The scheduler asks its API server one question as it sets up, and any answer will do.
const server = Deno.serve(
  { hostname: "127.0.0.1", port: 0, onListen() {} },
  () => new Response(null, { status: 404 }),
);

async function errorFor(text: string): Promise<string | null> {
  await Deno.writeTextFile(`${folder}/in.yaml`, text);
  const args = [
    "--config=in.yaml",
    "--write-config-to=out.yaml",
    "--secure-port=0",
    `--master=http://127.0.0.1:${server.addr.port}`,
  ];
  const { success, stderr } = await new Deno.Command(program, { args, cwd: folder }).output();
  if (success) return null;
  const log = new TextDecoder().decode(stderr);
  const [, quoted, block] = /"command failed" err=(?:(".*")|<\n([^]*)\n >)/.exec(log) ?? [];
  return quoted ? JSON.parse(quoted) : block?.replace(/^\t/gm, "") ?? /^panic: .*/m.exec(log)![0];
}

let lines = "";
for (const file of FILES) lines += `${JSON.stringify({ file, error: await errorFor(file) })}\n`;
await Deno.writeTextFile(new URL("errors.jsonl", import.meta.url), lines);
await server.shutdown();
await Deno.remove(folder, { recursive: true });
