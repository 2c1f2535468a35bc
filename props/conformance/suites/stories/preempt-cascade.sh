# A preempted replica's replacement preempts in its turn.
# nodes: 1x4cpu/8Gi,1x2cpu/4Gi
kubectl create priorityclass mid --value=20
kubectl create priorityclass high --value=30
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: batch}
spec:
  nodeName: node-2
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      priorityClassName: mid
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: urgent}
spec:
  priorityClassName: high
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 3}}}]
EOF
kubectl wait --for=condition=Ready pod/urgent --timeout=20s
kubectl wait --for=delete pod/batch --timeout=20s >/dev/null
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
kubectl get pods -o custom-columns=NAME:.metadata.name,NODE:.spec.nodeName
