/// <reference lib="dom" />
/** The prompt where the reader types commands, and the log above it. */
import { isUnfinished } from "../manifest/script/parse.ts";
import { find, fitRows } from "./dom.ts";
import type { Remote } from "./remote.ts";

const MOST_ENTRIES = 200;

export function log(kind: "command" | "output" | "notice", text: string): void {
  if (text === "") return;
  const entries = find("#log");
  entries.append(Object.assign(document.createElement("pre"), { className: kind, textContent: text }));
  if (entries.childElementCount > MOST_ENTRIES) entries.firstElementChild!.remove();
  entries.scrollTop = entries.scrollHeight;
}

export function openTerminal(remote: Remote, run: (text: string) => void): void {
  const prompt = find<HTMLTextAreaElement>("#prompt");
  const history: string[] = [];
  let recalled = 0;
  let draft = "";

  function show(text: string): void {
    prompt.value = text;
    fitRows(prompt);
  }

  function submit(): void {
    const text = prompt.value;
    if (text.trim() === "") return;
    // While a heredoc or a quote is open, Enter only starts a new line.
    if (isUnfinished(text)) return show(`${text}\n`);
    show("");
    if (history.at(-1) !== text) history.push(text);
    recalled = history.length;
    run(text);
  }

  function recall(step: number): void {
    if (recalled === history.length) draft = prompt.value;
    recalled = Math.max(0, Math.min(history.length, recalled + step));
    show(history[recalled] ?? draft);
  }

  async function completeWord(): Promise<void> {
    const line = prompt.value;
    const words = await remote.ask("complete", line).catch((): string[] => []);
    if (words.length === 0 || prompt.value !== line) return;
    const shared = sharedStart(words);
    const completed = line.replace(/[^\s|;&(]*$/, () => shared);
    if (words.length === 1) show(/[/=]$/.test(shared) ? completed : `${completed} `);
    else if (completed === line) log("notice", words.join("  "));
    else show(completed);
  }

  prompt.oninput = () => fitRows(prompt);
  prompt.onkeydown = (event) => {
    const { value, selectionStart } = prompt;
    if (event.shiftKey || event.isComposing) return;
    if (event.key === "Enter") submit();
    else if (event.key === "Tab" && value !== "") completeWord();
    else if (event.key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) recall(-1);
    else if (event.key === "ArrowDown" && !value.slice(selectionStart).includes("\n")) recall(1);
    else return;
    event.preventDefault();
  };
}

function sharedStart([first, ...rest]: string[]): string {
  let shared = first;
  while (!rest.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
  return shared;
}
