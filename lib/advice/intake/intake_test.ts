import { assert, assertEquals } from "../../dev_deps.ts";
import { readDocuments } from "../../manifest/documents.ts";
import { deployment, manifestsOf, pod, quota } from "../../manifest/test_manifests.ts";
import { listEvents } from "../../world/events.ts";
import { inquire, inquiryResult } from "../what_if/inquire.ts";
import { takeIn } from "./intake.ts";

Deno.test("an intake that forgets its past gives the same JSON report", () => {
  const manifests = manifestsOf([
    quota({ pods: "1950" }),
    deployment("huge", 2, "100"),
    ...Array.from({ length: 20 }, (_, i) => deployment(`app-${i}`, 90, "10m")),
    pod("squatter", "100", { nodeName: "node-1" }),
    deployment("late", 200, "10m"),
  ]);
  const [forgetful, mindful] = [true, false].map((forgets) =>
    inquire(
      (seed) => takeIn(manifests, { nodes: "25x4cpu/16Gi", seed, forgets }),
      [{ type: "drain", nodes: "node-2" }],
    )
  );
  const result = inquiryResult(mindful);
  assertEquals(inquiryResult(forgetful), result);
  for (const words of ["Insufficient cpu", "exceeded quota", "didn't have enough resource"]) {
    assert(result.findings.some(({ message }) => message.includes(words)), words);
  }
  assert(listEvents(forgetful.report.world).length < listEvents(mindful.report.world).length);
});

Deno.test("a field that cannot be decoded hides no other error, and causes none", () => {
  const text = `apiVersion: apps/v1
kind: Deployment
metadata: {name: Web}
spec:
  replicas: -1
  selector: {matchLabels: {app: "true"}}
  template:
    metadata: {labels: {app: true}}
    spec:
      containers:
      - name: web
        imge: nginx
        resources: {limits: {memory: 1GB}, requests: {memory: 1Mi}}
`;
  const { findings } = takeIn(readDocuments(text));
  assertEquals(findings.map(({ line }) => line!).sort((a, b) => a - b), [3, 5, 8, 12, 13]);
});
