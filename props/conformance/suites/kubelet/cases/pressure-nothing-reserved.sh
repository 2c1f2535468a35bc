# With nothing reserved, loads that stay under the node's 1979Mi meet the kernel's OOM killer, and nobody is evicted.
# node: alone
# covers: lessons/12 "The kernel acts first"
# covers: lessons/24 "Myth: "A node that runs out of memory evicts before anything is killed.""
kubectl apply -f - <<'END'
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: best-effort}, spec: {containers: [{name: app, image: nginx}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: burstable}, spec: {containers: [{name: app, image: nginx, resources: {requests: {memory: 250Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: guaranteed}, spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: 900m, memory: 1Gi}}}]}}
END
kubectl wait --for=condition=Ready pod --all --timeout=240s
kubectl exec best-effort -- stress -q --vm 1 --vm-bytes 480M --vm-hang 0 &
kubectl exec burstable -- stress -q --vm 1 --vm-bytes 500M --vm-hang 0 &
sleep 20
kubectl exec guaranteed -- stress -q --vm 1 --vm-bytes 980M --vm-hang 0 &
kubectl wait --for=jsonpath='{.status.containerStatuses[0].restartCount}'=1 pod/best-effort --timeout=240s
sleep 15
kubectl get pods -o jsonpath='{range .items[*]}= {.metadata.name} {.status.phase} {.status.reason} {.status.containerStatuses[0].restartCount} {.status.containerStatuses[0].lastState.terminated.reason} {.status.containerStatuses[0].lastState.terminated.exitCode}{"\n"}{end}'
kubectl get node node-1 -o jsonpath='= MemoryPressure {.status.conditions[?(@.type=="MemoryPressure")].status}{"\n"}'
echo "= $(kubectl get events | grep -o 'System OOM encountered' | head -n 1)"
