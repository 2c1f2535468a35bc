import { testChallenge } from "../testing.ts";

testChallenge(15, {
  right: {
    "a target in millicores, under another name": `
      kubectl delete -f hpa.yaml
      sed 's/myapp-hpa-cpu/mine/; s/Utilization, averageUtilization: 70/AverageValue, averageValue: 35m/' hpa.yaml | kubectl apply -f -`,
    "a default request from a LimitRange": `
      kubectl apply -f - <<EOF
      apiVersion: v1
      kind: LimitRange
      metadata: { name: defaults }
      spec: { limits: [{ type: Container, defaultRequest: { cpu: 10m } }] }
      EOF
      kubectl delete pods -l app=myapp`,
  },
  wrong: {
    "giving logs a request": {
      script: `kubectl set resources deployment myapp-deploy-hpa -c logs --requests=cpu=10m`,
      fails: "pod template",
    },
    "removing logs": {
      script: `kubectl replace -f deployment.yaml`,
      fails: "pod template",
    },
    "scaling by hand": {
      script: `kubectl scale deployment myapp-deploy-hpa --replicas=6`,
      fails: "grows",
    },
    "raising the minimum": {
      script: `kubectl patch hpa myapp-hpa-cpu -p '{"spec":{"minReplicas":6}}'`,
      fails: "grows",
    },
  },
});
