/** Pins what other programs rely on, so that a break shows in a diff. */
import config from "../deno.json" with { type: "json" };
import shop from "../examples/shop.yaml" with { type: "text" };
import { isRecord } from "../lib/base/records.ts";
import { COMMON_FLAGS, SUBCOMMANDS } from "../lib/cli/subcommands.ts";
import { assert, assertEquals } from "../lib/dev_deps.ts";
import type { FlagSpec } from "../lib/kubectl/framework/command.ts";
import { KUBECTL_COMMANDS } from "../lib/kubectl/kubectl.ts";
import { PODLAB_COMMANDS } from "../lib/shell/podlab/podlab.ts";
import { Cluster } from "../mod.ts";
import { assertCurrent } from "./pinned.ts";
import { deno, outputOf } from "./process.ts";
import pinned from "./surface.txt" with { type: "text" };

/** In `deno doc`, a declaration follows its place, its comment ends at a blank line, and its members come last. */
async function declarations(entry: string): Promise<string[]> {
  const [, ...symbols] = (await outputOf(deno(["doc", entry]))).split(/^Defined in .*\n\n/m);
  assert(symbols.length > 0, `deno doc found nothing in ${entry}`);
  return symbols.flatMap((symbol) => {
    const [signature] = symbol.split("\n");
    if (!/^(class|interface|namespace) /.test(signature)) return [signature];
    const members = symbol.trimEnd().split("\n\n").slice(1).at(-1)?.match(/^ {2}[^ @].*/gm) ?? [];
    return [signature, ...members];
  });
}

/** The signatures are under the file that has them all. */
async function exportLine([name, file]: [string, string]): Promise<string> {
  return [`${name} is ${file}:`, ...name === "./cli" ? [] : Object.keys(await import(`../${file}`))].join(
    " ",
  );
}

function commandLines(commands: { name: string; flags: FlagSpec[] }[]): string[] {
  const flagLine = ({ name, short, type }: FlagSpec): string =>
    `  --${name}${short ? `, -${short}` : ""}: ${type}`;
  return commands.flatMap(({ name, flags }) => [name, ...flags.map(flagLine).sort()]);
}

const SCENE = `set -e
kubectl apply -f shop.yaml
kubectl create pdb web --selector=app=web --min-available=1
kubectl autoscale deployment web --max=3 --cpu=50%
podlab load deployment/web --cpu 1
sleep 60`;

const JSON_COMMANDS = [
  "podlab check shop.yaml",
  "podlab check shop.yaml --drain hdd-1 --drain-each --fail ssd-1 --rollout --hpa-max",
  "podlab size shop.yaml --nodes 1x4cpu/16Gi",
  "podlab check shop.yaml --fail-each --rollout-all --min-ready 100%",
  "podlab diff shop.yaml shop.yaml",
  "podlab why pod/db",
  "podlab why $(kubectl get pods -l app=web -o name | head -1)",
  "podlab why deployment/web",
  "podlab why pdb/web",
  "podlab why hpa/web",
  "podlab capacity deployment/web",
  "podlab plot hpa/web",
  "podlab map",
];

function keyPaths(value: unknown, path = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => keyPaths(item, `${path}[]`));
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap((
    [key, field],
  ) => [`${path}.${key}`, ...keyPaths(field, `${path}.${key}`)]);
}

function jsonKeys(): string[] {
  const cluster = new Cluster({ nodes: "none" });
  const files = { "shop.yaml": shop };
  const { code, stderr } = cluster.run(SCENE, files);
  assertEquals(code, 0, stderr);
  return JSON_COMMANDS.flatMap((command) => {
    const paths = keyPaths(JSON.parse(cluster.run(`${command} -o json`, files).stdout));
    return [command, ...[...new Set(paths)].sort().map((path) => `  ${path}`)];
  });
}

/** A declaration without its type. A flag or a key is all name. */
function nameIn(line: string): string {
  return /^ *[-.]/.test(line) ? line : line.split(/[?:(<]| =/)[0];
}

Deno.test("the public surface is as e2e/surface.txt has it", async () => {
  const sections = {
    "mod.ts": await declarations("mod.ts"),
    "The exports of deno.json": await Promise.all(Object.entries(config.exports).map(exportLine)),
    "arbitraries.ts": await declarations("arbitraries.ts"),
    "serve.ts": await declarations("serve.ts"),
    "The command line": commandLines([{ name: "(every command)", flags: COMMON_FLAGS }, ...SUBCOMMANDS]),
    "podlab in a script": commandLines(PODLAB_COMMANDS),
    "kubectl in a script": commandLines(KUBECTL_COMMANDS),
    "The keys of -o json": jsonKeys(),
  };
  const current = new Set(Object.values(sections).flat());
  const earlier = [...new Set(pinned.split("\n"))].filter((line) => /^[^#]/.test(line) && !current.has(line));
  // A flag that has come to repeat still takes one value.
  const once = [...current].map((line) => line.replace(/^( {2}--.*): list$/, "$1: string"));
  const names = new Set([...current, ...once].map(nameIn));
  assertEquals(earlier.filter((line) => !names.has(nameIn(line))), [], "These were released, and have gone");
  const text = Object.entries({ ...sections, "Released forms of what has since been widened": earlier })
    .map(([title, lines]) => `# ${title}\n\n${lines.join("\n")}\n`).join("\n");
  await assertCurrent("e2e/surface.txt", text, "surface:update");
});
