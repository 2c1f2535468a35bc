# The kubelet refuses a pod that was bound past the scheduler and does not fit, or is for another system.
STATES='= {.metadata.name}: {.status.phase} {.status.reason} {.status.message}{"\n"}'
EACH='=   {.name} ready={.ready} started={.started} restarts={.restartCount} waiting={.state.waiting.reason}: {.state.waiting.message}'
EACH="$EACH"' ended={.state.terminated.reason}/{.state.terminated.exitCode} last={.lastState.terminated.reason}/{.lastState.terminated.exitCode}{"\n"}'
STATES="$STATES{range .status.initContainerStatuses[*]}$EACH{end}{range .status.containerStatuses[*]}$EACH{end}"
STATES="$STATES"'{range .status.conditions[*]}=   {.type}={.status} {.reason} {.message}{"\n"}{end}'
EVENTS='{range .items[*]}= {.involvedObject.name} {.involvedObject.fieldPath} {.type} {.reason}: {.message}{"\n"}{end}'

kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: memory}
spec:
  nodeName: node-1
  containers:
  - name: app
    image: busybox:1.36
    resources: {requests: {memory: 64Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: disk}
spec:
  nodeName: node-1
  containers:
  - name: app
    image: busybox:1.36
    resources: {requests: {ephemeral-storage: 1Ti}}
---
apiVersion: v1
kind: Pod
metadata: {name: selector}
spec:
  nodeName: node-1
  nodeSelector: {disk: ssd}
  containers:
  - name: app
    image: busybox:1.36
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  nodeName: node-1
  os: {name: windows}
  containers:
  - name: app
    image: busybox:1.36
EOF
for pod in memory disk selector windows; do
  kubectl wait pod/$pod --for=jsonpath='{.status.phase}'=Failed --timeout=400s
  kubectl get pod $pod -o jsonpath="$STATES" | sed 's/used: [0-9]*/used: N/'
  kubectl get pod $pod --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
done
kubectl get events -o jsonpath="$EVENTS" | grep -v -E 'Pull' | sed 's/([0-9a-f-]*)/(UID)/' | sort -u | sed 's/used: [0-9]*/used: N/'
