/** The traces. Windows and periods are in seconds at the usual pace, with a step every 15 s. */
import type { MetricTarget, ScalingRules } from "../../../../lib/api/types.ts";
import { type HpaSpec, type Load, NAME, type Trace } from "./trace.ts";

type Metric = NonNullable<HpaSpec["metrics"]>[number];
type Policy = NonNullable<ScalingRules["policies"]>[number];

const percentOfRequest = (percent: number): MetricTarget => ({
  type: "Utilization",
  averageUtilization: percent,
});
const average = (averageValue: string): MetricTarget => ({ type: "AverageValue", averageValue });
const total = (value: string): MetricTarget => ({ type: "Value", value });

const resource = (name: string, target: MetricTarget): Metric => ({
  type: "Resource",
  resource: { name, target },
});
const containerCpu = (container: string, target: MetricTarget): Metric => (
  { type: "ContainerResource", containerResource: { name: "cpu", container, target } }
);
const hits = (target: MetricTarget): Metric => {
  const describedObject = { apiVersion: "apps/v1", kind: "Deployment", name: NAME };
  return { type: "Object", object: { describedObject, metric: { name: "hits" }, target } };
};
const queue = (target: MetricTarget): Metric => (
  { type: "External", external: { metric: { name: "queue" }, target } }
);
const SESSIONS: Metric = { type: "Pods", pods: { metric: { name: "sessions" }, target: average("100") } };
const HALF_CPU = resource("cpu", percentOfRequest(50));

const pods = (value: number, periodSeconds: number): Policy => ({ type: "Pods", value, periodSeconds });
const percent = (value: number, periodSeconds: number): Policy => ({ type: "Percent", value, periodSeconds });

/** One step for each value. */
function series(key: keyof Load, ...values: (number | null)[]): Load[] {
  return values.map((value) => ({ [key]: value }));
}

/** The steps, and then no change until that many syncs have passed. */
function lasting(syncs: number, steps: Load[]): Load[] {
  return Array.from({ length: syncs }, (_, index) => steps[index] ?? {});
}

/** With no window, each sync shows what the metrics alone ask for. */
function promptly(...metrics: Metric[]): Partial<HpaSpec> {
  return { metrics, behavior: { scaleDown: { stabilizationWindowSeconds: 0 } } };
}

function behaving(scaleUp: ScalingRules, scaleDown: ScalingRules = {}): Partial<HpaSpec> {
  return {
    metrics: [HALF_CPU],
    behavior: { scaleUp, scaleDown: { stabilizationWindowSeconds: 0, ...scaleDown } },
  };
}

function onCpu(
  name: string,
  replicas: number,
  hpa: Partial<HpaSpec>,
  syncs: number,
  ...cpu: number[]
): Trace {
  return { name, replicas, hpa, steps: lasting(syncs, series("cpu", ...cpu)) };
}

const PLAIN = { metrics: [HALF_CPU] };
const EMPTY = { metrics: [HALF_CPU], behavior: {} };
const UP_POLICIES = [pods(2, 15), percent(50, 15)];
const DOWN_POLICIES = [pods(2, 15), percent(30, 15)];

const DEFAULTS: Trace[] = [
  onCpu("no-behavior-ramp", 1, { ...PLAIN, maxReplicas: 18 }, 5, 1000),
  onCpu("no-behavior-spike", 1, PLAIN, 22, 500, 100),
  onCpu("no-behavior-starting-count", 4, { ...PLAIN, minReplicas: 2 }, 22, 0),
  onCpu("empty-behavior-ramp", 1, { ...EMPTY, maxReplicas: 18 }, 5, 1000),
  onCpu("empty-behavior-spike", 1, EMPTY, 22, 500, 100),
  onCpu("default-metric", 2, {}, 3, 160, 250, 400),
];

const POLICIES: Trace[] = [
  onCpu("up-pods", 1, behaving({ policies: [pods(2, 45)] }), 8, 400),
  onCpu("up-percent", 2, behaving({ policies: [percent(50, 30)] }), 8, 500),
  onCpu("up-select-max", 2, behaving({ selectPolicy: "Max", policies: UP_POLICIES }), 5, 700),
  onCpu("up-select-min", 2, behaving({ selectPolicy: "Min", policies: UP_POLICIES }), 6, 500),
  onCpu("up-disabled", 3, behaving({ selectPolicy: "Disabled" }), 3, 500, 100, 500),
  onCpu("down-pods", 6, behaving({}, { policies: [pods(2, 40)] }), 8, 0),
  onCpu("down-percent", 10, behaving({}, { policies: [percent(30, 30)] }), 8, 50),
  onCpu("down-select-max", 10, behaving({}, { selectPolicy: "Max", policies: DOWN_POLICIES }), 5, 50),
  onCpu("down-select-min", 10, behaving({}, { selectPolicy: "Min", policies: DOWN_POLICIES }), 6, 50),
  onCpu("down-disabled", 3, behaving({}, { selectPolicy: "Disabled" }), 3, 50, 250, 50),
  onCpu(
    "both-ways-in-a-period",
    4,
    behaving({ policies: [pods(2, 60)] }, { policies: [pods(1, 60)] }),
    9,
    400,
    50,
    400,
  ),
  onCpu("up-window", 2, behaving({ stabilizationWindowSeconds: 45 }), 9, 100, 400, 100, 400, 200, 300),
  onCpu("down-window", 2, behaving({}, { stabilizationWindowSeconds: 60 }), 9, 300, 100, 200, 50),
];

