/** Runs at build time what a page shows at first, so that it opens without the engine. */
import { posix } from "node:path";
import { MOST_COLUMNS } from "../../lib/view/pictures/map_svg.ts";
import { createEngine } from "../../lib/web/engine.ts";
import type { Entry, Opening } from "../../lib/web/protocol.ts";
import { SiteError } from "./error.ts";

/** `parts` are those of a lesson. */
export function rehearse(source: string, entries: Entry[], parts: Entry[] = []): Opening {
  const engine = createEngine();
  const log = entries.map((entry) => ({ ...entry, outcome: engine.act(entry.action) }));
  const fault = log.find(({ outcome }) => outcome.code > 1);
  if (fault) throw new SiteError(`${source} cannot open:\n${fault.outcome.output}`);
  const views = Array.from({ length: MOST_COLUMNS }, (_, index) => engine.view(index + 1));
  return { name: posix.parse(source).name, parts, log, views };
}
