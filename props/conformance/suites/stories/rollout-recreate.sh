# Recreate needs no spare room, and leaves nothing running when the new pods do not fit.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  strategy: {type: Recreate}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl set image deploy/web main=nginx:1.28
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image,PHASE:.status.phase
kubectl set resources deploy/web --requests=cpu=3
kubectl wait deploy/web --for=jsonpath={.status.unavailableReplicas}=2 --timeout=20s
kubectl get rs
kubectl get deploy/web -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason}{"\n"}{end}' | sort
