# With memory reserved for the system, the kubelet evicts: over its request first, then by priority, then by how far.
# Each step leaves about 50Mi of the 1000Mi that pods may have. Only a critical pod grows, because the kubelet
# ranks by measurements that can be some seconds older than the shortage.
# node: reserved
# covers: lessons/12 "The familiar order"
# covers: lessons/12 "Why it comes out that way"
# covers: lessons/12 "Misconception: "BestEffort always goes first""
# covers: lessons/12 "Misconception: "Guaranteed always goes last""
# covers: lessons/12 "Challenge"
# covers: lessons/24 "Myth: "QoS class alone decides the eviction order.""
# covers: lessons/24 "Myth: "The kubelet evicts the pod with the lowest priority first.""
kubectl create priorityclass important --value=1000
kubectl apply -f - <<'END'
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: best-effort}, spec: {containers: [{name: app, image: nginx, command: [stress, --vm, "1", --vm-bytes, 150M, --vm-hang, "0"]}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: burstable}, spec: {containers: [{name: app, image: nginx, command: [stress, --vm, "1", --vm-bytes, 160M, --vm-hang, "0"], resources: {requests: {memory: 50Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: modest}, spec: {containers: [{name: app, image: nginx, command: [stress, --vm, "1", --vm-bytes, 70M, --vm-hang, "0"]}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: important}, spec: {priorityClassName: important, containers: [{name: app, image: nginx, command: [stress, --vm, "1", --vm-bytes, 150M, --vm-hang, "0"], resources: {requests: {memory: 50Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: within}, spec: {containers: [{name: app, image: nginx, command: [stress, --vm, "1", --vm-bytes, 20M, --vm-hang, "0"], resources: {requests: {memory: 90Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: guaranteed}, spec: {containers: [{name: app, image: nginx, command: [stress, --vm, "1", --vm-bytes, 200M, --vm-hang, "0"], resources: {limits: {cpu: 900m, memory: 220Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: agent}, spec: {priorityClassName: system-cluster-critical, containers: [{name: app, image: nginx}]}}
END
kubectl wait --for=condition=Ready pod --all --timeout=400s
sleep 25
# Each step names who is evicted, and by how much the agent grows.
for step in "best-effort 185M" "burstable 150M" "modest 160M" "important 70M" "guaranteed 150M"; do
  victim=$(echo "$step" | cut -d ' ' -f 1)
  kubectl exec agent -- stress -q --vm 1 --vm-bytes $(echo "$step" | cut -d ' ' -f 2) --vm-hang 0 &
  kubectl wait --for=jsonpath='{.status.phase}'=Failed pod/$victim --timeout=240s
  echo "= running: $(kubectl get pods --field-selector status.phase=Running -o jsonpath='{.items[*].metadata.name}')"
  kubectl get pod $victim -o jsonpath='= {.metadata.name} {.status.reason} {.status.conditions[?(@.type=="DisruptionTarget")].reason} {.status.message}{"\n"}' |
    sed -E 's/(available:|using) [0-9]+[KMG]?i?/\1 N/g'
done
# Which of the two the STATUS column shows is a race, and it takes a moment to settle.
sleep 15
echo "= $(kubectl get pods --no-headers | grep -cE 'ContainerStatusUnknown|Error')"
kubectl get node node-1 -o jsonpath='= {.spec.taints[*].key} {.status.conditions[?(@.type=="MemoryPressure")].reason}{"\n"}'
kubectl get pods --field-selector status.phase=Running -o jsonpath='{range .items[*]}= {.metadata.name} {.status.containerStatuses[0].restartCount}{"\n"}{end}'
