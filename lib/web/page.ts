/// <reference lib="dom" />
/** The script of a lesson's page, of the playground and of the list of lessons. It holds none of the engine. */
import { openDesk } from "./desk.ts";
import { find } from "./dom.ts";
import { markSolvedLessons } from "./lesson_list.ts";
import { openLesson } from "./lesson_page.ts";
import { openPlayground } from "./playground_page.ts";

const opening = document.querySelector("#opening");
if (opening) {
  const desk = openDesk(JSON.parse(opening.textContent!));
  const status = find("#engine");
  find("button", status).onclick = desk.remote.load;

  // A reader who goes to type will soon want the engine. A fetch that failed is not retried at every key.
  for (const sign of ["focusin", "input"]) {
    document.addEventListener(sign, ({ target }) => {
      if (status.className === "" && (target as Element).matches("textarea, input")) desk.remote.load();
    });
  }
  (document.querySelector("#playground") ? openPlayground : openLesson)(desk);
} else {
  // Going back may show the page as it was left.
  addEventListener("pageshow", markSolvedLessons);
}
