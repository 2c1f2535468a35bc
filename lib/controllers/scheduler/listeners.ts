/** What the waiting pods listen for, so that a write which concerns none of them is not put to each. */
import { SelectorIndex } from "../../api/matching/label_index.ts";
import { matchesSelector } from "../../api/matching/selectors.ts";
import type { Change, LabelSelector, Pod } from "../../api/types.ts";
import { neighbourChange } from "../../scheduler/changes.ts";
import { pluginsOf, type SchedulerProfile } from "../../scheduler/profile.ts";

/** Nothing is taken out when a pod stops waiting, so a yes is only a maybe. */
export class Listeners {
  readonly #pods = new Map<Pod, string[]>();
  readonly #plugins = new Set<string>();
  readonly #awaited = new SelectorIndex<LabelSelector>();

  /** How many pods it has heard of. */
  get size(): number {
    return this.#pods.size;
  }

  /** `plugins` names those that rejected the pod. */
  add(pod: Pod, plugins: string[], profile: SchedulerProfile): void {
    if (this.#pods.get(pod) === plugins) return;
    this.#pods.set(pod, plugins);
    for (const { name, awaits } of pluginsOf(profile).all) {
      if (!plugins.includes(name)) continue;
      this.#plugins.add(name);
      for (const selector of awaits?.(pod) ?? []) if (selector) this.#awaited.set(selector, selector);
    }
  }

  waitOn(plugin: string): boolean {
    return this.#plugins.has(plugin);
  }

  /** Whether the write is the arrival on a node of a pod that none of them awaits. */
  ignore(change: Change): boolean {
    const { before, after } = neighbourChange(change) ?? {};
    if (before || !after) return false;
    const { labels } = after.metadata;
    return !this.#awaited.candidatesFor(labels).some((selector) => matchesSelector(selector, labels));
  }
}
