# A global default reaches only later pods, and a missing class stops a Deployment without a Pending pod.
# nodes: 1x2cpu/4Gi
kubectl run before --image=nginx
kubectl create priorityclass usual --value=100 --global-default --description=Usual
kubectl create priorityclass other --value=5 --global-default
kubectl create priorityclass huge --value=2000000000
kubectl run after --image=nginx
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: lost}
spec:
  priorityClassName: missing
  containers: [{name: main, image: nginx:1.27}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      priorityClassName: missing
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl get pods -o custom-columns=NAME:.metadata.name,CLASS:.spec.priorityClassName,PRIORITY:.spec.priority
kubectl get deploy/web -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason}{"\n"}{end}' | sort
kubectl get priorityclass usual
