/** Checks two inputs on equal terms, and says whether the second has a fault that the first has not. */
import type { Document } from "../../manifest/documents.ts";
import type { IntakeOptions } from "../intake/intake.ts";
import type { Intake } from "../intake/state.ts";
import { isFault, type Listed, listFindings } from "../listing.ts";
import type { Inquiry } from "../what_if/seeds.ts";
import { areAlike, inOrderOf, namesakesIn } from "./align.ts";
import { type Changes, changesBetween, NO_CHANGES, type Outcome } from "./changes.ts";

export interface Diff extends Changes {
  /** "blocked" for a new fault, and "badInput" when the two could not be compared. */
  verdict: Inquiry["verdict"];
  /** Why they could not. */
  errors: Listed[];
  /** What a project file added to the command. */
  settings: Listed[];
  /** Sentences on the comparison itself, which hold none of the input's text. */
  remarks: string[];
}

export interface Terms {
  /** Puts documents into a fresh cluster. */
  load(documents: Document[], options: Pick<IntakeOptions, "namesake">): (seed?: number) => Intake;
  inquire(start: (seed?: number) => Intake): Inquiry;
  namespace: string;
  strict: boolean;
}

const UNLUCKY = "AFTER differs only in order or images, so it has no new fault. Checked alone it fails, " +
  "because whether its pods fit turns on their order or on a tie.";

export function diff(oldDocuments: Document[], newDocuments: Document[], terms: Terms): Diff {
  const run = (documents: Document[], namesake?: IntakeOptions["namesake"]): Outcome => {
    const start = terms.load(documents, { namesake });
    // An invalid object may be an old fault, and must not keep the what-ifs from being tried on the rest.
    const inquiry = terms.inquire((seed) => ({ ...start(seed), hasBadInput: false }));
    return { inquiry, findings: listFindings(inquiry) };
  };
  const fails = (findings: Listed[]): boolean => findings.some((each) => isFault(each, terms.strict));
  const before = run(oldDocuments);
  const judge = (after: Outcome): Diff => {
    const errors = [...before.findings, ...after.findings].filter(({ rule }) =>
      rule === "too-large" || rule === "unreadable"
    );
    if (errors.length > 0) return notCompared(errors);
    const settings = after.findings.filter(({ rule }) => rule === "project");
    const changes = changesBetween(before, after);
    return { verdict: fails(changes.new) ? "blocked" : "ok", errors, settings, remarks: [], ...changes };
  };

  const aligned = inOrderOf(oldDocuments, newDocuments, terms.namespace);
  const passed = !fails(before.findings);
  // With no old fault to tell from new ones, the verdict is that of `check`.
  if (passed && !areAlike(oldDocuments, aligned)) return judge(run(newDocuments));
  const fair = judge(run(aligned, namesakesIn(before.inquiry.report.world)));
  if (passed && fair.verdict === "ok") {
    return fails(run(newDocuments).findings) ? { ...fair, remarks: [UNLUCKY] } : fair;
  }
  if (fair.verdict !== "blocked") return fair;
  // What passes `check` has no fault, old or new.
  const alone = run(newDocuments);
  return fails(alone.findings) ? fair : judge(alone);
}

export function notCompared(errors: Listed[]): Diff {
  return { verdict: "badInput", errors, settings: [], remarks: [], ...NO_CHANGES };
}
