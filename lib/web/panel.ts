/// <reference lib="dom" />
/** The cluster beside the text: its clock, curves, map and terminal. */
import type { Desk } from "./desk.ts";
import { find, findAll } from "./dom.ts";
import { openEarlierList } from "./earlier_list.ts";
import { tell } from "./notices.ts";
import { showOutput } from "./output.ts";
import { picture, podPicker } from "./pictures.ts";
import type { Entry, View } from "./protocol.ts";
import { Stopped } from "./remote.ts";
import { log, openTerminal } from "./terminal.ts";
import { appended, finished, isTyped, replaced, typedIn, type Work } from "./work/model.ts";

type Line = Parameters<typeof log>;

/** `handOver` gives the engine the reader's edits. The result runs a command as if it were typed. */
export function openPanel(desk: Desk, handOver: (work: Work) => Work): (text: string) => void {
  const { remote, opening } = desk;
  let shown: View | undefined;
  let printed: Line[] = [];

  function drawView(view: View): void {
    find("#age").textContent = view.age;
    find("#summary").textContent = view.summary;
    find("#curves").replaceChildren(...view.curves.map(picture));
    // A map that is left alone keeps its focus.
    if (view.map !== shown?.map) find("#map").replaceChildren(podPicker(view.map, explain));
    shown = view;
  }

  /** Only new lines are added where that is enough, since a screen reader reads out all that is added. */
  function drawLog(entries: Entry[]): void {
    const lines = linesOf(entries);
    const goesOn = printed.every(([, text], index) => text === lines[index]?.[1]);
    if (!goesOn) find("#log").replaceChildren();
    for (const line of lines.slice(goesOn ? printed.length : 0)) log(...line);
    printed = lines;
  }

  async function explain(pod: string): Promise<void> {
    try {
      showOutput(find("#why pre"), await remote.ask("why", pod));
      find("#why h2").textContent = `Why ${pod}?`;
      find<HTMLDialogElement>("#why").showModal();
    } catch (error) {
      if (!(error instanceof Stopped)) tell(`Podlab failed: ${(error as Error).message}`);
    }
  }

  function run(text: string): void {
    desk.change((work) => appended(handOver(work), [{ action: { type: "command", text } }]));
  }

  const prompt = find<HTMLTextAreaElement>("#prompt");
  prompt.value ||= desk.work().draft;
  openTerminal(remote, run, typedIn(desk.work().log));
  prompt.addEventListener("input", () => desk.change((work) => ({ ...work, draft: prompt.value })));
  openEarlierList(desk);
  for (const button of findAll("[data-sleep]")) button.onclick = () => run(`sleep ${button.dataset.sleep}`);
  find("#stop").onclick = desk.stop;
  find("#reset").onclick = ({ detail }) => {
    if (detail > 1) return;
    desk.change(
      (work) => replaced(work, "Before Reset", { edits: {}, log: opening.log }),
      "The page is reset. Your edits and commands are kept.",
    );
  };
  const toggle = find("#toggle");
  toggle.onclick = () => toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
  desk.watch(({ view, log }) => {
    if (view && view !== shown) drawView(view);
    drawLog(log);
  });
  return run;
}

/** The typed commands up to the one in hand, and the complaints of files and clusters. */
function linesOf(entries: Entry[]): Line[] {
  const waiting = entries.slice(finished(entries).length).filter(isTyped).slice(0, 1);
  let lines: Line[] = [];
  for (const entry of [...finished(entries), ...waiting]) {
    const { action, outcome: { output = "", clears } = {} } = entry;
    if (action.type === "command" && isTyped(entry)) {
      if (clears) lines = [];
      else lines.push(["command", action.text]);
      lines.push(["output", output]);
    } else if (action.type === "file" || action.type === "cluster") lines.push(["notice", output]);
  }
  return lines.filter(([, text]) => text !== "");
}
