# Long after its deadline a rollout is still stuck and still Available, and only an undo takes it back.
# nodes: 1x2cpu/4Gi
# covers: lessons/22 "Misconception: "Kubernetes will roll it back""
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "web:1", resources: {requests: {cpu: 500m}}}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=3 --timeout=20s
kubectl patch deploy/web -p '{"spec":{"progressDeadlineSeconds":2}}'
kubectl set resources deploy/web --requests=cpu=600m
kubectl rollout status deploy/web --timeout=20s >/dev/null
sleep 8
kubectl get deploy/web -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.reason}{"\n"}{end}' | sort
kubectl get rs
kubectl rollout undo deploy/web
kubectl wait deploy/web --for=condition=Progressing --timeout=20s
kubectl get rs
