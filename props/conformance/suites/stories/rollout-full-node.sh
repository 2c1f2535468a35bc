# With no room to surge a rollout hangs, until it may take a replica down.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl set image deploy/web main=nginx:1.28
kubectl get rs
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl rollout status deploy/web --timeout=1s
kubectl patch deploy/web -p '{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}'
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl get rs
