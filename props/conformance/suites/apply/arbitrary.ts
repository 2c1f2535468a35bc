/** Few names and few values, so that managers often meet on a field. */
import type { Fields } from "../../../../lib/base/records.ts";
import { fc } from "../../../../lib/dev_deps.ts";
import type { ApplyCase, Step } from "./cases.ts";

type Any = fc.Arbitrary<unknown>;

const of = fc.constantFrom;
const some = (fields: Record<string, Any>, ...requiredKeys: string[]): fc.Arbitrary<Fields> =>
  fc.record(fields, { requiredKeys, noNullPrototype: true });
const listBy = (key: string, item: fc.Arbitrary<Fields>, minLength = 0): Any =>
  fc.uniqueArray(item, { selector: (each) => each[key], minLength, maxLength: 3 });

const [word, count] = [of("x", "y"), of(0, 1, 2)];
const words = some({ a: word, b: word });
const metadata = some({
  labels: words,
  annotations: words,
  finalizers: fc.shuffledSubarray(["example.com/a", "example.com/b", "example.com/c"]),
});

// With ports 80 and 443, an idle write to the real scale reorders the stored keys, and so makes a new version.
const container = some(
  {
    name: of("web", "log", "proxy"),
    image: of("nginx:1", "nginx:2"),
    args: fc.subarray(["-a", "-b"]),
    env: listBy("name", some({ name: of("A", "B", "C"), value: word }, "name")),
    ports: listBy(
      "containerPort",
      some({ containerPort: of(80, 81), protocol: of("TCP", "UDP") }, "containerPort"),
    ),
    resources: some({ requests: some({ cpu: of<unknown>("500m", "0.5", 1), memory: of("1Gi") }) }),
  },
  "name",
  "image",
);

const template = some(
  {
    metadata: of({ labels: { app: "web" } }, { labels: { app: "web", tier: "front" } }),
    spec: some({
      containers: listBy("name", container, 1),
      nodeSelector: words,
      securityContext: some({ runAsUser: count }),
    }, "containers"),
  },
  "metadata",
  "spec",
);

const selector = of({ matchLabels: { app: "web" } });
const servicePort = fc.tuple(
  of(80, 443, 8080),
  some({ protocol: of("TCP"), targetPort: of<unknown>(81, "http") }),
)
  .map(([port, rest]) => ({ name: `p${port}`, port, ...rest }));
const point = some({ x: count, y: count });
const free = some({ a: fc.oneof(word, words, of(["x"], [])), b: some({ c: words }) });

const BODIES = {
  ConfigMap: some({ metadata, data: some({ a: word, b: word, "c.d": word }) }),
  Deployment: some({
    metadata,
    spec: some({ replicas: count, minReadySeconds: count, selector, template }, "selector", "template"),
  }, "spec"),
  Service: some({
    metadata,
    spec: some({
      selector: words,
      ports: listBy("port", servicePort, 1),
      publishNotReadyAddresses: fc.boolean(),
    }, "ports"),
  }, "spec"),
  Widget: some({
    metadata,
    spec: some({
      size: count,
      parts: listBy("name", some({ name: of("p", "q", "r"), count, note: word }, "name")),
      tags: fc.shuffledSubarray(["s", "t", "u"]),
      order: fc.subarray(["s", "t"]),
      corner: point,
      box: point,
      notes: words,
      free,
    }),
  }),
};

const [lastUpdateTime, lastTransitionTime] = ["2025-01-01T00:00:00Z", "2025-01-01T00:00:00Z"];
const condition = fc.tuple(word, of("True", "False"))
  .map(([type, status]) => ({ type, status, lastUpdateTime, lastTransitionTime }));

const STATUSES: Record<string, Any> = {
  Deployment: some({
    conditions: listBy("type", condition),
  }),
  Widget: some({ size: count, phase: word }),
};

function stepsOn(kind: keyof typeof BODIES): fc.Arbitrary<Step> {
  const manager = of("ann", "bob", "cy");
  const write = (hows: Step["how"][], body: Any, subresource?: string): fc.Arbitrary<Step> =>
    fc.tuple(of(...hows), manager, body, fc.boolean(), fc.nat(11)).map((
      [how, manager, body, force, die],
    ) => ({
      how,
      manager,
      body,
      ...subresource && { subresource },
      ...how === "apply" && force && { force },
      ...die === 5 && { dryRun: true },
    } as Step));
  const edits: Step["how"][] = kind === "Widget" ? ["update", "merge"] : ["update", "merge", "strategic"];
  const subresources = STATUSES[kind]
    ? [
      write(["apply", "merge"], some({ status: STATUSES[kind] }, "status"), "status"),
      // The real API server fails with a 500 on an apply to the scale of a custom resource.
      write(
        kind === "Widget" ? edits : ["apply", "merge", "update"],
        some({ spec: some({ replicas: count }, "replicas") }, "spec"),
        "scale",
      ),
    ]
    : [];
  return fc.oneof(
    { arbitrary: write(["apply"], BODIES[kind]), weight: 7 },
    { arbitrary: write(edits, BODIES[kind]), weight: 3 },
    write(["apply"], some({ metadata })),
    ...subresources,
  );
}

export const applyCases: fc.Arbitrary<ApplyCase> = of("ConfigMap", "Deployment", "Service", "Widget").chain((
  kind,
) =>
  fc.tuple(of("apply", "create"), BODIES[kind], fc.array(stepsOn(kind), { minLength: 3, maxLength: 8 }))
    .map(([how, body, steps]) => ({ kind, steps: [{ how, manager: "ann", body }, ...steps] }))
);
