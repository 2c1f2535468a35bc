# A drain cordons the node and then refuses, once for each kind of pod that needs a flag.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: nginx:1.27}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache}
spec:
  replicas: 1
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec:
      volumes: [{name: scratch, emptyDir: {}}]
      containers: [{name: main, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: bare}
spec:
  containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait deploy/cache --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
kubectl drain node-1 2>&1 | grep -o 'cannot delete [A-Za-z -]*' | sort -u
kubectl get nodes
kubectl drain node-1 --ignore-daemonsets --force
kubectl drain node-1 --delete-emptydir-data --force
kubectl drain node-1 --ignore-daemonsets --delete-emptydir-data
kubectl drain node-1 --ignore-daemonsets --delete-emptydir-data --force 2>&1 | sort
kubectl get pods -o wide
