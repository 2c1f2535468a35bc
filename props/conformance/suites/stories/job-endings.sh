# A Job completes when its indexes succeed, a deleted pod is a failure, and a time to live removes the Job.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: batch/v1
kind: Job
metadata: {name: good}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: nginx:1.27}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: bad}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait job/good --for=jsonpath={.status.ready}=2 --timeout=20s
kubectl delete pod -l job-name=bad
for pod in $(kubectl get pods -l job-name=good -o name); do kubectl patch $pod --subresource=status -p '{"status":{"phase":"Succeeded"}}' > /dev/null; done
kubectl wait job/good --for=condition=Complete --timeout=20s
kubectl wait job/bad --for=condition=Failed --timeout=20s
kubectl get job -o jsonpath='{range .items[*].status.conditions[*]}{.type} {.reason} {.message}{"\n"}{end}'
kubectl get job -o custom-columns=NAME:.metadata.name,SUCCEEDED:.status.succeeded,FAILED:.status.failed,INDEXES:.status.completedIndexes,READY:.status.ready,TERMINATING:.status.terminating
kubectl patch job good -p '{"spec":{"ttlSecondsAfterFinished":0}}'
sleep 3
kubectl get jobs,pods -o name
