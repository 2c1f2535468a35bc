/** When a container is probed, and with what result. A probe whose outcome Podlab cannot know passes. */
import type { Container, ContainerStatus, Probe } from "../../api/types.ts";
import { tryCommand } from "./running.ts";
import { type Life, lifeOf, type PodSync, type ProbeKind, statusOf } from "./sync.ts";

/** Kubernetes drops an object's events after a burst of this many, so later failures would change nothing. */
const FAILURES_REPORTED = 25;

export interface ProbeResult {
  kind: ProbeKind;
  at: number;
  /** What a failed probe printed. */
  failure?: string;
}

export const probeOf = (container: Container, kind: ProbeKind): Probe | undefined =>
  container[`${kind}Probe`];

/** Whether the probe's result, as the kubelet has taken it, is a pass. Liveness starts as one. */
function standsPassed(kind: ProbeKind, { ready, started }: ContainerStatus): boolean {
  return kind === "liveness" || (kind === "readiness" ? ready : started === true);
}

export function thresholdOf({ successThreshold = 1, failureThreshold = 3 }: Probe, passed: boolean): number {
  return passed ? successThreshold : failureThreshold;
}

/** The next probes that could change anything. The others are never run, so a healthy container costs nothing. */
export function nextProbes(sync: PodSync, container: Container): ProbeResult[] {
  if (!container.startupProbe && !container.readinessProbe && !container.livenessProbe) return [];
  const status = statusOf(sync, container);
  const life = lifeOf(sync, container);
  const isStarted = status.started !== false;
  const kinds: ProbeKind[] = !isStarted ? ["startup"] : ["readiness", "liveness"];
  return kinds.flatMap((kind) => {
    const probe = probeOf(container, kind);
    if (!probe || (life.stop && kind !== "readiness")) return [];
    const result = probe.exec?.command && tryCommand(sync, container, probe.exec.command);
    const failure = result?.code ? result.output : undefined;
    const streak = life.streaks[kind];
    const isSettled = failure === undefined
      ? standsPassed(kind, status) && streak?.passed !== false
      : kind === "readiness" && !status.ready && streak?.passed === false &&
        streak.count >= FAILURES_REPORTED;
    return isSettled ? [] : [{ kind, failure, at: nextBeat(probe, life, kind, sync.around.now) }];
  });
}

/** The first probe runs as soon as it may, and the others a period apart. */
function nextBeat(
  { initialDelaySeconds = 0, periodSeconds = 10 }: Probe,
  life: Life,
  kind: ProbeKind,
  now: number,
): number {
  const first = Math.max(
    life.startedAt + initialDelaySeconds,
    kind !== "startup" && life.streaks.startup?.at || 0,
  );
  const last = life.streaks[kind]?.at;
  const from = last === undefined ? first : last + periodSeconds;
  return from + Math.max(0, Math.ceil((now - from) / periodSeconds - 1e-6)) * periodSeconds;
}
