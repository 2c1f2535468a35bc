# A pod cannot preempt the only pod that it must be near, but does preempt one that it must avoid.
# nodes: 1x2cpu/4Gi
kubectl create priorityclass high --value=30
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: web, labels: {app: web}}
spec:
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1500m}}}]
EOF
kubectl wait --for=condition=Ready pod/web --timeout=20s
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: friend}
spec:
  priorityClassName: high
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
EOF
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl delete pod friend
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: foe}
spec:
  priorityClassName: high
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
  containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait --for=condition=Ready pod/foe --timeout=20s
kubectl get pods -o wide
