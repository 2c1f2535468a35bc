# A DaemonSet's pod waits on a full node until it has a priority, and leaves on NoExecute or a lost label.
# nodes: 2x2cpu/4Gi
kubectl label nodes --all agent=yes
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: holder}
spec:
  nodeName: node-1
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 2}}}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      nodeSelector: {agent: "yes"}
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 100m}}}]
EOF
kubectl wait ds/agent --for=jsonpath={.status.numberReady}=1 --timeout=20s
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl patch ds/agent -p '{"spec":{"template":{"spec":{"priorityClassName":"system-node-critical"}}}}'
kubectl rollout status ds/agent --timeout=30s | tail -1
kubectl get pods -o wide
kubectl taint node node-1 repair:NoExecute
kubectl label node node-2 agent-
kubectl get pods -o wide
kubectl get ds
