# A preemptor is nominated for the node while it is still Pending.
# nodes: 2x2cpu/4Gi
kubectl create priorityclass high --value=30
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: low}
spec:
  nodeName: node-2
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: peer}
spec:
  nodeName: node-1
  priorityClassName: high
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
EOF
kubectl wait --for=condition=Ready pods --all --timeout=20s
kubectl get pods -w -o custom-columns=NAME:.metadata.name,NOMINATED:.status.nominatedNodeName,NODE:.spec.nodeName >seen &
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: urgent}
spec:
  priorityClassName: high
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
EOF
kubectl wait --for=condition=Ready pod/urgent --timeout=20s
grep urgent seen | tr -s ' ' | uniq
kubectl get pods -o wide
