/** What the waiting parties listen for, so that a pod's coming or going is put only to those that it may concern. */
import { LabelIndex, SelectorIndex } from "../../api/matching/label_index.ts";
import type { Change } from "../../api/types.ts";
import { entry } from "../../base/records.ts";
import { neighbourChange } from "../../scheduler/changes.ts";
import type { EnabledPlugin } from "../../scheduler/framework.ts";
import { pluginsOf, type SchedulerProfile } from "../../scheduler/profile.ts";
import type { Party } from "./line.ts";

type Listener = Pick<Party, "ticket" | "sample" | "plugins">;

/** The parties that one plugin rejected. An item has one selector, so each of a party's is filed with a copy of its ticket. */
class Audience {
  readonly byLabels = new LabelIndex<Listener>();
  readonly awaiting = new SelectorIndex<{ ticket: string }>();
  readonly shunning = new SelectorIndex<{ ticket: string }>();
}

/** Nothing is taken out when a party stops waiting, so a yes is only a maybe. */
export class Listeners {
  readonly #heardOf = new Set<Listener>();
  readonly #byPlugin = new Map<string, Audience>();

  /** How many parties it has heard of. */
  get size(): number {
    return this.#heardOf.size;
  }

  add(party: Listener, profile: SchedulerProfile): void {
    if (this.#heardOf.has(party)) return;
    this.#heardOf.add(party);
    const { ticket, sample, plugins } = party;
    for (const { name, awaits, shuns } of pluginsOf(profile).all) {
      if (!plugins.includes(name)) continue;
      const { byLabels, awaiting, shunning } = entry(this.#byPlugin, name, () => new Audience());
      byLabels.add(party, sample.metadata.labels);
      for (const selector of awaits?.(sample) ?? []) awaiting.set({ ticket }, selector);
      for (const selector of shuns?.(sample) ?? []) shunning.set({ ticket }, selector);
    }
  }

  waitOn(plugin: string): boolean {
    return this.#byPlugin.has(plugin);
  }

  /** The tickets of all parties that the plugin rejected and would try again after this write to a pod, and of others. */
  concernedBy(change: Change, { name, awaits, shuns }: EnabledPlugin): string[] {
    const audience = this.#byPlugin.get(name);
    if (audience === undefined) return [];
    const { byLabels, awaiting, shunning } = audience;
    const found: { ticket: string }[][] = awaits ? [] : [byLabels.candidatesFor({})];
    const { before, after } = neighbourChange(change) ?? {};
    if (after) found.push(awaiting.candidatesFor(after.metadata.labels));
    if (before) {
      found.push(
        awaiting.candidatesFor(before.metadata.labels),
        shunning.candidatesFor(before.metadata.labels),
      );
      for (const selector of shuns?.(before) ?? []) found.push(byLabels.candidatesFor(selector));
    }
    return found.flat().map(({ ticket }) => ticket);
  }
}
