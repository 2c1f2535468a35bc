# New pods that never get Ready show the bounds: 25% of ten is three to surge and two to lose.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 10
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=10 --timeout=20s
kubectl patch deploy/web -p '{"spec":{"template":{"spec":{"containers":[{"name":"main","readinessProbe":{"tcpSocket":{"port":80},"initialDelaySeconds":3600}}]}}}}'
kubectl wait deploy/web --for=jsonpath={.status.updatedReplicas}=5 --timeout=20s
kubectl get rs
kubectl get deploy
kubectl rollout status deploy/web --watch=false
kubectl get deploy/web -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason}{"\n"}{end}' | sort
