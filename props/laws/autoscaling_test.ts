/** The HorizontalPodAutoscaler: a formula recommends a count, and windows, policies and bounds hold it back. */
import { sum } from "../../lib/base/numbers.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { type AutoscalerPast, type Recommendation, recommendReplicas } from "../../mod.ts";
import { container, podOf } from "../arbitraries/runtime.ts";
import { law } from "../law.ts";

const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
const autoscaler = (spec: object): object => ({ spec: { scaleTargetRef, maxReplicas: 100, ...spec } });
const pod = podOf("web", { containers: [container("app", { cpu: 100 })] });
const CPU = {
  type: "Resource",
  resource: { name: "cpu", target: { type: "Utilization", averageUtilization: 100 } },
};
const queue = (name: string): object => ({
  type: "External",
  external: { metric: { name }, target: { type: "AverageValue", averageValue: "1" } },
});

/** Some pods use `percent` of the target, and `silent` more have no sample. */
function recommended(measured: number, percent: number, silent = 0): number {
  const pods = [
    ...Array(measured).fill({ pod, usage: { app: { cpu: `${percent}m` } } }),
    ...Array(silent).fill({ pod }),
  ];
  return recommendReplicas(autoscaler({ metrics: [CPU] }), { pods }).recommended!;
}

const count = fc.integer({ min: 1, max: 12 });
/** Quarters are exact as floats, so the real controller's arithmetic is exact too. */
const offTarget = fc.constantFrom(25, 50, 75, 125, 150, 275);

law({
  says: "The HPA recommends the fewest replicas that bring the average down to the target.",
  when:
    "If every pod is Ready and measured, and usage is over 10% off target. Some ratios round up one more as floats.",
  lesson: "15-the-hpa-formula",
  given: fc.record({ pods: count, percent: offTarget }),
  reaches: { "it must round": 0.3 },
  holds({ pods, percent }, seen) {
    const [load, replicas] = [pods * percent, recommended(pods, percent)];
    seen("it must round", load % 100 !== 0);
    assert(100 * (replicas - 1) < load && load <= 100 * replicas);
  },
});

law({
  says: "The HPA recommends no change exactly when usage is within 10% of the target.",
  when: "With the default tolerance, and ten or more pods that are all Ready and measured.",
  lesson: "15-the-hpa-formula",
  given: fc.record({
    pods: fc.constantFrom(10, 11, 12),
    percent: fc.constantFrom(85, 89, 90, 95, 105, 110, 111, 115),
  }),
  runs: 50,
  reaches: { "it is on the edge": 0.1 },
  holds({ pods, percent }, seen) {
    seen("it is on the edge", Math.abs(percent - 100) === 10);
    assertEquals(recommended(pods, percent) === pods, Math.abs(percent - 100) <= 10);
  },
});

law({
  says: "Pods with no sample can make the HPA's step smaller, but never larger and never the other way.",
  when: "Compared with the same pods using what the others do, when the pods number `spec.replicas`.",
  lesson: "15-the-hpa-formula",
  given: fc.record({ measured: count, silent: fc.integer({ min: 1, max: 4 }), percent: offTarget }),
  reaches: { "the step is smaller": 0.3 },
  holds({ measured, silent, percent }, seen) {
    const current = measured + silent;
    const [cautious, informed] = [recommended(measured, percent, silent), recommended(current, percent)];
    seen("the step is smaller", cautious !== informed);
    assert(Math.min(current, informed) <= cautious && cautious <= Math.max(current, informed));
    if (percent < 100) assert(cautious > silent, "before a scale-down, a pod with no sample counts as busy");
  },
});

law({
  says: "The metric that asks for the most wins, and one that cannot be read forbids a scale-down.",
  when: "For a count within the bounds, with no earlier recommendation.",
  lesson: "15-the-hpa-formula",
  given: fc.record({ a: fc.constantFrom(1, 3, 7, 9), b: fc.constantFrom(2, 4, 8), broken: fc.boolean() }),
  reaches: { "a scale-down is forbidden": 0.05 },
  holds({ a, b, broken }, seen) {
    const metrics = ["a", "b", ...broken ? ["unreadable"] : []].map(queue);
    seen("a scale-down is forbidden", broken && Math.max(a, b) < 5);
    const { replicas } = recommendReplicas(autoscaler({ metrics }), {
      pods: [],
      replicas: 5,
      metrics: { a, b },
    });
    assertEquals(replicas, Math.max(a, b, broken ? 5 : 0));
  },
});

interface Sync extends Recommendation {
  now: number;
  before: number;
}

const story = {
  start: count,
  demands: fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 5, maxLength: 10 }),
};

