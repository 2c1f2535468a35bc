# A second edit during a stuck rollout removes the stuck pods first.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 4
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 100m}}}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=4 --timeout=20s
kubectl set resources deploy/web --requests=cpu=8
kubectl wait deploy/web --for=jsonpath={.status.updatedReplicas}=2 --timeout=20s
kubectl get rs
kubectl set resources deploy/web --requests=cpu=9
kubectl get rs
kubectl set resources deploy/web --requests=cpu=2 --limits=cpu=1
kubectl set resources deploy/web -c main --requests=cpu=200m
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl get rs
