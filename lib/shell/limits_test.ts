import { MAX_SCRIPT_NESTING } from "../manifest/script/cursor.ts";
import page from "../../docs/reference/limits.md" with { type: "text" };
import { MAX_DEPTH } from "../api/decode/walk.ts";
import { MAX_COPIED_CHARACTERS, MAX_STEPS } from "../api/patch/json_patch.ts";
import { MAX_QUANTITY_DIGITS, MAX_QUANTITY_EXPONENT } from "../api/quantity.ts";
import { MAX_SLEEP_SECONDS } from "../api/request.ts";
import { MAX_OBJECTS } from "../apiserver/creation.ts";
import { MAX_WANTED_PODS } from "../apiserver/pod_limit.ts";
import { MAX_MADE_NODES } from "../cluster/pools/pool.ts";
import { assertEquals, assertStringIncludes, assertThrows } from "../dev_deps.ts";
import { MAX_TEMPLATE_LENGTH } from "../kubectl/print/jsonpath_syntax.ts";
import { readDocuments } from "../manifest/documents.ts";
import {
  MAX_ALIASED_VALUES,
  MAX_DOCUMENTS,
  MAX_ERRORS,
  MAX_FOLDER_DEPTH,
  MAX_FOLDER_ENTRIES,
  MAX_JSON_COLLECTIONS,
  MAX_NESTING,
  MAX_TEXT_LENGTH,
  MAX_YAML_ENTRIES,
} from "../manifest/limits.ts";
import { fileOf, workload as workloadOf } from "../manifest/test_manifests.ts";
import { MAX_SLEEP_STEPS, SLEEP_STEPS_PER_OBJECT, sleepBudget } from "../world/sleep_budget.ts";
import { MATCHING_SECONDS, MAX_LOOP_TURNS, MAX_SEQUENCE, MAX_TYPED_LINE } from "./script/limits.ts";
import { testShell } from "./testing.ts";

const HUGE = 2_000_000_000;

function workload(kind: string, name: string, spec: object, podSpec: object = {}): string {
  const isJob = kind === "Job";
  const pod = { containers: [{ name: "c", image: "x" }], ...isJob && { restartPolicy: "Never" }, ...podSpec };
  return JSON.stringify(workloadOf(kind, name, pod, { ...isJob && { selector: undefined }, ...spec }));
}

Deno.test("the page of limits gives the constants", () => {
  const stated = [...page.matchAll(/\*\*([\d,]+)( \w+)?\*\*/g)].map(([, number, unit = ""]) =>
    number.replaceAll(",", "") + unit
  );
  assertEquals(
    stated,
    [
      `${MAX_TEXT_LENGTH >> 20} MiB`,
      MAX_FOLDER_ENTRIES,
      MAX_FOLDER_DEPTH,
      MAX_DOCUMENTS,
      MAX_YAML_ENTRIES,
      MAX_JSON_COLLECTIONS,
      MAX_NESTING,
      MAX_ALIASED_VALUES,
      MAX_ERRORS,
      MAX_QUANTITY_DIGITS,
      MAX_QUANTITY_EXPONENT,
      MAX_OBJECTS,
      MAX_WANTED_PODS,
      MAX_MADE_NODES,
      MAX_STEPS,
      `${MAX_COPIED_CHARACTERS >> 20} MiB`,
      MAX_DEPTH,
      `${MAX_SLEEP_SECONDS / 86_400} days`,
      MAX_SLEEP_STEPS,
      SLEEP_STEPS_PER_OBJECT,
      MAX_LOOP_TURNS,
      MAX_SCRIPT_NESTING,
      MAX_SEQUENCE,
      MAX_TEMPLATE_LENGTH,
      `${MAX_TYPED_LINE >> 20} MiB`,
      `${MATCHING_SECONDS} s`,
    ].map(String),
  );
});

Deno.test("every way to ask for too many pods is refused, and writes nothing", () => {
  const { run, session } = testShell();
  run("kubectl create deployment web --image=x");
  const before = session.world.store.head;
  const apply = (kind: string, spec: object): string =>
    `echo '${workload(kind, "big", spec)}' | kubectl apply -f -`;
  for (
    const command of [
      `kubectl scale deployment web --replicas=${HUGE}`,
      `kubectl scale deployment web --replicas=${MAX_WANTED_PODS + 1}`,
      `kubectl patch deployment web -p '{"spec":{"replicas":${HUGE}}}'`,
      `kubectl autoscale deployment web --min=${HUGE} --max=${HUGE}`,
      apply("Deployment", { strategy: { rollingUpdate: { maxSurge: `${HUGE}%` } } }),
      apply("StatefulSet", { replicas: HUGE }),
      apply("ReplicaSet", { replicas: MAX_WANTED_PODS }),
      apply("Job", { parallelism: HUGE }),
      apply("Job", { completions: HUGE }),
    ]
  ) {
    assertStringIncludes(run(command).err, "Podlab simulates at most 200,000 pods", command);
    assertEquals(session.world.store.head.number, before.number, command);
  }
});

