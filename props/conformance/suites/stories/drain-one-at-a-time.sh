# A budget of one lets the second replica go once the first is Ready elsewhere.
# nodes: 1x16cpu/32Gi,1x2cpu/4Gi
kubectl cordon node-2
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
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 500m}}}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl uncordon node-2
kubectl create pdb web --selector=app=web --max-unavailable=1
kubectl drain node-1 --timeout=30s 2>&1 | tail -1
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl get pods -o wide
