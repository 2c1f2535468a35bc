/** Holds Podlab to the answers that `deno task conformance:record` saved. Needs no program or permission. */
import { assert } from "../../lib/dev_deps.ts";
import { describeDifference, differencesIn, parseRecording } from "./harness/recording.ts";
import admission from "./recordings/admission.jsonl" with { type: "text" };
import applyRules from "./recordings/apply-rules.jsonl" with { type: "text" };
import apply from "./recordings/apply.jsonl" with { type: "text" };
import decisions from "./recordings/decisions.jsonl" with { type: "text" };
import devices from "./recordings/devices.jsonl" with { type: "text" };
import dump from "./recordings/dump.jsonl" with { type: "text" };
import hpa from "./recordings/hpa.jsonl" with { type: "text" };
import lessons from "./recordings/lessons/index.ts";
import manifestRules from "./recordings/manifest-rules.jsonl" with { type: "text" };
import manifests from "./recordings/manifests.jsonl" with { type: "text" };
import security from "./recordings/security.jsonl" with { type: "text" };
import policies from "./recordings/policies.jsonl" with { type: "text" };
import policyRules from "./recordings/policy-rules.jsonl" with { type: "text" };
import profiles from "./recordings/profiles.jsonl" with { type: "text" };
import stories from "./recordings/stories/index.ts";
import volumes from "./recordings/volumes.jsonl" with { type: "text" };
import yamlRules from "./recordings/yaml-rules.jsonl" with { type: "text" };
import yaml from "./recordings/yaml.jsonl" with { type: "text" };
import { SUITES } from "./suites/all.ts";

const RECORDINGS: Record<string, string> = {
  admission,
  apply,
  "apply-rules": applyRules,
  decisions,
  devices,
  dump,
  hpa,
  lessons,
  manifests,
  "manifest-rules": manifestRules,
  security,
  policies,
  "policy-rules": policyRules,
  profiles,
  stories,
  volumes,
  yaml,
  "yaml-rules": yamlRules,
};
const MAX_BYTES = 2_000_000;

for (const suite of SUITES) {
  Deno.test(`recorded ${suite.name} get the answers that Kubernetes gave`, () => {
    const exchanges = parseRecording(RECORDINGS[suite.name] ?? "");
    assert(exchanges.length > 0, `Record ${suite.name}, and import the file as text in replay_test.ts`);
    for (const item of suite.nameOf && Array.isArray(suite.cases) ? suite.cases : []) {
      const name = `${suite.name}/${suite.nameOf!(item)}`;
      const isRecorded = exchanges.some((exchange) => suite.nameOf!(exchange.case) === suite.nameOf!(item));
      assert(isRecorded, `${name} has no recording: run deno task conformance:record --suite ${name}`);
    }
    const differing = exchanges.filter((exchange) => differencesIn(suite, exchange).length > 0);
    if (differing.length === 0) return;
    const first = describeDifference(suite, differing[0]);
    throw new Error(`${differing.length} of ${exchanges.length} cases differ. The first:\n${first}`);
  });
}

Deno.test("the recordings stay within 2 MB", () => {
  const bytes = new Blob(Object.values(RECORDINGS)).size;
  assert(bytes <= MAX_BYTES, `They take ${bytes} bytes`);
});