const ARITHMETIC: Trace[] = [
  onCpu("tolerance-upper-edge", 4, promptly(HALF_CPU), 3, 200, 220, 221),
  onCpu("tolerance-lower-edge", 10, promptly(HALF_CPU), 3, 450, 441, 440),
  { ...onCpu("throttled", 1, promptly(HALF_CPU), 5, 400), cpuLimit: 100 },
  { ...onCpu("pending-pods", 2, promptly(HALF_CPU), 5, 300, 320, 400, 120), room: 3 },
  { ...onCpu("unready-pod", 3, promptly(HALF_CPU), 5, 180, 300, 60), stray: "unready" },
  {
    name: "stray-pod",
    replicas: 2,
    stray: "ready",
    hpa: promptly(HALF_CPU),
    steps: [{ cpu: 100, strayCpu: 50 }, { strayCpu: 200 }, { strayCpu: 0 }, {}],
  },
  { ...onCpu("missing-request", 2, PLAIN, 2, 400), sidecar: "without requests" },
];

const METRIC_TYPES: Trace[] = [
  onCpu("cpu-average", 2, promptly(resource("cpu", average("70m"))), 4, 150, 400, 400, 100),
  {
    name: "memory-utilization",
    replicas: 2,
    hpa: promptly(resource("memory", percentOfRequest(60))),
    steps: series("memory", 120, 300, 310, 100),
  },
  {
    name: "memory-average",
    replicas: 2,
    hpa: promptly(resource("memory", average("64Mi"))),
    steps: series("memory", 128, 256, 280, 100),
  },
  {
    name: "container-utilization",
    replicas: 2,
    sidecar: "with requests",
    hpa: promptly(containerCpu("sidecar", percentOfRequest(50))),
    steps: [{ cpu: 900, sidecarCpu: 100 }, ...series("sidecarCpu", 250, 250, 60)],
  },
  {
    ...onCpu("container-average", 2, promptly(containerCpu("app", average("40m"))), 3, 80, 200, 40),
    sidecar: "without requests",
  },
  {
    name: "pods-metric",
    replicas: 2,
    hpa: promptly(SESSIONS),
    steps: [{}, ...series("sessions", 210, 600, 120, null)],
  },
  {
    name: "pods-metric-missing",
    replicas: 3,
    stray: "ready",
    hpa: promptly(SESSIONS),
    steps: series("sessions", 360, 600, 120, 120),
  },
  {
    name: "object-value",
    replicas: 2,
    hpa: promptly(hits(total("100"))),
    steps: series("hits", 110, 150, 150, 40, null),
  },
  {
    name: "object-average",
    replicas: 2,
    hpa: promptly(hits(average("30"))),
    steps: series("hits", 65, 140, 140, 40),
  },
  {
    name: "external-value",
    replicas: 2,
    room: 3,
    hpa: promptly(queue(total("10"))),
    steps: [{}, ...series("queue", 20, 20, 5, 0)],
  },
  {
    name: "external-average",
    replicas: 1,
    hpa: { metrics: [queue(average("5"))] },
    steps: series("queue", 5, 32, 32, 3),
  },
  {
    name: "highest-of-several",
    replicas: 2,
    hpa: promptly(HALF_CPU, SESSIONS, hits(total("100"))),
    steps: [{ cpu: 200, sessions: 120, hits: 50 }, { sessions: 600 }, { hits: 130 }, {
      sessions: 120,
      hits: 10,
    }],
  },
  {
    name: "one-of-two-broken",
    replicas: 3,
    hpa: promptly(HALF_CPU, queue(total("10"))),
    steps: [{ cpu: 50 }, { cpu: 250 }, { cpu: 50 }, { queue: 4 }],
  },
];

const AT_70 = { metrics: [resource("cpu", percentOfRequest(70))] };
const TWO_TO_TEN = { ...AT_70, minReplicas: 2, maxReplicas: 10 };
const GENTLY = { scaleDown: { stabilizationWindowSeconds: 60, policies: [pods(2, 60)] } };

/** Lessons 15 and 16, with less waiting between loads. The pods of 15 request 50m, so its amounts are doubled. */
const LESSONS: Trace[] = [
  { ...onCpu("up-and-back", 3, TWO_TO_TEN, 25, 0, 200, 400, 400, 0), cpuLimit: 200 },
  onCpu("two-steps-each-way", 10, AT_70, 26, 700, 980, 1260, 828, 828, 252),
  onCpu("gentle-descent", 10, { ...AT_70, behavior: GENTLY }, 22, 0),
  onCpu("close-enough", 10, AT_70, 5, 710, 630, 770, 780),
  { ...onCpu("half-the-limit", 3, TWO_TO_TEN, 2, 300), cpuLimit: 200 },
  {
    ...onCpu("one-container-of-two", 3, { metrics: [containerCpu("app", percentOfRequest(70))] }, 2, 400),
    sidecar: "without requests",
  },
];

export const TRACES: Trace[] = [...LESSONS, ...DEFAULTS, ...POLICIES, ...ARITHMETIC, ...METRIC_TYPES];
