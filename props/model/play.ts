/** Plays a story in a shell, with monitors that see every write and the end of every command. */
import type { Change, Pod } from "../../lib/api/types.ts";
import type { WorldOptions } from "../../lib/cluster/bootstrap.ts";
import { sourcesIn } from "../../lib/cluster/pools/file.ts";
import { nodeOptions } from "../../lib/cluster/pools/plan.ts";
import { readSchedulerConfig } from "../../lib/scheduler/config/read.ts";
import { type TestShell, testShell } from "../../lib/shell/testing.ts";
import type { Store } from "../../lib/world/store.ts";
import { opening, type Story } from "../arbitraries/stories.ts";
import type { Seen } from "../law.ts";

export interface Scene {
  store: Store;
  now: number;
  /** The command that is running, or has just ended. */
  command: string;
  seen: Seen;
}

export interface Monitor {
  afterWrite?(scene: Scene, write: Change): void;
  afterCommand?(scene: Scene, exitCode: number): void;
}

/** All that this process has played. A step is one write, which every monitor of its story has judged. */
export const played = { commands: 0, steps: 0 };

function optionsOf({ seed, stage }: Story): WorldOptions {
  if (!stage) return { seed };
  const nodes = nodeOptions(["lab", ...sourcesIn(stage.pools, "pools.json")]);
  return { seed, ...nodes, zones: 2, config: { scheduler: readSchedulerConfig(stage.scheduler) } };
}

export function play(story: Story, monitors: Monitor[] = [], seen: Seen = () => {}): TestShell {
  const shell = testShell(optionsOf(story));
  const { world } = shell.session;
  // Writes are judged once the command ends, or the shell could take a failed assertion for the command's error.
  const failures: unknown[] = [];
  for (const command of [...opening(story.cast), ...story.commands]) {
    const scene = (): Scene => ({ store: world.store, now: world.now, command, seen });
    const watcher = (write: Change): void => {
      played.steps++;
      try {
        for (const monitor of monitors) monitor.afterWrite?.(scene(), write);
      } catch (failure) {
        failures.push(failure);
      }
    };
    world.watchers.add(watcher);
    const { code } = shell.run(command);
    world.watchers.delete(watcher);
    played.commands++;
    if (failures.length > 0) throw failures[0];
    for (const monitor of monitors) monitor.afterCommand?.(scene(), code);
  }
  return shell;
}

export const appOf = (pod: Pod): string | undefined => pod.metadata.labels?.app;
export const imageOf = ({ spec }: Pick<Pod, "spec">): string | undefined => spec.containers[0].image;

export function podsOf(store: Store, app: string): Pod[] {
  return store.list("Pod", "default").filter((pod) => appOf(pod) === app);
}

/** Whether a random profile places it, which may lack any filter. */
export const isUnruly = ({ spec }: Pod): boolean => spec.schedulerName !== "default-scheduler";

/** Neither finished nor being deleted. */
export function isLive({ metadata, status }: Pod): boolean {
  return !metadata.deletionTimestamp && status?.phase !== "Succeeded" && status?.phase !== "Failed";
}

export function isServing(pod: Pod): boolean {
  return isLive(pod) &&
    !!pod.status?.conditions?.some(({ type, status }) => type === "Ready" && status === "True");
}

/** The live pod that this write deletes, and the reason of its disruption. A pod that its owner deletes has none. */
export function deletionIn(write: Change): { pod: Pod; reason?: string } | undefined {
  const { before, after } = write as Change<Pod>;
  if (write.kind !== "Pod" || !before || !isLive(before)) return undefined;
  if (after && !after.metadata.deletionTimestamp) return undefined;
  const disruption = (after ?? before).status?.conditions?.find(({ type }) => type === "DisruptionTarget");
  return { pod: before, reason: disruption?.reason };
}

/** The pod that this write gives a node. */
export function bindingIn(write: Change): Pod | undefined {
  const { before, after } = write as Change<Pod>;
  return write.kind === "Pod" && after?.spec.nodeName && !before?.spec.nodeName ? after : undefined;
}
