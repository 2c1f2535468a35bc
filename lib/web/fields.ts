/// <reference lib="dom" />
/** Ties the page's editors and inputs to the work. */
import type { Desk } from "./desk.ts";
import { enhance } from "./editor.ts";
import type { Entry, LineFinding } from "./protocol.ts";
import { edited, handedText, setAside, type Work } from "./work/model.ts";

type Input = HTMLInputElement | HTMLTextAreaElement;

export function bindInput(
  desk: Desk,
  field: string,
  input: Input,
  show = (text: string): void => void (input.value = text),
): void {
  const take = (): void => desk.change((work) => edited(work, field, input.value, input.defaultValue));
  input.addEventListener("input", take);
  // A reader may type before this script arrives.
  if (input.value !== input.defaultValue) desk.change((work) => typedEarly(work, field, input));
  desk.watch(({ edits }) => {
    const text = edits[field] ?? input.defaultValue;
    if (text !== input.value) show(text);
  });
}

function typedEarly(work: Work, field: string, { value, defaultValue }: Input): Work {
  const isRival = field in work.edits && work.edits[field] !== value;
  return edited(isRival ? setAside(work, "Before the page loaded") : work, field, value, defaultValue);
}

/** `file` is the name that commands know the text by. */
export function bindEditor(desk: Desk, field: string, file: string, textarea: HTMLTextAreaElement): void {
  const editor = enhance(textarea);
  bindInput(desk, field, textarea, editor.setText);
  let shown: Entry | undefined;
  desk.watch(({ log }) => {
    const isHere = (finding: LineFinding): boolean => finding.file === file;
    const handing = log.findLastIndex(({ action }) =>
      action.type === "check" || action.type === "file" && action.name === file
    );
    const source = log[handing]?.field === field
      ? log.slice(handing).findLast(({ outcome }) => outcome?.findings?.some(isHere))
      : undefined;
    // Lines count in the text that the engine saw. The editor moves its marks along with later edits.
    const isCurrent = handedText(log, field)?.trimEnd() === textarea.value.trimEnd();
    if (source === shown || source && !isCurrent) return;
    shown = source;
    editor.showFindings(source?.outcome?.findings?.filter(isHere) ?? []);
  });
}
