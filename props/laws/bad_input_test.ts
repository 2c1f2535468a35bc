/** Whatever Podlab is given, it answers or refuses with a PodlabError. Any other exception breaks these laws. */
import { takeIn } from "../../lib/advice/intake/intake.ts";
import { parseSelector } from "../../lib/api/matching/selector_syntax.ts";
import { formatQuantity, parseQuantity } from "../../lib/api/quantity.ts";
import { assert, fc } from "../../lib/dev_deps.ts";
import { parseFlags } from "../../lib/kubectl/framework/flags.ts";
import { formatValues, runTemplate } from "../../lib/kubectl/print/jsonpath.ts";
import { parseTemplate } from "../../lib/kubectl/print/jsonpath_syntax.ts";
import { getCommand } from "../../lib/kubectl/read/get.ts";
import { parseLesson } from "../../lib/lesson/parse.ts";
import { readDocuments } from "../../lib/manifest/documents.ts";
import { parseCurve } from "../../lib/manifest/load_curve.ts";
import { createSession, runScript } from "../../lib/shell/session.ts";
import { testShell } from "../../lib/shell/testing.ts";
import * as podlab from "../../mod.ts";
import { asScript, COMMAND_LINES } from "../fuzz/commands.ts";
import { LESSONS, PROFILES, QUANTITIES, SCRIPTS, SELECTORS, TEMPLATES } from "../fuzz/grammars.ts";
import {
  type Damage,
  damaged,
  damages,
  DUMP,
  KINDS,
  MANIFESTS,
  RUNNING_SHOP,
  SHOP,
} from "../fuzz/objects.ts";
import { mutated, several, words } from "../fuzz/text.ts";
import { law } from "../law.ts";

const lesson = "23-check-your-manifests";

/** False if the work is refused. */
function succeeds(work: () => unknown): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (error instanceof podlab.PodlabError) return false;
    throw error;
  }
}

function readsOrRefuses(what: string, grammar: fc.Arbitrary<string>, read: (text: string) => unknown): void {
  law({
    says: `${what} is read or refused, and never crashes its parser`,
    when: "the text follows the grammar, but for up to three slips",
    lesson,
    given: mutated(grammar),
    runs: 50,
    reaches: { read: 0.02, refused: 0.02 },
    holds: (text, seen) => seen(succeeds(() => read(text)) ? "read" : "refused"),
  });
}

readsOrRefuses("A quantity", QUANTITIES, (text) => formatQuantity(parseQuantity(text)));
readsOrRefuses("A label selector", SELECTORS, parseSelector);
readsOrRefuses(
  "A JSONPath template",
  TEMPLATES,
  (text) => runTemplate(parseTemplate(text), { items: MANIFESTS.slice(0, 2) }).map(formatValues),
);
readsOrRefuses(
  "A list of flags",
  several(words("-o -owide -o=json -Aw -l --selector=a --watch=false --no-headers -- - pods"), " "),
  (text) => parseFlags(text.split(" "), getCommand.flags),
);
readsOrRefuses("A script", SCRIPTS, (text) => new podlab.Cluster({ nodes: "none" }).run(text));
readsOrRefuses("A lesson", LESSONS, (text) => parseLesson(text, "lesson.md"));
readsOrRefuses("A CSV load profile", PROFILES, parseCurve);

const JSON_OBJECTS = fc.constantFrom(...MANIFESTS).map((object) => JSON.stringify(object, null, 1));
readsOrRefuses("A stream of JSON objects", several(JSON_OBJECTS, "\n"), podlab.parseManifests);

const YAML_DOCUMENTS = fc.constantFrom(...SHOP.split("---\n"));
const YAML_LISTS = several(YAML_DOCUMENTS.map((text) => `- ${text.replaceAll("\n", "\n  ")}`), "\n")
  .map((items) => `apiVersion: v1\nitems:\n${items}\nkind: List\n`);
readsOrRefuses(
  "A stream of YAML documents",
  several(fc.oneof(YAML_DOCUMENTS, YAML_LISTS), "---\n"),
  podlab.parseManifests,
);

