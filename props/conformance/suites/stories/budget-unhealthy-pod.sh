# A pod that was never Ready blocks a drain until its budget says AlwaysAllow.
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
      containers: [{name: main, image: nginx:1.27, readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 3600}}]
EOF
kubectl create pdb web --selector=app=web --min-available=1
kubectl get pdb
kubectl drain node-1 --timeout=2s
kubectl patch pdb web -p '{"spec":{"unhealthyPodEvictionPolicy":"AlwaysAllow"}}'
kubectl drain node-1 --timeout=20s
kubectl get pods -o wide
