/** Does a write give the same stored object, refusal and warnings as on the real API server? */
import type { Suite } from "../suite.ts";
import { askKubernetes, askPodlab, type Verdict } from "./manifests/answers.ts";
import { manifestCases } from "./manifests/arbitrary.ts";
import { edited, FIXTURES, type ManifestCase, manifestOf } from "./manifests/cases.ts";
import { compareVerdicts } from "./manifests/comparison.ts";
import fixedText from "./manifests/fixed_cases.jsonl" with { type: "text" };

function script(item: ManifestCase): string {
  const send = (verb: string, objects: object[]): string =>
    `kubectl ${verb} --validate=${item.lenient ? "warn" : "strict"} -f - <<'EOF'\n` +
    `${objects.map((object) => JSON.stringify(object)).join("\n---\n")}\nEOF\n`;
  const manifest = manifestOf(item);
  return send("create", FIXTURES) + send("create -o yaml", [manifest]) +
    (item.update ? send("replace -o yaml", [edited(manifest, item, item.update)]) : "");
}

export const manifestsSuite: Suite<ManifestCase, Verdict> = {
  name: "manifests",
  plane: { controllers: false, kubelet: false },
  cases: manifestCases,
  counts: { live: 1000, recorded: 200 },
  ask: askKubernetes,
  compare: (item, answer) => compareVerdicts(answer, askPodlab(item)),
  outcome: (_, { updated, object }) => `${object ? "valid" : "invalid"}${updated ? " update" : ""}`,
  script,
};

const fixedCases: ManifestCase[] = fixedText.trim().split("\n").map((line) => JSON.parse(line));

/** One case for each rule, and the shrunk case of each difference that the generated ones have shown. */
export const manifestRulesSuite: Suite<ManifestCase, Verdict> = {
  ...manifestsSuite,
  name: "manifest-rules",
  cases: fixedCases,
  counts: { live: fixedCases.length, recorded: fixedCases.length },
};
