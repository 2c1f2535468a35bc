# `describe` and `events` join an object to its events, pods and endpoints. No pod gets a node, as no kubelet is real.
# nodes: 1x2cpu/4Gi
kubectl taint node node-1 reserved=yes:NoSchedule
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: "nginx:1.27", ports: [{containerPort: 80}], resources: {requests: {cpu: 100m}}}]
EOF
kubectl run solo --image=nginx:1.27 --env=A=1
kubectl describe pod solo
kubectl describe deployment web
kubectl describe rs
kubectl events --for pod/solo
kubectl events --for deployment/web --types=Normal
kubectl get events --field-selector=involvedObject.name=web,reason=ScalingReplicaSet
kubectl get events.events.k8s.io --field-selector=regarding.name=solo -o custom-columns=REASON:.reason,NOTE:.note
kubectl delete pod solo
kubectl taint node node-1 reserved-
kubectl rollout status deploy/web | tail -1
kubectl describe node node-1 | sed '/^Lease:/,/^Conditions:/d; /^Events:/,$d'
kubectl expose deployment web
kubectl describe service web
kubectl autoscale deployment web --min=2 --max=5 --cpu=80%
kubectl describe hpa web
kubectl create quota small --hard=pods=5
kubectl describe namespace default
