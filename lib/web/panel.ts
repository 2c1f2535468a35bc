/// <reference lib="dom" />
/** The cluster beside the text: its clock, curves, map and terminal. */
import { find, findAll } from "./dom.ts";
import { picture, podPicker } from "./pictures.ts";
import type { View } from "./protocol.ts";
import { type Remote, Stopped } from "./remote.ts";
import { log, openTerminal } from "./terminal.ts";

/** The least width at which a node of the map still reads well. */
const NODE_PIXELS = 240;

export type Task = () => Promise<void>;

/** What the page around the panel does at its moments. */
export interface Host {
  /** Fills the new session after a reset. */
  restart: Task;
  /** Hands over the reader's edits, before a command of their own. */
  saveEdits: Task;
}

/** Runs a task after those before it, and then redraws. */
export type Enqueue = (task: Task) => void;

/** `views` are those of the page's opening. */
export function openPanel(remote: Remote, views: View[], host: Host): Enqueue {
  const panel = find("#panel");
  const queue: Task[] = [];
  let shown: View | undefined;
  const columns = (): number => Math.max(1, Math.floor(panel.clientWidth / NODE_PIXELS));

  function enqueue(task: Task): void {
    remote.load();
    queue.push(task);
    if (panel.ariaBusy !== "true") work();
  }

  async function work(): Promise<void> {
    panel.ariaBusy = "true";
    for (let task = queue.shift(); task; task = queue.shift()) {
      try {
        await task();
        if (queue.length === 0) draw(await remote.ask("view", columns()));
      } catch (error) {
        if (!(error instanceof Stopped)) log("notice", `Podlab failed: ${(error as Error).message}`);
      }
    }
    panel.ariaBusy = "false";
  }

  function draw(view: View): void {
    find("#age").textContent = view.age;
    find("#summary").textContent = view.summary;
    find("#curves").replaceChildren(...view.curves.map(picture));
    // A map that is left alone keeps its focus.
    if (view.map !== shown?.map) find("#map").replaceChildren(podPicker(view.map, explain));
    shown = view;
  }

  function explain(pod: string): void {
    enqueue(async () => {
      find("#why pre").textContent = await remote.ask("why", pod);
      find("#why h2").textContent = `Why ${pod}?`;
      find<HTMLDialogElement>("#why").showModal();
    });
  }

  function run(text: string): void {
    enqueue(async () => {
      log("command", text);
      await host.saveEdits();
      const { output, clears } = await remote.act({ type: "command", text });
      if (clears) find("#log").replaceChildren();
      log("output", output);
    });
  }

  openTerminal(remote, run);
  for (const button of findAll("[data-sleep]")) button.onclick = () => run(`sleep ${button.dataset.sleep}`);
  find("#stop").onclick = () => {
    queue.length = 0;
    remote.stop();
    enqueue(() => Promise.resolve(log("notice", "Stopped. The cluster is as it was before that command.")));
  };
  find("#reset").onclick = () => {
    queue.length = 0;
    remote.reset();
    find("#log").replaceChildren();
    enqueue(host.restart);
  };
  const toggle = find("#toggle");
  toggle.onclick = () => toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
  draw(views[Math.min(columns(), views.length) - 1]);
  panel.ariaBusy = "false";
  return enqueue;
}
