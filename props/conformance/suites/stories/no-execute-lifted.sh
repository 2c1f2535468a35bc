# A taint that is lifted in time evicts nobody, but the replica that did not tolerate it never comes back.
# nodes: 1x16cpu/32Gi,1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 500m}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: patient}
spec:
  nodeName: node-1
  tolerations: [{key: repair, operator: Exists, effect: NoExecute, tolerationSeconds: 4}]
  containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
kubectl taint node node-1 repair:NoExecute; sleep 1; kubectl taint node node-1 repair-
sleep 4
kubectl get pods -o wide
