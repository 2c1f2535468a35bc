# Two victims of low priority are a better choice than one of middling priority.
# nodes: 2x2cpu/4Gi
kubectl create priorityclass mid --value=20
kubectl create priorityclass high --value=30
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  nodeName: node-1
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: b}
spec:
  nodeName: node-1
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: c}
spec:
  nodeName: node-2
  priorityClassName: mid
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
EOF
kubectl wait --for=condition=Ready pods --all --timeout=20s
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: urgent}
spec:
  priorityClassName: high
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
EOF
kubectl wait --for=condition=Ready pod/urgent --timeout=20s
kubectl get pods -o wide
