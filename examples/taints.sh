# A taint keeps out every pod that does not tolerate it.
# Run it with: podlab run --nodes 2x2cpu/4Gi examples/taints.sh
kubectl taint nodes --all maintenance=true:NoSchedule
kubectl run plain --image=nginx
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata:
  name: tolerant
spec:
  tolerations:
    - { key: maintenance, operator: Exists }
  containers:
    - { name: app, image: nginx }
EOF
kubectl get pods -o wide
podlab why pod/plain
