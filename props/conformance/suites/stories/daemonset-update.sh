# A DaemonSet's update stops at its first unready pod, and undo mends it.
# nodes: 3x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl rollout status ds/agent --timeout=30s | tail -1
kubectl set image ds/agent main=nginx:1.28
kubectl rollout status ds/agent --timeout=30s | tail -1
kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image,PHASE:.status.phase
kubectl patch ds/agent -p '{"spec":{"template":{"spec":{"containers":[{"name":"main","readinessProbe":{"tcpSocket":{"port":80},"initialDelaySeconds":3600}}]}}}}'
kubectl wait ds/agent --for=jsonpath={.status.numberReady}=2 --timeout=20s
kubectl get ds
kubectl rollout status ds/agent --watch=false
kubectl rollout undo ds/agent
kubectl rollout status ds/agent --timeout=30s | tail -1
kubectl get ds
