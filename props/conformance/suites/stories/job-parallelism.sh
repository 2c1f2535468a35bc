# A Job runs the lesser of parallelism and completions, counts Pending pods, and stops when suspended.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: batch/v1
kind: Job
metadata: {name: few}
spec:
  parallelism: 5
  completions: 2
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: nginx:1.27}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: wide}
spec:
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
EOF
kubectl wait job/wide --for=jsonpath={.status.ready}=2 --timeout=20s
kubectl get pods -o wide
kubectl patch job wide -p '{"spec":{"parallelism":2}}'
kubectl wait job/wide --for=jsonpath={.status.active}=2 --timeout=20s
kubectl patch job few -p '{"spec":{"suspend":true}}'
kubectl wait job/few --for=condition=Suspended --timeout=20s
kubectl get pods -o wide
kubectl get job -o custom-columns=NAME:.metadata.name,ACTIVE:.status.active,FAILED:.status.failed