Deno.test("check refuses workloads that are too many together before it makes a pod", () => {
  const text = fileOf(["a", "b", "c"].map((name) => workload("Deployment", name, { replicas: 90_000 })));
  const { text: report, code } = testShell({ files: { "all.yaml": text } }).run("podlab check all.yaml");
  assertStringIncludes(report, "all.yaml:5: ");
  assertStringIncludes(report, "270000 in all");
  assertEquals(code, 2);
});

Deno.test("text that holds too much is refused before it is parsed", () => {
  const errorsOf = (text: string): string[] =>
    readDocuments(text, { file: "f" }).errors.map(({ message }) => message);
  assertEquals(errorsOf("---\n".repeat(MAX_DOCUMENTS + 1)), [
    "f:500001: Cannot read more than 500,000 documents or items at once",
  ]);
  assertEquals(errorsOf(`a: [${"1,".repeat(MAX_YAML_ENTRIES + 1)}]`), [
    "f:1: Cannot parse YAML: one document has more than 5,000,000 lines and commas",
  ]);
});

Deno.test("a sleep is refused by its pace, and not for a slow or a short one", () => {
  const { world } = testShell().session;
  const spendHour = (seconds: number): void => {
    const spend = sleepBudget(world, seconds);
    world.now += 3600;
    spend(50_000);
  };
  spendHour(10 * 3600);
  assertThrows(() => spendHour(86_400), Error, "the clock stopped after 3600 s");
});

Deno.test("the names of Object's members are ordinary keys", () => {
  for (const key of ["__proto__", "constructor"]) {
    const { text } = testShell().run(`
      kubectl create configmap c --from-literal=${key}=1 >/dev/null
      kubectl patch configmap c --type=json -p '[{"op":"replace","path":"/data/${key}","value":"2"}]' >/dev/null
      kubectl get configmap c -o jsonpath='{.data.${key}}{.metadata.${key}}'
      echo "[$${key}]"; ${key}=3; echo $${key}`);
    assertEquals(text, "2[]\n3\n");
  }
});

Deno.test("reports and errors escape control characters", () => {
  const escape = "\u001b[2J";
  const pod = { schedulerName: escape, containers: [{ name: "c", image: escape }] };
  const { run } = testShell({ files: { [`${escape}.json`]: workload("Deployment", "web", {}, pod) } });
  run("kubectl apply -f .");
  for (
    const command of [
      "podlab check . --drain-each",
      "podlab why deployment/web",
      "kubectl get deployments -o wide",
      "kubectl describe pods",
      `kubectl get pod '${escape}'`,
      `kubectl apply -f 'no${escape}'`,
    ]
  ) {
    const { text } = run(command);
    assertEquals([text.includes("\u001b"), text.includes("u001b")], [false, true], command);
  }
});

Deno.test("errors about a Secret hold none of its values", () => {
  const secret = (fields: string): string =>
    `echo '{apiVersion: v1, kind: Secret, metadata: {name: s}, ${fields}}' | kubectl apply -f -`;
  const { run } = testShell();
  run(secret("stringData: {k: hunter2}"));
  for (
    const command of [
      secret("data: {k: hunter2!}"),
      secret("stringData: hunter2"),
      secret("stringData: {k: *hunter2}"),
      `kubectl patch secret s -p '{"data":{"k":hunter2'`,
      `kubectl patch secret s --type=json -p '[{"op":"test","path":"/data/k","value":"hunter2"}]'`,
      "kubectl annotate secret s kubectl.kubernetes.io/last-applied-configuration=x",
      "kubectl get secret s -o jsonpath='{.data[?(@.a>1)]}'",
    ]
  ) {
    const { text, code } = run(command);
    assertEquals(
      [code, text.includes("hunter2"), text.includes(btoa("hunter2"))],
      [1, false, false],
      command,
    );
  }
});
