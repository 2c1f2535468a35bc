# A busy container gets more than its request and no more than its limit. With no limits, requests divide the CPU.
# node: alone
# covers: lessons/10 "Too much CPU"
# covers: lessons/10 "Misconception: "with no limit, a pod takes CPU from its neighbours' requests""
STAT=/sys/fs/cgroup/cpu.stat
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: app, image: nginx, resources: {requests: {cpu: 100m}, limits: {cpu: 200m}}}]
EOF
kubectl wait --for=condition=Ready pod/demo --timeout=300s
for BUSY in 1 2; do
  kubectl exec demo -- sha256sum /dev/zero >/dev/null 2>&1 &
  sleep 10
  kubectl exec demo -- cat $STAT >before
  sleep 15
  kubectl exec demo -- cat $STAT >after
  USED=$(($(grep usage_usec after | cut -d' ' -f2) - $(grep usage_usec before | cut -d' ' -f2)))
  PERIODS=$(($(grep nr_periods after | cut -d' ' -f2) - $(grep nr_periods before | cut -d' ' -f2)))
  THROTTLED=$(($(grep nr_throttled after | cut -d' ' -f2) - $(grep nr_throttled before | cut -d' ' -f2)))
  MILLI=$((USED / PERIODS / 100))
  echo "${MILLI}m, throttled in $THROTTLED of $PERIODS periods"
  [ $MILLI -gt 150 ] && [ $MILLI -lt 220 ] && echo "= $BUSY busy: over the request, and held near the limit"
  [ $((THROTTLED * 2)) -gt $PERIODS ] && echo "= $BUSY busy: throttled in most periods"
done
kubectl get pod demo -o jsonpath='= {.status.phase}, ready {.status.containerStatuses[0].ready}, {.status.containerStatuses[0].restartCount} restarts{"\n"}'
kubectl delete pod demo

kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: big}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: app, image: polinux/stress, command: [stress, --cpu, "2"], resources: {requests: {cpu: 750m}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: small}
spec:
  terminationGracePeriodSeconds: 1
  containers: [{name: app, image: polinux/stress, command: [stress, --cpu, "2"], resources: {requests: {cpu: 250m}}}]
EOF
kubectl wait --for=condition=Ready pod/big pod/small --timeout=300s
BIG=$(kubectl exec big -- cat $STAT | grep usage_usec | cut -d' ' -f2)
SMALL=$(kubectl exec small -- cat $STAT | grep usage_usec | cut -d' ' -f2)
sleep 30
BIG=$(($(kubectl exec big -- cat $STAT | grep usage_usec | cut -d' ' -f2) - BIG))
SMALL=$(($(kubectl exec small -- cat $STAT | grep usage_usec | cut -d' ' -f2) - SMALL))
echo "big used $BIG us, and small $SMALL"
echo "= rounded, big gets $(((BIG + SMALL / 2) / SMALL)) times what small gets"
kubectl delete pod big
ALONE=$(kubectl exec small -- cat $STAT | grep usage_usec | cut -d' ' -f2)
sleep 30
ALONE=$(($(kubectl exec small -- cat $STAT | grep usage_usec | cut -d' ' -f2) - ALONE))
echo "alone, small used $ALONE us"
[ $ALONE -gt $((SMALL * 2)) ] && echo "= alone, small gets more than twice as much"
