import { assertEquals } from "../../dev_deps.ts";
import { asStored, inVersion } from "./conversion.ts";

Deno.test("every type of metric, and the behavior, survives a trip through v1", () => {
  const metric = { name: "rps", selector: { matchLabels: { a: "b" } } };
  const [average, value] = [{ type: "AverageValue", averageValue: "5" }, { type: "Value", value: "2k" }];
  const utilization = { type: "Utilization", averageUtilization: 70 };
  const spec = {
    scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" },
    maxReplicas: 9,
    behavior: { scaleUp: { selectPolicy: "Min", policies: [{ type: "Pods", value: 1, periodSeconds: 60 }] } },
    metrics: [
      { type: "Pods", pods: { metric, target: average } },
      {
        type: "Object",
        object: { describedObject: { kind: "Service", name: "web" }, metric, target: value },
      },
      { type: "External", external: { metric, target: average } },
      {
        type: "ContainerResource",
        containerResource: { name: "cpu", container: "app", target: utilization },
      },
      { type: "Resource", resource: { name: "cpu", target: utilization } },
    ],
  };
  const hpa = {
    apiVersion: "autoscaling/v2",
    kind: "HorizontalPodAutoscaler",
    metadata: { name: "web" },
    spec,
  };
  const back = asStored(inVersion(hpa, "autoscaling/v1"));
  assertEquals([back.metadata, back.spec], [hpa.metadata, spec]);
});
