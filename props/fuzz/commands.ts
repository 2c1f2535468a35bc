/** Command lines made of each command's own flags, with values that suit some other flag as often as not. */
import { fc } from "../../lib/dev_deps.ts";
import type { Command, FlagSpec } from "../../lib/kubectl/framework/command.ts";
import { KUBECTL_COMMANDS } from "../../lib/kubectl/kubectl.ts";
import { PODLAB_COMMANDS } from "../../lib/shell/podlab/podlab.ts";
import { QUANTITIES, SELECTORS, TEMPLATES } from "./grammars.ts";
import { NUMBERS, sequence, words } from "./text.ts";

const TARGETS = words(`
  pod/solo pod/stuck deploy/web deploy/web sts/db ds/logs rc/old job/once cronjob/nightly hpa/web pdb/web node/n1
  svc/web cm/web secret/web quota/web limits/web pvc/local pv/local ns/other pc/high pods nodes all events rs
  n1 solo web new pod/ / constructor pod.spec.containers`);
const CHANGES = words(
  "a=b a- a=b:NoExecute a:NoSchedule- app=nginx:2 *=x = __proto__=x cpu=1,memory=1Gi -- sh",
);
const PATCHES = words(`
  {} [] null [null] {"spec":null} {"metadata":null} {"status":null} {"spec":{"template":null}} {"$patch":"delete"}
  {"spec":{"containers":[null]}} {"spec":{"$retainKeys":1}} {"spec":{"$setElementOrder/containers":[null]}}
  [{"op":"remove","path":""}] [{"op":"move","from":"/spec","path":"/spec/a"}] [{"op":"add","path":"/metadata"}]`);
const ANY_VALUE = fc.oneof(
  NUMBERS,
  QUANTITIES,
  SELECTORS,
  TARGETS,
  CHANGES,
  fc.constantFrom("", "true", "5s", "-1s", "50%", "80:80", "shop.yaml", "client", "server"),
);
const FITTING = new Map(Object.entries({
  output: fc.oneof(
    words("json yaml wide name custom-columns=A:.spec,B custom-columns=A:.metadata.name"),
    sequence("jsonpath=", TEMPLATES),
  ),
  patch: PATCHES,
  type: words("json merge strategic NodePort"),
  for: words("delete create condition=Ready condition= jsonpath={.spec}=1 jsonpath={..name}"),
  "sort-by": words(".spec .metadata.name .status.conditions[*] {"),
  selector: SELECTORS,
  overrides: PATCHES,
}));

function flag({ name, type }: FlagSpec): fc.Arbitrary<string> {
  if (type === "boolean") return fc.constant(`--${name}`);
  const value = fc.oneof({ arbitrary: FITTING.get(name) ?? NUMBERS, weight: 2 }, ANY_VALUE);
  return sequence(`--${name}=`, value);
}

function lineOf(program: string, { name, flags }: Command): fc.Arbitrary<string[]> {
  // Without these, a command would seldom get past its usage check.
  const needed = flags.filter(({ name }) => ["image", "patch", "for", "replicas", "max"].includes(name));
  return fc.tuple(
    fc.oneof({ arbitrary: fc.tuple(TARGETS), weight: 5 }, fc.array(ANY_VALUE, { maxLength: 2 })),
    fc.tuple(...needed.map(flag)),
    flags.length > 0 ? fc.array(fc.oneof(...flags.map(flag)), { maxLength: 3 }) : fc.constant([]),
    fc.oneof(fc.constant([]), fc.array(CHANGES, { maxLength: 2 })),
  ).map((parts) => [program, ...name.split(" "), ...parts.flat()]);
}

export const COMMAND_LINES: fc.Arbitrary<string[]> = fc.noBias(fc.oneof(
  ...KUBECTL_COMMANDS.map((command) => lineOf("kubectl", command)),
  ...PODLAB_COMMANDS.map((command) => lineOf("podlab", command)),
));

export function asScript(lines: string[][]): string {
  return lines.map((line) => line.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ")).join("\n");
}
