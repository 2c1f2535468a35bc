/** What the playground's buttons do to the work. */
import { type Check, type Outcome, PLAYGROUND_FILE } from "../protocol.ts";
import { appended, handedText, startedOver, type Work } from "./model.ts";

/** `example` is the text that the page opens with. */
function checkOf({ edits }: Work, example: string): Check {
  const [nodes, zones] = [edits.nodes?.trim(), edits.zones?.trim()];
  return {
    type: "check",
    manifests: edits.manifests ?? example,
    ...nodes && { nodes },
    ...zones && { zones: Number(zones) },
  };
}

export function checked(work: Work, example: string): Work {
  return startedOver(work, "Before Check started over", [{
    action: checkOf(work, example),
    field: "manifests",
  }]);
}

/** Hands the engine the manifests, if they were edited since it last saw them. */
export function withManifests(work: Work, example: string): Work {
  const text = checkOf(work, example).manifests;
  if (text === handedText(work.log, "manifests")) return work;
  return appended(work, [{ action: { type: "file", name: PLAYGROUND_FILE, text }, field: "manifests" }]);
}

/** The check's outcome. It is stale if the form no longer holds what was checked. */
export function verdictOf(work: Work, example: string): { outcome: Outcome; isStale: boolean } | undefined {
  const { action, outcome } = work.log[0] ?? {};
  if (action?.type !== "check" || !outcome) return undefined;
  const now = checkOf(work, example);
  return {
    outcome,
    isStale: (["manifests", "nodes", "zones"] as const).some((key) => action[key] !== now[key]),
  };
}
