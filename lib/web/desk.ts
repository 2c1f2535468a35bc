/// <reference lib="dom" />
/** Holds the page's work. Every change comes through here, to be saved, drawn and handed to the engine. */
import { hashText } from "../base/hash.ts";
import { find } from "./dom.ts";
import { showLoading, showProgress, showTrouble, tell } from "./notices.ts";
import type { Opening } from "./protocol.ts";
import { connect, type Remote, Stopped } from "./remote.ts";
import { answered, carriedOver, finished, newWork, stopped, wentBack, type Work } from "./work/model.ts";
import { openStore } from "./work/storage.ts";

/** The least width at which a node of the map still reads well. */
const NODE_PIXELS = 240;

export interface Desk {
  opening: Opening;
  remote: Remote;
  work(): Work;
  /** If the change sets work aside, the reader is told so in the words of `notice`, with a way back. */
  change(transition: (work: Work) => Work, notice?: string): void;
  /** Calls `draw` now, and after every change. */
  watch(draw: (work: Work) => void): void;
  stop(): void;
}

export function openDesk(opening: Opening): Desk {
  const { name, parts, log, views } = opening;
  const panel = find("#panel");
  const columns = (): number => Math.max(1, Math.floor(panel.clientWidth / NODE_PIXELS));
  const edition = String(hashText(JSON.stringify(parts)));
  const fresh = newWork(edition, log, views[Math.min(columns(), views.length) - 1]);
  const fields = parts.flatMap(({ field }) => field ?? []);
  const adapt = (saved: Work): Work => saved.edition === edition ? saved : carriedOver(saved, fresh, fields);
  const store = openStore(() => localStorage, name);
  const loaded = store.load();
  const drawers: ((work: Work) => void)[] = [];
  let work = adapt(loaded.work ?? fresh);
  let settled = work.log[0]?.outcome ? finished(work.log) : log;
  let saving: "untouched" | "saved" | "unsaved" = "untouched";
  let questions = 0;
  let offered = "";

  const remote = connect(new URL("worker.js", import.meta.url), {
    actions: () => work.log.map(({ action }) => action),
    onOutcome(action, outcome): void {
      work = answered(work, action, outcome);
      publishSoon();
    },
    onLoading: showLoading,
    onProgress: ({ steps }) => showProgress(work.log, steps),
  });

  function offerWayBack(words: string): void {
    const [state] = work.earlier;
    tell(offered = words, { label: "Go back", act: () => change((work) => wentBack(work, state)) });
  }

  function save(): void {
    const saved = store.save(work, adapt);
    const hasNews = saved.work.earlier[0] !== work.earlier[0];
    work = saved.work;
    saving = saved.isSaved ? "saved" : "unsaved";
    // Word of damaged work is given only once, so it stays until it is dismissed.
    showTrouble(!saved.trouble && loaded.trouble === "damaged" ? loaded : saved);
    if (hasNews) tell("Another tab has also changed this page. Its work is kept under Earlier.");
  }

  function draw(): void {
    panel.ariaBusy = String(!work.view);
    showProgress(work.view ? undefined : work.log);
    for (const drawer of drawers) drawer(work);
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  /** A replay gives many outcomes at once. */
  function publishSoon(): void {
    timer ??= setTimeout(publish, 50);
  }

  function publish(): void {
    clearTimeout(timer);
    timer = undefined;
    save();
    draw();
  }

  async function catchUp(): Promise<void> {
    const question = ++questions;
    const view = await remote.ask("view", columns()).catch((error) => {
      if (error instanceof Stopped) return undefined;
      return { age: "", summary: `Podlab failed: ${error.message}`, map: "", curves: [] };
    });
    if (!view || question !== questions) return;
    work = { ...work, view };
    settled = work.log;
    publish();
  }

  function change(transition: (work: Work) => Work, notice?: string): void {
    const before = work;
    work = transition(work);
    const hasMoved = work.log !== before.log || work.view !== before.view;
    if (notice && work.earlier[0] !== before.earlier[0]) offerWayBack(notice);
    // A button that is pressed twice must not take back its own offer.
    else if (hasMoved && (!notice || notice !== offered)) tell(offered = "");
    publish();
    if (hasMoved) catchUp();
  }

  showTrouble(loaded);
  if (loaded.work && loaded.work.edition !== edition) {
    offerWayBack(
      "This lesson has changed since your last visit, so its steps start again. Your work is kept.",
    );
  }
  draw();
  if (!work.view) catchUp();
  addEventListener("beforeunload", (event) => saving === "unsaved" && event.preventDefault());
  // So that a reload shows this tab's work, even if another tab has saved since.
  addEventListener("pagehide", () => saving === "saved" && store.hasRival() && save());

  return {
    opening,
    remote,
    work: () => work,
    change,
    watch(drawer): void {
      drawers.push(drawer);
      drawer(work);
    },
    stop(): void {
      remote.stop();
      change((work) => stopped(work, settled));
      tell(offered = "Stopped. The cluster is as it was before that work began.");
    },
  };
}
