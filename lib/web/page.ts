/// <reference lib="dom" />
/** The script of a lesson's page and of the playground. It holds none of the engine. */
import { find } from "./dom.ts";
import { openLesson } from "./lesson_page.ts";
import { openPlayground } from "./playground_page.ts";
import type { Opening } from "./protocol.ts";
import { connect, type Loading } from "./remote.ts";

const WORDS: Record<Loading, string> = {
  loading: "Loading the engine…",
  loaded: "",
  unfetched:
    "The engine could not be fetched, so nothing runs yet. What you typed is kept. Check your connection.",
  broken: "The engine could not run in this browser.",
};

const { actions, views }: Opening = JSON.parse(find("#opening").textContent!);
const status = find("#engine");
const remote = connect(new URL("worker.js", import.meta.url), actions, (state) => {
  status.className = state;
  find("span", status).textContent = WORDS[state];
});
find("button", status).onclick = remote.load;

// A reader who goes to type will soon want the engine. A fetch that failed is not retried at every key.
for (const sign of ["focusin", "input"]) {
  document.addEventListener(sign, ({ target }) => {
    if (status.className === "" && (target as Element).matches("textarea, input")) remote.load();
  });
}

const open = document.querySelector("#playground") ? openPlayground : openLesson;
open(remote, views);
