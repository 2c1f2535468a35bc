/** The smallest cases on which Podlab has differed, each with the real scheduler's answer. */
import { assertEquals } from "../../../../lib/dev_deps.ts";
import { differencesIn, parseRecording } from "../../harness/recording.ts";
import recording from "../../recordings/decisions_shrunk.jsonl" with { type: "text" };
import { decisionsSuite } from "../decisions.ts";

/** In the order of the recording. */
const RULES = [
  "a preference that compares a label with a word fails the attempt when several nodes fit",
  "the default spread counts no pods when a Service and a StatefulSet disagree on a label",
  "a waiting claim that a pod lists twice must find two volumes",
  "evicting either of two users of a ReadWriteOncePod claim counts as freeing it",
];

const exchanges = parseRecording(recording);

for (const [i, rule] of RULES.entries()) {
  Deno.test(rule, () => assertEquals(differencesIn(decisionsSuite, exchanges[i]), []));
}
