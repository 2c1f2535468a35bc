# A lost node is tainted, and only the replica with a short toleration moves.
# nodes: 1x16cpu/32Gi,1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: quick}
spec:
  replicas: 1
  selector: {matchLabels: {app: quick}}
  template:
    metadata: {labels: {app: quick}}
    spec:
      tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 1}]
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 500m}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: usual}
spec:
  replicas: 1
  selector: {matchLabels: {app: usual}}
  template:
    metadata: {labels: {app: usual}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 500m}}}]
EOF
kubectl wait deploy/usual --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
podlab fail node-1 >/dev/null
kubectl wait node/node-1 --for=jsonpath='{.spec.taints[?(@.effect=="NoExecute")].key}' --timeout=90s
sleep 3
kubectl get nodes
kubectl get node node-1 -o jsonpath='{.spec.taints[*].key}'
kubectl get pods -o wide --field-selector=spec.nodeName=node-2