const DAMAGE = "some fields are deleted, emptied, added or given another value or type";
const ALL_KINDS = KINDS.join(",");
const TOUR = `
  kubectl get ${ALL_KINDS} -A -o wide; kubectl describe ${ALL_KINDS}; kubectl top nodes; kubectl top pods
  for it in pod/solo pod/stuck deploy/web sts/db ds/logs job/once hpa/web pdb/web; do podlab why $it; done
  podlab capacity deploy/web
  for it in deploy/web sts/db ds/logs; do
    kubectl rollout restart $it; kubectl rollout status $it --timeout=5s; kubectl rollout undo $it
  done
  kubectl drain n1 --ignore-daemonsets --force --timeout=10s; podlab fail node/n2; sleep 60`;

const WHAT_IFS = fc.constantFrom("--drain n1 --rollout", "--drain-each -o json", "--fail n2 --hpa-max");

// A dump skips validation, so it can take more damage before most of its objects are refused.
for (const [what, objects, most] of [["set of manifests", MANIFESTS, 15], ["dump", DUMP, 80]] as const) {
  const textOf = (damage: Damage[]): string =>
    JSON.stringify({ apiVersion: "v1", kind: "List", items: damaged(objects, damage) });

  law({
    says: `A damaged ${what} gets a report, whatever the check is asked`,
    when: DAMAGE,
    lesson,
    given: fc.tuple(damages(objects, most), WHAT_IFS),
    runs: 2,
    holds([damage, flags]) {
      const { text } = testShell({ nodes: "none", files: { "input.json": textOf(damage) } })
        .run(`podlab check input.json ${flags}`);
      assert(text !== "");
    },
  });

  law({
    says: `No command crashes on what is loaded from a damaged ${what}`,
    when: DAMAGE,
    lesson,
    given: damages(objects, most),
    runs: 2,
    holds: (damage) =>
      void succeeds(() => {
        const { world } = takeIn(readDocuments(textOf(damage)));
        runScript(createSession(world), TOUR, { out() {}, err() {} });
      }),
  });
}

law({
  says: "The module's functions answer or refuse damaged objects",
  when: DAMAGE,
  lesson,
  given: damages(DUMP, 10),
  runs: 5,
  holds(damage) {
    const objects = damaged(DUMP, damage);
    const all = (kind: string): object[] => objects.filter((_, index) => DUMP[index].kind === kind);
    const [pods, [quota], [autoscaler]] = ["Pod", "ResourceQuota", "HorizontalPodAutoscaler"].map(all);
    const loads = pods.map((pod) => ({ pod, usage: 1 }));
    succeeds(() => podlab.evictionOrder(loads));
    succeeds(() => podlab.shareCpu(loads, 2));
    succeeds(() => podlab.quotaUsage(quota, objects));
    const measured = pods.map((pod) => ({ pod, usage: { app: { cpu: 1 } } }));
    succeeds(() => podlab.recommendReplicas(autoscaler, { pods: measured }));
    succeeds(() => new podlab.Cluster({ nodes: all("Node") }));
    for (const pod of MANIFESTS.filter(({ kind }) => kind === "Pod")) {
      succeeds(() => podlab.schedule(pod, objects));
    }
    for (const pod of damage.map(({ path }) => objects[Number(path[0])])) {
      succeeds(() => podlab.qosClass(pod));
      succeeds(() => podlab.oomScoreAdj(pod, "1Gi"));
      succeeds(() => podlab.applyLimitRanges(pod, all("LimitRange")));
      succeeds(() => podlab.checkQuota(pod, quota));
      succeeds(() => podlab.schedule(pod, objects));
    }
  },
});

law({
  says: "A command line succeeds or prints an error, and never crashes the shell",
  when: "it has the command's own flags, with any values",
  lesson,
  given: fc.array(COMMAND_LINES, { minLength: 1, maxLength: 8 }),
  runs: 30,
  script: asScript,
  holds: (lines) => void RUNNING_SHOP.fork().run(asScript(lines), { "shop.yaml": SHOP }),
});
