# A replica that tolerates everything comes straight back to the drained node.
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
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 500m}}}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
kubectl drain node-1
kubectl get pods -o wide
kubectl delete deploy/web
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: pinned}
spec:
  replicas: 1
  selector: {matchLabels: {app: pinned}}
  template:
    metadata: {labels: {app: pinned}}
    spec:
      nodeName: node-2
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait deploy/pinned --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
kubectl drain node-2
kubectl get pods -o wide
