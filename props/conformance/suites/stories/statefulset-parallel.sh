# A parallel set makes all its pods although none is Ready, and drops the highest ordinals.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 4
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: main, image: nginx:1.27, readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 3600}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: ordered}
spec:
  replicas: 4
  selector: {matchLabels: {app: ordered}}
  template:
    metadata: {labels: {app: ordered}}
    spec:
      containers: [{name: main, image: nginx:1.27, readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 3600}}]
EOF
kubectl wait sts/db --for=jsonpath={.status.replicas}=4 --timeout=20s
kubectl get pods -o wide
kubectl scale sts/db --replicas=2
kubectl get pods -o wide
kubectl get sts
