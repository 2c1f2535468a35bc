# Of two matching tolerations the first counts, not the longest or the shortest.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: none}
spec:
  containers: [{name: main, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: forever}
spec:
  tolerations: [{key: repair, operator: Exists}]
  containers: [{name: main, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: brief}
spec:
  tolerations: [{key: repair, operator: Exists, effect: NoExecute, tolerationSeconds: 2}]
  containers: [{name: main, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: first-wins}
spec:
  tolerations: [{key: repair, operator: Exists, effect: NoExecute, tolerationSeconds: 600}, {operator: Exists, effect: NoExecute, tolerationSeconds: 0}]
  containers: [{name: main, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: wrong-effect}
spec:
  tolerations: [{key: repair, operator: Exists, effect: NoSchedule}]
  containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait --for=condition=Ready pods --all --timeout=20s
kubectl taint node node-1 repair=disk:NoExecute
kubectl wait --for=delete pod/brief --timeout=20s >/dev/null
kubectl get pods -o wide
