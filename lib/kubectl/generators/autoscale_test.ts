import { assertEquals } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";

Deno.test("autoscale makes an HPA that reads and patches in either version", () => {
  testShell().check(`
    $ kubectl create deployment web --image=nginx
    deployment.apps/web created
    $ kubectl autoscale deployment web --max=2 --min=3
    error: --max=MAXPODS must be larger or equal to --min=MINPODS, max: 2, min: 3
    [1]
    $ kubectl autoscale deployment web --max=5 --cpu=50% --memory=200
    horizontalpodautoscaler.autoscaling/web autoscaled
    $ kubectl patch horizontalpodautoscalers.v1.autoscaling web -p '{"spec":{"targetCPUUtilizationPercentage":60}}'
    horizontalpodautoscaler.autoscaling/web patched
    $ kubectl get hpa
    NAME   REFERENCE        TARGETS                                       MINPODS   MAXPODS   REPLICAS   AGE
    web    Deployment/web   memory: <unknown>/200Mi, cpu: <unknown>/60%   1         5         0          0s
    $ kubectl get horizontalpodautoscalers.v1.autoscaling web -o jsonpath='{.metadata.annotations.*}'
    [{"type":"Resource","resource":{"name":"memory","targetAverageValue":"200Mi"}}]
    $ kubectl get hpa.v1.autoscaling web -o jsonpath='{.apiVersion}'
    autoscaling/v2`);
});

Deno.test("a v1 manifest applies again unchanged, and a malformed annotation is ignored", () => {
  const { run } = testShell();
  const apply = (percent: number) =>
    run(`kubectl apply -f - <<EOF
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 4
  targetCPUUtilizationPercentage: ${percent}
EOF
sleep 20`).text.trim().split(" ")[1];
  assertEquals([70, 70, 60].map(apply), ["created", "unchanged", "configured"]);
  for (const text of ["{", "7", '[{"type":1}]']) {
    const annotate = "kubectl annotate horizontalpodautoscalers.v1.autoscaling web";
    assertEquals(run(`${annotate} autoscaling.alpha.kubernetes.io/metrics='${text}'`).err, "");
  }
  assertEquals(
    run("kubectl get hpa web -o jsonpath='{.spec.metrics[*].resource.target.averageUtilization}'").out,
    "60",
  );
});
