/// <reference lib="dom" />
/** Checks pasted manifests, and leaves the reader in a cluster that has them. */
import { withCommas } from "../base/text.ts";
import type { Desk } from "./desk.ts";
import { find, onSubmitKey, setText } from "./dom.ts";
import { enhance } from "./editor.ts";
import { bindEditor, bindInput } from "./fields.ts";
import { tell } from "./notices.ts";
import { showOutput } from "./output.ts";
import { openPanel } from "./panel.ts";
import { PLAYGROUND_FILE, VERDICTS } from "./protocol.ts";
import { replaced } from "./work/model.ts";
import { checked, verdictOf, withManifests } from "./work/playground.ts";
import { fragmentOf, MOST_LINK_CHARACTERS, SHARE_MARK, stateIn } from "./work/share.ts";

const LINK_FAULTS = {
  damaged: "This link is damaged or cut short, so nothing was opened. Your own work is as you left it.",
  newer: "This link was made by a newer Podlab, so nothing was opened. Your own work is as you left it.",
};

export function openPlayground(desk: Desk): void {
  const manifests = find<HTMLTextAreaElement>("#manifests");
  const example = manifests.defaultValue;
  const form = find<HTMLFormElement>("#playground");

  openPanel(desk, (work) => withManifests(work, example));
  bindEditor(desk, "manifests", PLAYGROUND_FILE, manifests);
  for (const field of ["nodes", "zones"]) bindInput(desk, field, find<HTMLInputElement>(`#${field}`));
  onSubmitKey(manifests, () => form.requestSubmit());
  form.onsubmit = (event) => {
    event.preventDefault();
    desk.change(
      (work) => checked(work, example),
      "Check starts over on a new cluster. The one that you typed in is kept.",
    );
    // Ctrl+Enter has no submitter, and leaves the editor where it is.
    if (event.submitter) find("#verdict").scrollIntoView({ block: "nearest" });
  };
  find("#blank").onclick = () => {
    desk.change(
      (work) =>
        replaced(work, "Before the blank file", { edits: { ...work.edits, manifests: "" }, log: work.log }),
      "The file is blank. What it held is kept.",
    );
    enhance(manifests).focus();
  };

  desk.watch((work) => {
    const { outcome, isStale } = verdictOf(work, example) ?? {};
    const { words, style } = outcome
      ? VERDICTS[outcome.code] ?? VERDICTS[2]
      : { words: "Checking…", style: "" };
    setText(find("#verdict"), isStale ? "Edited since this report. Check again." : words);
    find("#verdict").className = isStale ? "stale" : style;
    showOutput(find("#report"), outcome?.output ?? "");
    find("#report").classList.toggle("stale", isStale === true);
  });
  openSharing(desk);
}

function openSharing(desk: Desk): void {
  const [link, status] = [find<HTMLInputElement>("#link"), find("#link-status")];
  let shared = desk.work();

  find("#share").onclick = async () => {
    const fragment = await fragmentOf(shared = desk.work());
    link.hidden = !fragment;
    if (!fragment) {
      const limit = withCommas(MOST_LINK_CHARACTERS);
      return setText(status, `This is too much for a link, which holds ${limit} characters once compressed.`);
    }
    link.value = new URL(fragment, location.href).href;
    link.select();
    const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
    setText(
      status,
      `${
        isCopied ? "The link is copied" : "Copy this link"
      }. Whoever has it can read your manifests and commands.`,
    );
  };
  desk.watch(({ edits, log }) => {
    if (edits === shared.edits && log.at(-1)?.action === shared.log.at(-1)?.action) return;
    link.hidden = true;
    setText(status, "");
  });

  async function openLink(): Promise<void> {
    if (!location.hash.startsWith(SHARE_MARK)) return;
    const state = await stateIn(location.hash);
    if (typeof state === "string") return tell(LINK_FAULTS[state]);
    if (state.log[0]?.action.type !== "check") return tell(LINK_FAULTS.damaged);
    const { edits, log } = desk.work();
    const hasOwnWork = Object.keys(edits).length > 0 || log.length > 1;
    desk.change(
      (work) => replaced(work, "Before the shared link", state),
      hasOwnWork ? "This is the shared link's work. Your own is kept." : undefined,
    );
    // Otherwise a reload would open the link again, over what was done since.
    history.replaceState(null, "", location.pathname);
  }
  addEventListener("hashchange", openLink);
  openLink();
}
