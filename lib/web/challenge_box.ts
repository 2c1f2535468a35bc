/// <reference lib="dom" />
/** Starts a lesson's challenge, and shows what `podlab solved` makes of the reader's answer. */
import type { PartVerdict } from "../shell/programs.ts";
import type { Desk } from "./desk.ts";
import { element, find, setText } from "./dom.ts";
import { challengeStarted, isInChallenge, judgementOf } from "./work/lesson.ts";

/** `run` runs a command as if it were typed. */
export function openChallenge(desk: Desk, run: (text: string) => void): void {
  const { parts } = desk.opening;
  const box = find("#challenge-box");
  const [start, judge, hint] = ["start", "judge", "hint"].map((name) => find(`#challenge-${name}`));
  const status = find("#challenge-status");
  let listed = "";

  start.onclick = ({ detail }) => {
    if (detail > 1) return;
    desk.change(
      (work) => challengeStarted(work, parts),
      "The challenge starts on its own cluster. The one that you typed in is kept.",
    );
    find("#toggle").ariaExpanded = "true";
    find("#prompt").focus();
  };
  judge.onclick = () => run("podlab solved");
  hint.onclick = ({ detail }) => detail < 2 && run("podlab solved --hint");

  desk.watch((work) => {
    const isStarted = isInChallenge(work.log);
    const verdict = judgementOf(work, parts);
    setText(start, isStarted ? "Start again" : "Start the challenge");
    start.classList.toggle("primary", !isStarted);
    judge.hidden = !isStarted;
    hint.hidden = !isStarted || Boolean(verdict?.solved && !verdict.isStale);
    find(".solved-mark", box).hidden = !work.isSolved;
    box.classList.toggle("stale", verdict?.isStale === true);
    setText(
      status,
      verdict ? headline(verdict) : isStarted ? "Work at the prompt, then check your answer." : "",
    );
    status.className = !verdict || verdict.isStale ? "" : verdict.solved ? "good" : "bad";
    const items = [
      ...verdict?.parts.map((part) => itemOf(part, "Met", "Not yet")) ?? [],
      ...verdict?.rules.map((rule) => itemOf(rule, "Kept", "Broken")) ?? [],
      ...verdict?.hints.map((text, index) =>
        element("li", {}, element("b", {}, `Hint ${index + 1}`), element("span", {}, text))
      ) ?? [],
    ];
    const text = items.map(({ textContent }) => textContent).join();
    if (text !== listed) find("ul", box).replaceChildren(...items);
    listed = text;
  });
}

function headline({ solved, rules, isStale }: NonNullable<ReturnType<typeof judgementOf>>): string {
  if (isStale) return "This verdict is from before your last command or edit. Check again.";
  if (solved) return "Solved.";
  return rules.every(({ met }) => met)
    ? "Not solved yet."
    : "Not solved: a rule is broken. If that cannot be undone, start again.";
}

function itemOf({ says, met, found }: PartVerdict, good: string, bad: string): HTMLElement {
  return element(
    "li",
    {},
    element("b", { className: met ? "good" : "bad" }, met ? good : bad),
    element("span", {}, says, ...found ? [element("small", {}, found)] : []),
  );
}
