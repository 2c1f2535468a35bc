# A resize changes a running container's cgroup, and restarts it only where its resizePolicy says so.
# covers: lessons/11 "Resize a running pod"
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: nginx
    resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]
    resources: {requests: {cpu: 20m, memory: 30Mi}, limits: {cpu: 500m, memory: 100Mi}}
EOF
STATE='= generation {.metadata.generation} seen {.status.observedGeneration} {range .status.containerStatuses[*]}restarts {.restartCount} {.lastState.terminated.reason} {.resources} {.allocatedResources}{end}{"\n"}{range .status.conditions[?(@.type=="PodResizePending")]}= {.status} {.observedGeneration} {.reason}: {.message}{"\n"}{end}'
FILES='/proc/1/oom_score_adj /sys/fs/cgroup/cpu.weight /sys/fs/cgroup/cpu.max /sys/fs/cgroup/memory.max'
kubectl wait --for=condition=Ready pod/demo --timeout=300s
kubectl patch pod demo --subresource resize -p '{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"60m"},"limits":{"cpu":"800m"}}}]}}'
kubectl wait pod/demo --timeout=200s --for=jsonpath='{.status.containerStatuses[0].resources.limits.cpu}=800m' 2>&1 | sed 's/^/= /'
kubectl get pod demo -o jsonpath="$STATE"
echo = $(kubectl exec demo -- cat $FILES)
kubectl patch pod demo --subresource resize -p '{"spec":{"containers":[{"name":"app","resources":{"requests":{"memory":"60Mi"},"limits":{"memory":"200Mi"}}}]}}'
kubectl wait pod/demo --timeout=200s --for=jsonpath='{.status.containerStatuses[0].restartCount}=1' 2>&1 | sed 's/^/= /'
kubectl wait pod/demo --timeout=200s --for=jsonpath='{.status.containerStatuses[0].ready}=true' 2>&1 | sed 's/^/= /'
kubectl get pod demo -o jsonpath="$STATE"
echo = $(kubectl exec demo -- cat $FILES)
kubectl patch pod demo --subresource resize -p '{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"3"},"limits":{"cpu":"3"}}}]}}'
kubectl wait pod/demo --timeout=200s --for=jsonpath='{.status.conditions[?(@.type=="PodResizePending")].reason}=Infeasible' 2>&1 | sed 's/^/= /'
kubectl get pod demo -o jsonpath="$STATE"
echo = $(kubectl exec demo -- cat $FILES)
kubectl get pod demo -o jsonpath='= {.status.conditions[*].type}{"\n"}'
kubectl get pod demo -o jsonpath='= {.status.conditions[?(@.type=="Ready")].observedGeneration}{"\n"}'
kubectl patch pod demo --subresource resize -p '{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"3","memory":"200Mi"}}}]}}' 2>&1 | sed 's/^/= /'
kubectl patch pod demo --subresource resize -p '{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"60m"},"limits":{"cpu":"800m"}}}]}}'
kubectl wait pod/demo --timeout=200s --for=jsonpath='{.status.observedGeneration}=5' 2>&1 | sed 's/^/= /'
kubectl get pod demo -o jsonpath="$STATE"
echo = $(kubectl exec demo -- cat $FILES)
kubectl get events -o custom-columns=R:.reason,M:.message | grep -E '^(Killing|ResizeDeferred|ResizeInfeasible)|"cpu":"60m"' | sed -E 's/ +/ /; s/^/= /' | sort -u
