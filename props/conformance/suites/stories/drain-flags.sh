# A selector spares some pods, a dry run spares all, and --disable-eviction passes over a budget.
# nodes: 1x16cpu/32Gi,1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 500m}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: db}
spec:
  replicas: 1
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 500m}}}]
EOF
kubectl wait deploy/db --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
kubectl create pdb db --selector=app=db --min-available=1
kubectl drain node-1 --pod-selector=app=web --dry-run=client
kubectl drain node-1 --pod-selector=app=web
kubectl get pods -o wide
kubectl drain -l kubernetes.io/hostname=node-1 --disable-eviction --grace-period=1
kubectl get pods -o wide
kubectl drain node-9
kubectl uncordon node-1
