/** `deno task coverage`: runs the tests, and fails if they take too few of the rule modules' branches. */
import { sum } from "../lib/base/numbers.ts";
import { ROOT } from "./command.ts";

const LEAST_PERCENT = 95;
const RULES = [
  "lib/admission/",
  "lib/scheduler/",
  "lib/kubelet/",
  "lib/autoscaler/",
  ...["selectors", "taints", "node_selector"].map((name) => `lib/api/matching/${name}.ts`),
  "lib/api/qos.ts",
  "lib/api/quantity.ts",
  "lib/api/resources.ts",
  "lib/apiserver/budget_rules.ts",
  "lib/client/drain_filters.ts",
  "lib/controllers/nodes/no_execute.ts",
  "lib/controllers/nodes/zones.ts",
];
const TEST_CODE = /(_test|\/test_objects)\.ts$/;

interface Branches {
  path: string;
  taken: number;
  total: number;
}

function deno(...args: string[]): string {
  const output = new Deno.Command(Deno.execPath(), { args, cwd: ROOT, stderr: "inherit" }).outputSync();
  const text = new TextDecoder().decode(output.stdout);
  if (output.success) return text;
  console.error(`${text}\ndeno ${args[0]} failed, so coverage was not measured.`);
  Deno.exit(1);
}

function parseLcov(lcov: string): Branches[] {
  return lcov.split("end_of_record").map((record) => {
    const field = (name: string): string => new RegExp(`^${name}:(.*)$`, "m").exec(record)?.[1] ?? "";
    return { path: field("SF").replace(ROOT, ""), taken: Number(field("BRH")), total: Number(field("BRF")) };
  });
}

function combined(path: string, files: Branches[]): Branches {
  return { path, taken: sum(files, ({ taken }) => taken), total: sum(files, ({ total }) => total) };
}

function percent({ taken, total }: Branches): number {
  return 100 * taken / total;
}

function row(branches: Branches): string {
  const { path, taken, total } = branches;
  return `${percent(branches).toFixed(1).padStart(6)}%  ${`${taken}/${total}`.padStart(9)}  ${path}`;
}

// A moved file should fail now, and not after the tests have run.
for (const path of RULES) Deno.statSync(ROOT + path);

const profiles = Deno.makeTempDirSync({ prefix: "podlab-coverage-" });
addEventListener("unload", () => Deno.removeSync(profiles, { recursive: true }));
deno("test", "--no-check", "--reporter=dot", `--coverage=${profiles}`, "--coverage-raw-data-only");
const files = parseLcov(deno("coverage", "--lcov", profiles))
  .filter(({ path }) => RULES.some((rule) => path.startsWith(rule)) && !TEST_CODE.test(path));

const areas = RULES.map((rule) => combined(rule, files.filter(({ path }) => path.startsWith(rule))));
const all = combined("all rule modules", files);
const weak = files.filter((file) => percent(file) < LEAST_PERCENT);
if (weak.length > 0) console.log(`Files under ${LEAST_PERCENT}%:\n${weak.map(row).join("\n")}\n`);
console.log(`Branches taken:\n${[...areas, all].map(row).join("\n")}`);

const unmeasured = areas.filter(({ total }) => total === 0);
for (const { path } of unmeasured) console.error(`No test loads ${path}.`);
if (percent(all) < LEAST_PERCENT) console.error(`The rule modules need ${LEAST_PERCENT}%.`);
Deno.exit(unmeasured.length === 0 && percent(all) >= LEAST_PERCENT ? 0 : 1);
