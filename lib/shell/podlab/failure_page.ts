/** However a check ends, the file of `--html` must not keep an earlier run's verdict. */
import { orFault } from "../../base/errors.ts";
import type { Files } from "../../kubectl/framework/command.ts";
import { readIfThere } from "../../kubectl/framework/files.ts";
import { isSpecial } from "../../kubectl/framework/walk.ts";
import { failureHtml, isReportHtml } from "../../view/html/page.ts";
import { isPageName } from "./options.ts";

const UNFINISHED = "The check has not finished. It is still running, or it was stopped.";

/**
 * Marks the page that the words of a `podlab` command name as unfinished, and gives a way to put the error
 * there instead. It reads the bare words, because a flag that does not parse is a failure too.
 */
export function claimPage(files: Files, words: string[]): ((error: string) => void) | undefined {
  const path = pageIn(words);
  if (path === undefined || !mayReplace(files, path)) return undefined;
  // A file that cannot be written is reported with the check's own result.
  const write = (message: string): void => void orFault(() => files.write(path, failureHtml(message, words)));
  write(UNFINISHED);
  return (error) => {
    if (readIfThere(files, path) === failureHtml(UNFINISHED, words)) write(error);
  };
}

function pageIn(words: string[]): string | undefined {
  const flags = words.slice(0, words.includes("--") ? words.indexOf("--") : undefined);
  if (!flags.includes("check") || flags.some((word) => /^(-h|--help|--version)$/.test(word))) {
    return undefined;
  }
  const at = flags.findLastIndex((word) => /^--html(=|$)/.test(word));
  return at < 0 ? undefined : flags[at] === "--html" ? flags[at + 1] : flags[at].slice("--html=".length);
}

/** A device keeps nothing. Any other file with no report in it may be input that was named by mistake. */
function mayReplace(files: Files, path: string): boolean {
  if (!isPageName(path) || /^\/(dev\/(?!shm\/)|proc\/)/.test(path) || isSpecial(files, path)) return false;
  if (/\.html?$/i.test(path)) return true;
  const text = readIfThere(files, path);
  return !text || isReportHtml(text);
}
