# Scaling in the middle of a stuck rollout is shared between the old and the new.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 10
  strategy: {rollingUpdate: {maxSurge: 3, maxUnavailable: 2}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=10 --timeout=20s
kubectl patch deploy/web -p '{"spec":{"template":{"spec":{"containers":[{"name":"main","readinessProbe":{"tcpSocket":{"port":80},"initialDelaySeconds":3600}}]}}}}'
kubectl wait deploy/web --for=jsonpath={.status.updatedReplicas}=5 --timeout=20s
kubectl scale deploy/web --replicas=15
kubectl wait deploy/web --for=jsonpath={.status.replicas}=18 --timeout=20s
kubectl get rs
kubectl scale deploy/web --replicas=4
kubectl wait deploy/web --for=jsonpath={.status.replicas}=6 --timeout=20s
kubectl get rs
