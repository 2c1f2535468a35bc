# Preemption takes a higher pod to spare a budget, and breaks the budget when nothing else is left.
# nodes: 2x2cpu/4Gi
kubectl create priorityclass mid --value=20
kubectl create priorityclass high --value=30
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: guarded, labels: {app: guarded}}
spec:
  nodeName: node-1
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: loose}
spec:
  nodeName: node-2
  priorityClassName: mid
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
EOF
kubectl wait --for=condition=Ready pods --all --timeout=20s
kubectl create pdb guarded --selector=app=guarded --min-available=1
kubectl wait pdb/guarded --for=jsonpath={.status.currentHealthy}=1 --timeout=20s
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: first}
spec:
  priorityClassName: high
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
EOF
kubectl wait --for=condition=Ready pod/first --timeout=20s
kubectl get pods -o wide
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  priorityClassName: high
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
EOF
kubectl wait --for=condition=Ready pod/second --timeout=20s
kubectl get pods -o wide
