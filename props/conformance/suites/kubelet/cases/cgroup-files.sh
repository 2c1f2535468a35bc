# What each QoS class reads in its cgroup's files and in oom_score_adj, with and without pod-level resources.
# covers: lessons/11 "Read the class from inside"
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: best-effort}, spec: {containers: [{name: app, image: nginx}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: burstable}, spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: 55m, memory: 100M}, limits: {cpu: 1500m, memory: 150M}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: guaranteed}, spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: 120m, memory: 64Mi}}}]}}
- apiVersion: v1
  kind: Pod
  metadata: {name: shared}
  spec:
    resources: {requests: {cpu: 50m, memory: 60Mi}, limits: {cpu: 700m, memory: 100Mi}}
    containers:
    - {name: app, image: nginx}
    - {name: own, image: nginx, resources: {requests: {cpu: 30m, memory: 20Mi}, limits: {memory: 50Mi}}}
EOF
kubectl wait --for=condition=Ready pod --all --timeout=300s
for target in best-effort burstable guaranteed "shared -c app" "shared -c own"; do
  echo "= $target: $(kubectl exec $target -- sh -c 'cd /sys/fs/cgroup; cat /proc/1/oom_score_adj /proc/self/oom_score_adj cpu.weight cpu.max memory.max memory.oom.group memory.high memory.min memory.low hugetlb.2MB.max' | tr '\n' ' ')"
done
kubectl exec burstable -- cat /sys/fs/cgroup/cpu.stat | grep -o '^[a-z_.]*' | sed 's/^/= /'
kubectl exec best-effort -- cat /sys/fs/cgroup/cpu.stat | grep -E 'periods|throttled' | sed 's/^/= /'
kubectl exec burstable -- cat /sys/fs/cgroup/cpu.cfs_quota_us /sys/fs/cgroup/memory/memory.limit_in_bytes 2>&1 | sed 's/^/= /'
kubectl get pods -o jsonpath='{range .items[*].status.containerStatuses[*]}= {.name} {.resources} {.allocatedResources}{"\n"}{end}'
