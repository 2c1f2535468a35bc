# Below the partition even a deleted pod comes back with the old image.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  updateStrategy: {rollingUpdate: {partition: 2}}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait sts/db --for=jsonpath={.status.readyReplicas}=3 --timeout=20s
kubectl set image sts/db main=nginx:1.28
kubectl rollout status sts/db --timeout=30s | tail -1
# kubectl can wait for ever on a pod that comes back under the same name.
kubectl delete pod db-0 --wait=false
kubectl wait sts/db --for=jsonpath={.status.readyReplicas}=3 --timeout=20s
kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image,PHASE:.status.phase
kubectl patch sts/db -p '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":0}}}}'
kubectl rollout status sts/db --timeout=30s | tail -1
kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image,PHASE:.status.phase
