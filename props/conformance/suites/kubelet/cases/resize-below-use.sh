# A memory limit is not lowered below what the container uses: the resize stays in progress until the use falls.
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: full}
spec:
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: polinux/stress
    command: [stress, --vm, "1", --vm-bytes, 60M, --vm-hang, "0"]
    resources: {requests: {cpu: 20m, memory: 20Mi}, limits: {memory: 100Mi}}
EOF
STATE='= {range .status.containerStatuses[*]}restarts {.restartCount} {.resources} {.allocatedResources}{end}{"\n"}'
FILES='/sys/fs/cgroup/cpu.weight /sys/fs/cgroup/memory.max /proc/1/oom_score_adj'
kubectl wait --for=condition=Ready pod/full --timeout=300s
sleep 30
kubectl patch pod full --subresource resize -p '{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"60m"},"limits":{"memory":"40Mi"}}}]}}'
kubectl wait pod/full --timeout=200s --for=jsonpath='{.status.conditions[?(@.type=="PodResizeInProgress")].reason}=Error' 2>&1 | sed 's/^/= /'
kubectl get pod full -o jsonpath='= {.status.conditions[?(@.type=="PodResizeInProgress")].message}{"\n"}' | sed -E 's/usage \([0-9]+\)/usage (N)/g'
kubectl get pod full -o jsonpath="$STATE"
echo = $(kubectl exec full -- cat $FILES)
kubectl patch pod full --subresource resize -p '{"spec":{"containers":[{"name":"app","resources":{"requests":{"memory":"80Mi"},"limits":{"memory":"90Mi"}}}]}}'
kubectl wait pod/full --timeout=200s --for=jsonpath='{.status.containerStatuses[0].resources.limits.memory}=90Mi' 2>&1 | sed 's/^/= /'
kubectl get pod full -o jsonpath="$STATE"
echo = $(kubectl exec full -- cat $FILES)
