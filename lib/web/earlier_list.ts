/// <reference lib="dom" />
/** The dialog that lists the states set aside, and goes back to one. */
import { plural } from "../base/text.ts";
import type { Desk } from "./desk.ts";
import { element, find } from "./dom.ts";
import { type Earlier, typedIn, wentBack } from "./work/model.ts";

export function openEarlierList(desk: Desk): void {
  const dialog = find<HTMLDialogElement>("#earlier");

  function itemOf(state: Earlier): HTMLElement {
    const onclick = (): void => {
      dialog.close();
      desk.change((work) => wentBack(work, state), "You are back at that state. The one you left is kept.");
    };
    const forget = (): void => {
      desk.change((work) => ({ ...work, earlier: work.earlier.filter((each) => each !== state) }));
      list();
      find("form button", dialog).focus();
    };
    return element(
      "li",
      {},
      element("b", { textContent: state.label }),
      element("button", { textContent: "Go back", ariaLabel: `Go back: ${state.label}`, onclick }),
      element("span", { className: "hint", textContent: describe(state) }),
      element("button", {
        textContent: "Delete",
        ariaLabel: `Delete: ${state.label}`,
        onclick: () => confirm("Delete this state for good?") && forget(),
      }),
    );
  }

  function list(): void {
    const items = desk.work().earlier.map(itemOf);
    const none = element("li", { textContent: "Nothing has been set aside on this page." });
    find("ol", dialog).replaceChildren(...items.length > 0 ? items : [none]);
  }

  find("#earlier-open").onclick = () => {
    list();
    dialog.showModal();
  };
}

function describe({ edits, log }: Earlier): string {
  const typed = typedIn(log);
  const fields = Object.keys(edits).map((field) => field.replace(/#\d+$/, ""));
  return [
    fields.length > 0 ? `Edited ${fields.join(", ")}.` : "No edits.",
    typed.length > 0
      ? `${plural(typed.length, "typed command")}, ending with: ${typed.at(-1)!.slice(0, 80)}`
      : "",
  ].join(" ");
}
