import { assert, assertEquals, assertFalse, fc } from "../../dev_deps.ts";
import { challengeStarted, isInChallenge, judgementOf, ranTo, reachedIn, withEdits } from "./lesson.ts";
import {
  answered,
  carriedOver,
  edited,
  isSameState,
  isTyped,
  merged,
  newWork,
  replaced,
  stopped,
  wentBack,
  type Work,
} from "./model.ts";
import { checked, verdictOf } from "./playground.ts";
import { FRESH, lastOutput, PARTS, replayed, typed } from "./testing.ts";

const edit = (work: Work, text: string): Work => edited(work, "a.yaml#1", text, "");
const reset = (work: Work): Work => replaced(work, "Before Reset", FRESH);

Deno.test("no order of buttons loses a typed command, and Reset can always be undone", () => {
  const moves: ((work: Work) => Work)[] = [
    ...[3, 4, 6, 8].map((end) => (work: Work) => ranTo(work, PARTS, end)),
    (work) => challengeStarted(work, PARTS),
    (work) => checked(work, ""),
    (work) => edit(work, `edit ${work.log.length}`),
    (work) => work.earlier.length > 0 ? wentBack(work, work.earlier.at(-1)!) : work,
    (work) => carriedOver(work, FRESH, []),
    reset,
  ];
  fc.assert(
    fc.property(fc.array(fc.option(fc.constantFrom(...moves), { freq: 3 }), { maxLength: 12 }), (chosen) => {
      const work = chosen.reduce(
        (work, move, index) => move?.(work) ?? typed(work, `typed ${index};`),
        FRESH,
      );
      const kept = JSON.stringify([work, ...work.earlier].map(({ log }) => log.filter(isTyped)));
      chosen.forEach((move, index) => assert(move || kept.includes(`typed ${index};`)));
      if (!isSameState(work, FRESH)) assert(isSameState(wentBack(reset(work), reset(work).earlier[0]), work));
    }),
  );
});

Deno.test("a step goes on from the last, with the edits, and a done one starts over", () => {
  const first = ranTo(edit(FRESH, "mine"), PARTS, 3);
  assertEquals(lastOutput(first), "mine\n");
  const second = ranTo(typed(first, "echo typed"), PARTS, 4);
  assertEquals([reachedIn(second.log), second.log.filter(isTyped).length, second.earlier], [4, 1, []]);
  const again = ranTo(second, PARTS, 3);
  assertEquals([reachedIn(again.log), again.log.filter(isTyped).length], [3, 0]);
  assert(isSameState(again.earlier[0], second));
});

Deno.test("a challenge starts from the lesson's own files, however it is reached", () => {
  const touched = typed(edit(FRESH, "mine"), "echo typed");
  for (const work of [challengeStarted(touched, PARTS), ranTo(touched, PARTS, 8), ranTo(FRESH, PARTS, 6)]) {
    assert(isInChallenge(work.log));
    assertEquals(replayed(work).log.find(({ part }) => part === 5)?.outcome?.output, "# a.yaml\nfirst\n");
  }
  assertFalse(isInChallenge(ranTo(touched, PARTS, 6).log));
  assertEquals(lastOutput(typed(withEdits(challengeStarted(touched, PARTS), PARTS), "cat a.yaml")), "mine\n");
});

Deno.test("a challenge's verdict goes stale, and its being solved outlasts Reset", () => {
  const asked = typed(challengeStarted(FRESH, PARTS), "podlab solved");
  const judgement = { solved: true, parts: [], rules: [], hints: [] };
  const work = answered(asked, asked.log.at(-1)!.action, { output: "", code: 0, judgement });
  const staleness = [work, typed(work, "ls"), edit(work, "x"), challengeStarted(work, PARTS)]
    .map((each) => judgementOf(each, PARTS)?.isStale);
  assertEquals(staleness, [false, true, true, undefined]);
  assert(reset(work).isSolved);
});

Deno.test("a check's verdict is stale exactly while the form differs from what was checked", () => {
  const work = replayed(checked(newWork("1", []), "example"));
  assertEquals(verdictOf(work, "example")?.isStale, false);
  for (const [field, original] of [["manifests", "example"], ["nodes", ""], ["zones", ""]]) {
    const changed = edited(work, field, "2", original);
    assertEquals(verdictOf(changed, "example")?.isStale, true);
    assertEquals(verdictOf(edited(changed, field, original, original), "example")?.isStale, false);
  }
});

Deno.test("Stop keeps what has finished, and undoes a start over", () => {
  const settled = replayed(typed(FRESH, "echo one"));
  assertEquals(stopped(checked(settled, ""), settled.log).log, settled.log);
  const further = replayed(typed(settled, "echo two"));
  assertEquals(stopped(typed(further, "endless"), settled.log).log, further.log);
  const queued = typed(typed(settled, "endless"), "waiting");
  assert(isSameState(stopped(queued, settled.log).earlier[0], queued));
});

Deno.test("a changed lesson keeps edits, and even the text of a file that it no longer has", () => {
  const old = edit(ranTo(FRESH, PARTS, 4), "mine");
  const kept = carriedOver(old, { ...FRESH, edition: "2" }, ["a.yaml#1"]);
  assertEquals([kept.edition, kept.edits, kept.log], ["2", old.edits, FRESH.log]);
  const orphaned = carriedOver(old, FRESH, []);
  assertEquals(lastOutput(typed(wentBack(orphaned, orphaned.earlier[0]), "cat a.yaml")), "mine\n");
});

Deno.test("merging keeps both tabs' states, predictions and solved challenge", () => {
  const theirs = { ...edit(FRESH, "theirs"), predictions: { a: "1" }, isSolved: true };
  const work = merged({ ...edit(FRESH, "mine"), predictions: { b: "2" } }, theirs);
  assertEquals([work.edits["a.yaml#1"], work.earlier[0].edits["a.yaml#1"]], ["mine", "theirs"]);
  assertEquals([work.predictions, work.isSolved], [{ a: "1", b: "2" }, true]);
});
