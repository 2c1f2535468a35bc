/// <reference lib="dom" />
/** What the page says about itself: the engine, long work, saving, and work that was set aside. */
import { withCommas } from "../base/text.ts";
import { element, find } from "./dom.ts";
import type { Entry } from "./protocol.ts";
import type { Loading } from "./remote.ts";
import { finished } from "./work/model.ts";
import type { Loaded, Trouble } from "./work/storage.ts";

const LOADING: Record<Loading, string> = {
  loading: "Loading the engine…",
  loaded: "",
  unfetched:
    "The engine could not be fetched, so nothing runs yet. What you typed is kept. Check your connection.",
  broken: "The engine could not run in this browser.",
};

const TROUBLES: Record<Trouble, string> = {
  damaged: "The work saved for this page cannot be read, so the page starts afresh. A copy is kept.",
  newer: "A newer Podlab saved work for this page. It is left alone, so what you do here is not saved.",
  full:
    "The browser's storage is full, so your latest work is not saved. Deleting states under Earlier makes room.",
  unavailable: "The browser allows no storage here, so your work is not saved.",
};

export interface Offer {
  label: string;
  act(): void;
}

export function showLoading(state: Loading): void {
  find("#engine").className = state;
  find("#engine span").textContent = LOADING[state];
}

/** `log` is given while the engine works on it. */
export function showProgress(log: Entry[] | undefined, steps?: number): void {
  find("#progress").hidden = !log;
  if (!log) return;
  const left = log.length - finished(log).length;
  find("#progress span").textContent = [
    "Working…",
    left > 1 ? `${left} commands to go.` : "",
    steps ? `The model has taken ${withCommas(steps)} steps.` : "",
  ].join(" ");
}

/** No words take the notice away. */
export function tell(words: string, offer?: Offer): void {
  fill(find("#notice"), words, offer);
}

let shownTrouble: Trouble | undefined;

export function showTrouble({ trouble, unread }: Loaded): void {
  if (trouble === shownTrouble) return;
  shownTrouble = trouble;
  const offer = unread === undefined ? undefined : { label: "Download it", act: () => download(unread) };
  fill(find("#trouble"), trouble ? TROUBLES[trouble] : "", offer);
}

function fill(box: HTMLElement, words: string, offer?: Offer): void {
  // A button that goes must not take the keyboard's place with it.
  if (box.contains(document.activeElement)) find("#earlier-open").focus();
  if (words === "") return box.replaceChildren();
  box.replaceChildren(
    element("span", { textContent: words }),
    ...offer ? [element("button", { textContent: offer.label, onclick: offer.act })] : [],
    element("button", { textContent: "×", ariaLabel: "Dismiss", onclick: () => fill(box, "") }),
  );
}

function download(text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: "podlab-work.json" }).click();
}
