# A full quota stops the surge, and no pod is Pending to show it.
# nodes: 1x2cpu/4Gi
kubectl create quota team --hard=pods=2
kubectl wait quota/team --for=jsonpath={.status.used.pods}=0 --timeout=20s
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
kubectl set image deploy/web main=nginx:1.28
kubectl get rs
kubectl get deploy/web -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason}{"\n"}{end}' | sort
kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image,PHASE:.status.phase
kubectl get quota
kubectl rollout undo deploy/web
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl get rs
