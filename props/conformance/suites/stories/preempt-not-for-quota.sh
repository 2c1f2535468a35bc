# Priority frees a node but not a quota, and equals never preempt each other.
# nodes: 1x2cpu/4Gi
kubectl create priorityclass high --value=30
kubectl create quota team --hard=pods=2
kubectl wait quota/team --for=jsonpath={.status.used.pods}=0 --timeout=20s
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: peer}
spec:
  priorityClassName: high
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1500m}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: low}
spec:
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 500m}}}]
EOF
kubectl wait --for=condition=Ready pods --all --timeout=20s
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: urgent}
spec:
  priorityClassName: high
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
EOF
kubectl delete quota team
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: urgent}
spec:
  priorityClassName: high
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
EOF
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl get pods -o wide
