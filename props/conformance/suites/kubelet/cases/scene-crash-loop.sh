# A program that needs more than its memory limit crashes with a growing back-off. More memory cures it, with no more CPU.
# covers: lessons/10 "A crash loop"
# covers: lessons/10 "Challenge"
cat >worker.yaml <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker}
spec:
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker, memory: 30Mi}}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: app
          image: polinux/stress
          command: [stress, --cpu, "1", --vm, "2", --vm-bytes, 20M, --vm-hang, "0"]
          resources: {requests: {cpu: 10m, memory: 10Mi}, limits: {cpu: 100m, memory: 30Mi}}
EOF
kubectl apply -f worker.yaml
STATUS='.items[0].status.containerStatuses[0]'
# A slow node may never report one of the short waits, so any wait that has doubled will do.
for TRY in $(seq 200); do
  sleep 2
  kubectl get pods -o jsonpath="= {.items[0].status.phase} {$STATUS.state.waiting.reason}, last state {$STATUS.lastState.terminated.reason} {$STATUS.lastState.terminated.exitCode}: {$STATUS.state.waiting.message}{\"\n\"}" >seen
  grep -E 'back-off (20s|40s|1m20s|2m40s) ' seen >/dev/null && break
done
sed -E 's/back-off (20s|40s|1m20s|2m40s) /back-off DOUBLED /; s/ pod=.*//' seen
sed 's/memory: 30Mi/memory: 60Mi/' worker.yaml | kubectl apply -f -
kubectl rollout status deployment/worker --timeout=300s
sleep 30
POD=$(kubectl get pods -l memory=60Mi -o name)
kubectl get $POD -o jsonpath='= {.status.phase}, ready {.status.containerStatuses[0].ready}, {.status.containerStatuses[0].restartCount} restarts{"\n"}'
[ "$(kubectl exec $POD -- cat /sys/fs/cgroup/memory.current)" -ge $((40 * 1024 * 1024)) ] && echo "= each worker holds its own 20Mi"
[ "$(kubectl exec $POD -- cat /sys/fs/cgroup/cpu.stat | grep nr_throttled | cut -d' ' -f2)" -gt 0 ] && echo "= it is throttled"
