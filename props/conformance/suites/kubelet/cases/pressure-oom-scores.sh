# A jump past all that pods may have is the kernel's to settle. A large Burstable container overtakes a BestEffort
# one, and among Guaranteed ones the largest dies, not the nearest to its limit. A busy CPU evicts nobody.
# node: reserved
# covers: lessons/12 "When the kernel is quicker"
# covers: lessons/12 "Among Guaranteed pods"
# covers: lessons/12 "CPU is no signal"
kubectl apply -f - <<'END'
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: best-effort}, spec: {containers: [{name: app, image: nginx, command: [stress, --vm, "1", --vm-bytes, 50M, --vm-hang, "0"]}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: burstable}, spec: {containers: [{name: app, image: nginx, resources: {requests: {memory: 125Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: large}, spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: 700m, memory: 600Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: small}, spec: {containers: [{name: app, image: nginx, command: [stress, --vm, "1", --vm-bytes, 150M, --vm-hang, "0"], resources: {limits: {cpu: 300m, memory: 170Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: daemon}, spec: {priorityClassName: system-node-critical, containers: [{name: app, image: nginx}]}}
END
kubectl wait --for=condition=Ready pod --all --timeout=300s
kubectl exec large -- stress -q --vm 1 --vm-bytes 470M --vm-hang 0 &
kubectl exec best-effort -- stress -q --cpu 2 --timeout 25 &
sleep 30
kubectl get node node-1 -o jsonpath='= taints: {.spec.taints}{"\n"}'
kubectl get pods -o jsonpath='{range .items[*]}= {.metadata.name} {.status.phase} {.status.reason} {.status.containerStatuses[0].restartCount} {.status.containerStatuses[0].lastState.terminated.reason} {.status.containerStatuses[0].lastState.terminated.exitCode}{"\n"}{end}'
kubectl exec burstable -- stress -q --vm 1 --vm-bytes 625M --vm-hang 0 &
kubectl wait --for=jsonpath='{.status.containerStatuses[0].restartCount}'=1 pod/burstable --timeout=120s
kubectl get pods -o jsonpath='{range .items[*]}= {.metadata.name} {.status.phase} {.status.reason} {.status.containerStatuses[0].restartCount} {.status.containerStatuses[0].lastState.terminated.reason} {.status.containerStatuses[0].lastState.terminated.exitCode}{"\n"}{end}'
kubectl delete pod best-effort burstable --grace-period=1
kubectl exec daemon -- stress -q --vm 1 --vm-bytes 420M --vm-hang 0 &
kubectl wait --for=jsonpath='{.status.containerStatuses[0].restartCount}'=1 pod/large --timeout=120s
kubectl get pods -o jsonpath='{range .items[*]}= {.metadata.name} {.status.phase} {.status.reason} {.status.containerStatuses[0].restartCount} {.status.containerStatuses[0].lastState.terminated.reason} {.status.containerStatuses[0].lastState.terminated.exitCode}{"\n"}{end}'