/** One sync every 15 seconds, each with its own demand in replicas. */
function play(spec: object, { start, demands }: { start: number; demands: number[] }): Sync[] {
  const hpa = autoscaler({ metrics: [queue("jobs")], ...spec });
  let last: { replicas: number; past?: AutoscalerPast } = { replicas: start };
  return demands.map((jobs, i) => {
    const [now, { replicas, past }] = [15 * i, last];
    const sync = {
      ...recommendReplicas(hpa, { pods: [], replicas, past, now, metrics: { jobs } }),
      now,
      before: replicas,
    };
    last = sync;
    return sync;
  });
}

const lately = (syncs: Sync[], now: number, seconds: number): Sync[] =>
  syncs.filter((sync) => now - seconds < sync.now && sync.now <= now);
const seconds = fc.constantFrom(15, 30, 60);

law({
  says: "The HPA never sets a count outside minReplicas and maxReplicas.",
  when: "Unless the target was scaled to zero, which switches the HPA off.",
  lesson: "16-hpa-behaviour",
  given: fc.record({
    ...story,
    minReplicas: fc.integer({ min: 2, max: 6 }),
    maxReplicas: fc.integer({ min: 6, max: 10 }),
  }),
  runs: 50,
  reaches: { TooManyReplicas: 0.3, TooFewReplicas: 0.1, "it starts outside": 0.1 },
  holds({ minReplicas, maxReplicas, ...story }, seen) {
    seen("it starts outside", story.start < minReplicas || story.start > maxReplicas);
    const behavior = { scaleDown: { stabilizationWindowSeconds: 0 } };
    for (const { replicas, limitedBy } of play({ minReplicas, maxReplicas, behavior }, story)) {
      if (limitedBy) seen(limitedBy);
      assert(minReplicas <= replicas && replicas <= maxReplicas);
    }
  },
});

law({
  says: "A scale-down stops at the highest recommendation in its window.",
  when: "If no policy or bound stops it sooner.",
  lesson: "16-hpa-behaviour",
  given: fc.record({ ...story, window: seconds }),
  runs: 50,
  reaches: { "an earlier recommendation holds it": 0.3, "it scales down": 0.3 },
  holds({ window, ...story }, seen) {
    const syncs = play({ behavior: { scaleDown: { stabilizationWindowSeconds: window } } }, story);
    for (
      const { now, before, replicas, recommended } of syncs.filter((sync) => sync.recommended! < sync.before)
    ) {
      const highest = Math.max(...lately(syncs, now, window).map((sync) => sync.recommended!));
      seen("an earlier recommendation holds it", highest > recommended!);
      seen("it scales down", replicas < before);
      assertEquals(replicas, Math.min(before, highest));
    }
  },
});

law({
  says:
    "Within one period the HPA adds no more than its policies allow: the larger under Max, the smaller under Min.",
  when: "For policies with one period, while the count only rises.",
  lesson: "16-hpa-behaviour",
  given: fc.record({
    ...story,
    periodSeconds: seconds,
    pods: fc.integer({ min: 1, max: 4 }),
    percent: fc.constantFrom(25, 50, 100),
    selectPolicy: fc.constantFrom("Max", "Min", "Disabled"),
  }),
  runs: 60,
  reaches: { "a policy binds": 0.3 },
  holds({ periodSeconds, pods, percent, selectPolicy, ...story }, seen) {
    const policies = [{ type: "Pods", value: pods, periodSeconds }, {
      type: "Percent",
      value: percent,
      periodSeconds,
    }];
    const syncs = play({
      behavior: { scaleUp: { policies, selectPolicy }, scaleDown: { selectPolicy: "Disabled" } },
    }, story);
    for (const { now, replicas, recommended } of syncs) {
      const added = sum(lately(syncs, now, periodSeconds), (sync) => sync.replicas - sync.before);
      const steps = [pods, Math.ceil((replicas - added) * percent / 100)];
      const allowed = { Max: Math.max(...steps), Min: Math.min(...steps), Disabled: 0 }[selectPolicy];
      seen("a policy binds", allowed > 0 && replicas < recommended!);
      assert(replicas < recommended! ? added === allowed : added <= allowed);
    }
  },
});

law({
  says: "With no `behavior`, one sync at most doubles the count, or raises it to four.",
  when: "For a count within the bounds.",
  lesson: "16-hpa-behaviour",
  given: fc.record(story),
  runs: 40,
  reaches: { "it wants more": 0.3 },
  holds(story, seen) {
    for (const { before, replicas, recommended } of play({}, story)) {
      const most = Math.max(2 * before, 4);
      seen("it wants more", recommended! > most);
      assert(recommended! > most ? replicas === most : replicas <= most);
    }
  },
});
