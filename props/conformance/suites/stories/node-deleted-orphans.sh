# A pod whose node is gone is marked Failed, with DisruptionTarget, before it is deleted, so a Job can excuse it.
# slow: it takes over a minute
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: held, finalizers: [example.com/hold]}
spec:
  containers: [{name: main, image: nginx:1.27}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: excused}
spec:
  backoffLimit: 0
  podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: nginx:1.27}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: strict}
spec:
  backoffLimit: 0
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: nginx:1.27}]}}
EOF
kubectl wait job/strict --for=jsonpath={.status.ready}=1 --timeout=20s
kubectl delete node node-1
kubectl wait job/strict --for=condition=Failed --timeout=120s
sleep 2
kubectl get pod held -o jsonpath='{.status.phase} {.metadata.deletionGracePeriodSeconds}{range .status.conditions[?(@.type=="DisruptionTarget")]} {.status} {.reason} {.message}{end}'
kubectl get job -o custom-columns=NAME:.metadata.name,FAILED:.status.failed,REASONS:.status.conditions[*].reason
kubectl patch pod held --type=merge -p '{"metadata":{"finalizers":null}}'
