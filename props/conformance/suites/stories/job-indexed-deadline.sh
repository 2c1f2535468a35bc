# An indexed Job starts its lowest indexes, and its deadline ends it although a pod never ran.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: batch/v1
kind: Job
metadata: {name: shards}
spec:
  completionMode: Indexed
  completions: 5
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: nginx:1.27}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: late}
spec:
  activeDeadlineSeconds: 2
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 8}}}]
EOF
kubectl wait job/late --for=condition=Failed --timeout=20s
kubectl get pods -L batch.kubernetes.io/job-completion-index
kubectl get job/late -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason}{"\n"}{end}' | sort
kubectl get job -o custom-columns=NAME:.metadata.name,ACTIVE:.status.active,FAILED:.status.failed
