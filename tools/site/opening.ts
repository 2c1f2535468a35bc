/** Runs at build time what a page shows at first, so that it opens without the engine. */
import { MOST_COLUMNS } from "../../lib/view/pictures/map_svg.ts";
import { createEngine } from "../../lib/web/engine.ts";
import type { Action, Opening, Outcome } from "../../lib/web/protocol.ts";
import { SiteError } from "./error.ts";

export function rehearse(source: string, actions: Action[]): { opening: Opening; outcomes: Outcome[] } {
  const engine = createEngine();
  const outcomes = actions.map(engine.act);
  const fault = outcomes.find(({ code }) => code > 1);
  if (fault) throw new SiteError(`${source} cannot open:\n${fault.output}`);
  const views = Array.from({ length: MOST_COLUMNS }, (_, index) => engine.view(index + 1));
  return { opening: { actions, views }, outcomes };
}
