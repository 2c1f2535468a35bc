/// <reference lib="dom" />
/** Checks pasted manifests, and leaves the reader in a cluster that has them. */
import { find, onSubmitKey } from "./dom.ts";
import { openPanel } from "./panel.ts";
import { PLAYGROUND_FILE, VERDICTS, type View } from "./protocol.ts";
import type { Remote } from "./remote.ts";

export function openPlayground(remote: Remote, views: View[]): void {
  const manifests = find<HTMLTextAreaElement>("#manifests");
  const [report, verdict] = [find("#report"), find("#verdict")];
  const valueOf = (selector: string): string | undefined =>
    find<HTMLInputElement>(selector).value.trim() || undefined;
  let saved = manifests.defaultValue;

  async function check(): Promise<void> {
    report.textContent = verdict.textContent = "";
    saved = manifests.value;
    const zones = valueOf("#zones");
    const { output, code } = await remote.act({
      type: "check",
      manifests: saved,
      nodes: valueOf("#nodes") ?? (zones && "lab"),
      zones: zones === undefined ? undefined : Number(zones),
    });
    report.textContent = output;
    verdict.textContent = VERDICTS[code].words;
    verdict.className = VERDICTS[code].style;
  }

  async function saveEdits(): Promise<void> {
    const text = manifests.value;
    if (text !== saved) await remote.act({ type: "file", name: PLAYGROUND_FILE, text });
    saved = text;
  }

  const enqueue = openPanel(remote, views, { restart: check, saveEdits });
  const form = find<HTMLFormElement>("#playground");
  onSubmitKey(manifests, () => form.requestSubmit());
  form.onsubmit = (event) => {
    event.preventDefault();
    enqueue(() => {
      remote.reset();
      return check();
    });
  };
}
