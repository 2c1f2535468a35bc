# Undo renumbers the revision that it returns to, and a restart makes a new one.
# nodes: 1x2cpu/4Gi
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
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl rollout undo deploy/web
kubectl set image deploy/web main=nginx:1.28
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl set image deploy/web main=nginx:1.29
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl rollout undo deploy/web --to-revision=1
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl rollout undo deploy/web --to-revision=1
kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image,PHASE:.status.phase
kubectl rollout restart deploy/web
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl rollout history deploy/web
kubectl get rs
