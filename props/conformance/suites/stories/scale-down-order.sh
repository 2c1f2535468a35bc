# A ReplicaSet deletes the Pending pod, then the cheapest, then one from the fuller node.
# nodes: 1x3cpu/4Gi,1x1cpu/4Gi,1x1cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 6
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=5 --timeout=20s
kubectl annotate pods --field-selector=spec.nodeName=node-3 controller.kubernetes.io/pod-deletion-cost=-1
kubectl scale deploy/web --replicas=5
kubectl get pods -o wide
kubectl scale deploy/web --replicas=4
kubectl get pods -o wide
kubectl scale deploy/web --replicas=2
kubectl get pods -o wide
