# A paused Deployment scales, but saves its edits for one rollout.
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
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl rollout pause deploy/web
kubectl set image deploy/web main=nginx:1.28
kubectl set resources deploy/web --limits=cpu=200m
kubectl scale deploy/web --replicas=3
kubectl get rs
kubectl get deploy/web -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason}{"\n"}{end}' | sort
kubectl rollout restart deploy/web
kubectl rollout undo deploy/web
kubectl rollout resume deploy/web
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl get rs
kubectl rollout history deploy/web
