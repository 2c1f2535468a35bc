/// <reference lib="dom" />
/** The prompt where the reader types commands, and the log above it. */
import { isUnfinished } from "../manifest/script/parse.ts";
import { element, find } from "./dom.ts";
import { createHistory } from "./history.ts";
import { showOutput } from "./output.ts";
import type { Remote } from "./remote.ts";

const MOST_ENTRIES = 200;
const UNFINISHED = "A quote, heredoc or block is still open. Close it, or cancel with Escape.";

export function log(kind: "command" | "output" | "notice", text: string): void {
  if (text === "") return;
  const entries = find("#log");
  const entry = element("pre", { className: kind });
  if (kind === "output") showOutput(entry, text);
  else entry.textContent = text;
  entries.append(entry);
  if (entries.childElementCount > MOST_ENTRIES) entries.firstElementChild!.remove();
  // Output that is taller than the log is shown from its command on, since it is read from the top.
  const first = kind === "output" && entry.previousElementSibling || entry;
  entries.scrollTop = (first as HTMLElement).offsetTop;
}

/** `earlier` are the commands of an earlier visit, for Up to recall. */
export function openTerminal(remote: Remote, run: (text: string) => void, earlier: string[] = []): void {
  const terminal = find("#terminal");
  const prompt = find<HTMLTextAreaElement>("#prompt");
  const history = createHistory(earlier);

  function refresh(): void {
    const continues = prompt.value.includes("\n") && isUnfinished(prompt.value);
    if (continues !== terminal.classList.contains("continues")) {
      terminal.classList.toggle("continues", continues);
      find("#sign").textContent = continues ? ">" : "$";
      find("#unfinished").textContent = continues ? UNFINISHED : "";
    }
    prompt.style.height = "";
    // In a shut drawer it has no height to measure.
    if (prompt.value !== "" && prompt.scrollHeight > 0) prompt.style.height = `${prompt.scrollHeight + 2}px`;
  }

  function show(text: string, caret = text.length): void {
    prompt.value = text;
    prompt.setSelectionRange(caret, caret);
    prompt.dispatchEvent(new Event("input"));
    if (caret === text.length) prompt.scrollTop = prompt.scrollHeight;
  }

  function submit(): void {
    const { value: text, selectionStart } = prompt;
    if (text.trim() === "") return;
    if (isUnfinished(text)) {
      const at = text.includes("\n") ? selectionStart : text.length;
      return show(`${text.slice(0, at)}\n${text.slice(at)}`, at + 1);
    }
    show("");
    history.add(text.trimEnd());
    run(text);
  }

  /** Up brings a cancelled command back, to be mended. */
  function cancel(): void {
    const text = prompt.value.trimEnd();
    show("");
    if (text === "") return;
    history.add(text);
    log("notice", `$ ${text}^C`);
  }

  function interrupt(): void {
    if (prompt.value === "" && find("#panel").ariaBusy === "true") find("#stop").click();
    else cancel();
  }

  const recall = (step: number): void => show(history.recall(step, prompt.value));

  async function completeWord(): Promise<void> {
    const { value, selectionStart } = prompt;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionStart)];
    const line = before.slice(before.lastIndexOf("\n") + 1);
    const words = await remote.ask("complete", line).catch((): string[] => []);
    if (words.length === 0 || prompt.value !== value) return;
    const shared = sharedStart(words);
    const isWhole = words.length === 1 && !/[/=]$/.test(shared) && !after.startsWith(" ");
    const completed = before.replace(/[^\s|;&(]*$/, () => isWhole ? `${shared} ` : shared);
    if (words.length > 1 && completed === before) log("notice", words.join("  "));
    else show(completed + after, completed.length);
  }

  /** A key with nothing to do here keeps its usual meaning: Tab leaves an empty prompt, and Ctrl+C copies. */
  function actionOf({ key, ctrlKey }: KeyboardEvent): (() => void) | false {
    const { value, selectionStart, selectionEnd } = prompt;
    if (key === "Enter") return submit;
    if (ctrlKey) return key === "c" && selectionStart === selectionEnd && interrupt;
    if (key === "Escape") return value !== "" && cancel;
    if (key === "Tab") return value !== "" && completeWord;
    if (key === "ArrowUp") return !value.slice(0, selectionStart).includes("\n") && (() => recall(-1));
    return key === "ArrowDown" && !value.slice(selectionStart).includes("\n") && (() => recall(1));
  }

  refresh();
  prompt.addEventListener("input", refresh);
  prompt.addEventListener("focus", refresh);
  prompt.addEventListener("keydown", (event) => {
    const action = !event.shiftKey && !event.isComposing && actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });

  // A phone has none of these keys.
  const keys = { older: () => recall(-1), newer: () => recall(1), complete: completeWord, cancel };
  for (const [name, action] of Object.entries(keys)) {
    const button = find(`[data-key="${name}"]`);
    // The prompt keeps the focus, so that the phone's keyboard stays up.
    button.onmousedown = (event) => event.preventDefault();
    button.onclick = () => {
      action();
      prompt.focus();
    };
  }
  const enlarge = find("#enlarge");
  enlarge.onclick = () => enlarge.ariaPressed = String(enlarge.ariaPressed !== "true");
  find(".skip[href='#prompt']").onclick = () => void (find("#toggle").ariaExpanded = "true");
}

function sharedStart([first, ...rest]: string[]): string {
  let shared = first;
  while (!rest.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
  return shared;
}
