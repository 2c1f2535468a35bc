# A class that never preempts waits, but goes first when room is freed.
# nodes: 1x2cpu/4Gi
kubectl create priorityclass polite --value=1000 --preemption-policy=Never
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: holder}
spec:
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
EOF
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: early}
spec:
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: polite}
spec:
  priorityClassName: polite
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
EOF
sleep 2
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl delete pod holder
kubectl wait --for=condition=Ready pod/polite --timeout=20s
kubectl get pods -o wide
