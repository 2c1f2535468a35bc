import { assertEquals, describe, it } from "../../dev_deps.ts";
import { readDocuments } from "../../manifest/documents.ts";
import { check } from "../check.ts";
import { takeIn } from "../intake/intake.ts";

const web = (resources: string, more = ""): string =>
  `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: c, image: c, resources: {${resources}}}]
      ${more}`;
const budget = (name: string, rule: string, app = "web"): string =>
  `{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: ${name}},
    spec: {selector: {matchLabels: {app: ${app}}}, ${rule}}}`;
const hpa = (name: string): string =>
  `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h},
    spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: ${name}}}}`;
const spread = (key: string): string =>
  `topologySpreadConstraints: [{maxSkew: 1, topologyKey: ${key}, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}}]`;

/** Each warning must match its pattern, as `line message hint`. */
function assertWarns(documents: string[], ...patterns: RegExp[]): void {
  const { findings } = check(takeIn(readDocuments(documents.join("\n---\n"))));
  const said = findings.filter(({ severity }) => severity === "warning")
    .map(({ line, message, hint }) => `${line} ${message} ${hint}`);
  assertEquals(said.map((text, i) => patterns[i]?.test(text) || text), patterns.map(() => true as const));
}

describe("slips", () => {
  it("in units", () => {
    assertWarns([web("requests: {memory: 400m}")], /^10 .*400m is 0.4 bytes.*400Mi\?/);
    assertWarns([web("limits: {memory: 512}")], /512 bytes.*512Mi\?/);
    assertWarns([web("requests: {cpu: 100Mi}")], /104,857,600 cores.*100m\?/);
    assertWarns([web("requests: {cpu: 100m, memory: 400M}")]);
  });

  it("in budgets", () => {
    for (const rule of ["minAvailable: 2", "minAvailable: 51%", "maxUnavailable: 0", "maxUnavailable: 0%"]) {
      assertWarns([web(""), budget("a", rule)], /never allows an eviction/);
    }
    for (const rule of ["minAvailable: 50%", "maxUnavailable: 1%"]) assertWarns([web(""), budget("a", rule)]);
    assertWarns([web(""), budget("a", "minAvailable: 1", "wbe")], /guards nothing/);
    assertWarns([web(""), budget("a", "minAvailable: 1"), budget("b", "minAvailable: 1")], /"b"/, /"a"/);
  });

  it("in autoscalers", () => {
    const defaults = `{apiVersion: v1, kind: LimitRange, metadata: {name: l},
      spec: {limits: [{type: Container, defaultRequest: {cpu: 100m}}]}}`;
    const scaled = (resources: string): string => web(resources).replace("replicas: 2", "");
    assertWarns([scaled(""), hpa("web")], /container "c" requests no cpu/);
    assertWarns([scaled(""), hpa("web"), defaults]);
    assertWarns([scaled("limits: {cpu: 1}"), hpa("web")]);
    assertWarns([web("limits: {cpu: 1}"), hpa("web")], /^5 spec.replicas: each apply puts it back to 2/);
    assertWarns([web(""), hpa("webb")], /not found.*"web"\?/);
  });

  it("in pod-level resources", () => {
    assertWarns([web("requests: {cpu: 1}", "resources: {}")], /^11 .*makes the pod BestEffort/);
    assertWarns([web("", "resources: {}")]);
  });

  it("in topology keys", () => {
    assertWarns([web("", spread("hostname"))], /^11 .*has no effect.*"kubernetes.io\/hostname"\?/);
    assertWarns([web("", spread("kubernetes.io/hostname"))]);
  });
});
