# Memory over the request is harmless. Over the limit, the whole container is killed, and restarts without what was exec'd.
# covers: lessons/10 "Too much memory"
STATE='= {.status.phase}, {.status.containerStatuses[0].restartCount} restarts, last state: {.status.containerStatuses[0].lastState.terminated.reason} {.status.containerStatuses[0].lastState.terminated.exitCode};{"\n"}'
HELD=$((40 * 1024 * 1024))
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers: [{name: app, image: nginx, resources: {requests: {memory: 20Mi}, limits: {memory: 60Mi}}}]
EOF
kubectl wait --for=condition=Ready pod/demo --timeout=300s
kubectl exec demo -- stress --vm 1 --vm-bytes 40M --vm-hang 0 >/dev/null 2>&1 &
for TRY in $(seq 40); do
  [ "$(kubectl exec demo -- cat /sys/fs/cgroup/memory.current)" -ge $HELD ] && break
  sleep 3
done
for LOOK in 1 2 3; do
  sleep 2
  [ "$(kubectl exec demo -- cat /sys/fs/cgroup/memory.current)" -ge $HELD ] && echo "= look $LOOK: it holds 40Mi"
done
kubectl get pod demo -o jsonpath="$STATE"
kubectl exec demo -- stress --vm 1 --vm-bytes 30M --vm-hang 0 >/dev/null 2>error
echo "= exit code $?: $(tail -n 1 error)"
kubectl wait --for=jsonpath='{.status.containerStatuses[0].restartCount}'=1 pod/demo --timeout=300s
kubectl wait --for=condition=Ready pod/demo --timeout=300s
kubectl get pod demo -o jsonpath="$STATE"
[ "$(kubectl exec demo -- cat /sys/fs/cgroup/memory.current)" -lt $((HELD / 4)) ] && echo "= the memory is free again"
