# An ordered set stops at its Pending pod, and a corrected template does not replace that pod.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1500m}}}]
EOF
kubectl wait sts/db --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
kubectl get pods -o wide
kubectl set resources sts/db --requests=cpu=100m
kubectl get pods -o wide
kubectl rollout status sts/db --watch=false
# kubectl can wait for ever on a pod that comes back under the same name.
kubectl delete pod db-1 --wait=false
kubectl rollout status sts/db --timeout=30s | tail -1
kubectl get pods -o wide
