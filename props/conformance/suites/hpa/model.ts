/** A trace as a script, and what Podlab makes of it at the usual pace. */
import { testShell } from "../../../../lib/shell/testing.ts";
import { SYNC_SECONDS } from "./pace.ts";
import {
  autoscalerOf,
  describeSync,
  fixturesOf,
  type Load,
  NAME,
  type Observations,
  rescalesAmong,
  STRAY,
  type Trace,
} from "./trace.ts";

const NAMESPACE = "trace";
const TARGET = `deployment/${NAME} -n ${NAMESPACE}`;

const COMMANDS: Record<keyof Load, (value: number | string) => string> = {
  cpu: (value) => `podlab load ${TARGET} --cpu ${value}m`,
  memory: (value) => `podlab load ${TARGET} --memory ${value}Mi`,
  sidecarCpu: (value) => `podlab load ${TARGET} -c sidecar --cpu ${value}m`,
  strayCpu: (value) => `podlab load pod/${STRAY} -n ${NAMESPACE} --cpu ${value}m`,
  sessions: (value) => `podlab metric ${TARGET} sessions ${value}`,
  hits: (value) => `podlab metric ${TARGET} hits ${value} --object`,
  queue: (value) => `podlab metric external -n ${NAMESPACE} queue ${value}`,
};

/** Ends a second late, so that no step falls on a sync. */
function setUp(trace: Trace): string {
  const objects = [...fixturesOf(trace, NAMESPACE), autoscalerOf(trace, NAMESPACE)];
  return `kubectl create -f - <<EOF\n${objects.map((each) => JSON.stringify(each)).join("\n")}\nEOF\nsleep 1`;
}

function advance(step: Load): string {
  const changes = Object.entries(step).map(([key, value]) => COMMANDS[key as keyof Load](value ?? "--clear"));
  return [...changes, `sleep ${SYNC_SECONDS}`].join("\n");
}

export function scriptOf(trace: Trace): string {
  const steps = trace.steps.map((step) => `${advance(step)}\nkubectl get hpa -n ${NAMESPACE} --no-headers`);
  return [`# ${trace.name}`, setUp(trace), ...steps].join("\n");
}

export function askPodlab(trace: Trace): Observations {
  const shell = testShell({ nodes: "none" });
  const run = (script: string): string => {
    const { out, err, code } = shell.run(`set -e\n${script}\n`);
    if (code !== 0) throw new Error(err);
    return out;
  };
  const { store } = shell.session.world;
  run(setUp(trace));
  const syncs = trace.steps.map((step) => {
    run(advance(step));
    const { replicas } = store.get("Deployment", NAMESPACE, NAME)!.spec;
    return describeSync(replicas, store.get("HorizontalPodAutoscaler", NAMESPACE, NAME)!);
  });
  const events = run(`kubectl get events -n ${NAMESPACE} --field-selector reason=SuccessfulRescale -o json`);
  return { syncs, rescales: rescalesAmong(JSON.parse(events).items) };
}
