# Pods are spared from the highest down, so the lowest survives if it is small enough.
# nodes: 1x2cpu/4Gi
kubectl create priorityclass low --value=10
kubectl create priorityclass mid --value=20
kubectl create priorityclass high --value=30
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: tiny}
spec:
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 100m}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: low}
spec:
  priorityClassName: low
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 900m}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: mid}
spec:
  priorityClassName: mid
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 900m}}}]
EOF
kubectl wait --for=condition=Ready pods --all --timeout=20s
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: urgent}
spec:
  priorityClassName: high
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 950m}}}]
EOF
kubectl wait --for=condition=Ready pod/urgent --timeout=20s
kubectl get pods -o wide
