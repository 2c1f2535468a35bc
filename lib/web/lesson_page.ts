/// <reference lib="dom" />
/** Runs a lesson from its page, whose `data-part` elements are its files, clusters, commands and pictures. */
import { find, findAll, fitRows, onSubmitKey } from "./dom.ts";
import { openPanel } from "./panel.ts";
import type { Setup, View } from "./protocol.ts";
import type { Remote } from "./remote.ts";
import { log } from "./terminal.ts";

export function openLesson(remote: Remote, views: View[]): void {
  const parts = findAll("[data-part]");
  const steps = findAll(".step");
  /** The files that were edited since the engine last saw them. */
  const edited = new Set<HTMLElement>();
  const firstCommand = parts.findIndex((part) => part.dataset.part === "command");
  /** How many of the parts are done. The page opens with those before its first command. */
  let reached = firstCommand;

  const endOf = (step: HTMLElement): number => parts.findLastIndex((part) => step.contains(part)) + 1;

  async function perform(part: HTMLElement): Promise<void> {
    if (part.dataset.part === "command") {
      const { output } = await remote.act({ type: "command", text: find(".command", part).textContent! });
      find(".output", part).textContent = output;
    } else if (part.dataset.part !== "picture") {
      edited.delete(part);
      log("notice", (await remote.act(setupOf(part))).output);
    }
  }

  /** Goes on over the files and pictures that follow, so that the reader's own commands find those files. */
  async function advanceTo(end: number): Promise<void> {
    while (reached < end || ["file", "picture"].includes(parts[reached]?.dataset.part ?? "")) {
      await perform(parts[reached]);
      reached++;
      showProgress();
    }
  }

  function showProgress(): void {
    parts.forEach((part, index) => part.classList.toggle("done", index < reached));
    for (const step of steps) {
      const isDone = endOf(step) <= reached;
      step.classList.toggle("done", isDone);
      find(".run", step).textContent = isDone ? "Run again" : "Run";
    }
  }

  function rewind(): void {
    reached = 0;
    for (const output of findAll(".step .output")) output.textContent = "";
    showProgress();
  }

  async function saveEdits(): Promise<void> {
    for (const part of parts.filter((part) => edited.has(part))) await perform(part);
  }

  async function runStep(step: HTMLElement): Promise<void> {
    // The reader may scroll on while the engine loads, and must not be pulled back.
    await remote.ask("ready");
    const end = endOf(step);
    const { top, bottom } = step.getBoundingClientRect();
    const isInSight = bottom > 0 && top < innerHeight;
    const catchesUp = steps.indexOf(step) !== steps.findIndex((each) => !each.matches(".done"));
    if (end <= reached) {
      remote.reset();
      rewind();
      log("notice", "The lesson ran again from its start, with your edits.");
    }
    await saveEdits();
    await advanceTo(end);
    // The outputs of earlier steps must not push this one out of sight.
    if (catchesUp && isInSight) scrollBy(0, step.getBoundingClientRect().top - top);
  }

  const enqueue = openPanel(remote, views, {
    saveEdits,
    restart(): Promise<void> {
      for (const editor of findAll<HTMLTextAreaElement>(".file textarea")) {
        editor.value = editor.defaultValue;
        fitRows(editor);
      }
      edited.clear();
      rewind();
      return advanceTo(firstCommand);
    },
  });

  showProgress();
  for (const step of steps) find(".run", step).onclick = () => enqueue(() => runStep(step));
  for (const file of findAll(".file")) {
    const editor = find<HTMLTextAreaElement>("textarea", file);
    // A reader may type before this script arrives.
    if (editor.value !== editor.defaultValue) edited.add(file);
    editor.oninput = () => {
      edited.add(file);
      fitRows(editor);
    };
    const next = steps.find((step) => endOf(step) > parts.indexOf(file));
    if (next) onSubmitKey(editor, () => enqueue(() => runStep(next)));
  }
}

function setupOf(part: HTMLElement): Setup {
  const { part: type, name = "", nodes, seed, metrics } = part.dataset;
  return type === "file" ? { type, name, text: `${find<HTMLTextAreaElement>("textarea", part).value}\n` } : {
    type: "cluster",
    nodes,
    seed: seed === undefined ? undefined : Number(seed),
    metrics: metrics === "none" ? metrics : undefined,
  };
}
