# A ReplicaSet adopts a bare pod that matches, and deletes it first if it is not Ready.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait rs/web --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: stray, labels: {app: web}}
spec:
  containers: [{name: main, image: nginx:1.27, readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 3600}}]
EOF
kubectl get pods -o wide
kubectl label pods --all app=debug --overwrite | wc -l
kubectl wait rs/web --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl delete rs/web --cascade=orphan
kubectl get pods -L app
