# A host port blocks the surge; with no surge, 10% of two still lets one pod go.
# nodes: 2x2cpu/4Gi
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
      containers: [{name: main, image: nginx:1.27, ports: [{containerPort: 80, hostPort: 80}]}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl set image deploy/web main=nginx:1.28
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl patch deploy/web -p '{"spec":{"revisionHistoryLimit":0,"strategy":{"rollingUpdate":{"maxSurge":0,"maxUnavailable":"10%"}}}}'
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl get rs
kubectl get pods -o wide
