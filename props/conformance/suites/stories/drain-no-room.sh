# The first eviction leaves a Pending replica, which uses up the budget for the next node.
# nodes: 2x2cpu/4Gi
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
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl create pdb web --selector=app=web --max-unavailable=1
kubectl drain node-1 --timeout=20s
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl get pdb
kubectl drain node-2 --timeout=2s
kubectl get pods -o wide
