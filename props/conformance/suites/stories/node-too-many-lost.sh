# With three of four nodes lost, the last of them gets no NoExecute taint, and keeps even an impatient pod.
# nodes: 4x2cpu/4Gi
# covers: lessons/17 "When too many die"
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: quick}
spec:
  nodeName: node-3
  tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 1}]
  containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait --for=condition=Ready pod/quick --timeout=20s
podlab fail node-1 node-2 node-3 >/dev/null
kubectl wait node/node-3 --for=jsonpath='{.spec.taints[?(@.effect=="NoSchedule")].key}' --timeout=90s
# At the usual rate, of one node in 10 s, the third would have its NoExecute taint by now.
sleep 30
kubectl get nodes
kubectl get node node-3 -o jsonpath='{range .spec.taints[*]}{.key}:{.effect}{"\n"}{end}'
kubectl get pods
