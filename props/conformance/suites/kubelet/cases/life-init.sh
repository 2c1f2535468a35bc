# Init containers run in order, and one that fails is retried, or fails a pod that never restarts.
STATES='= {.metadata.name}: {.status.phase} {.status.reason} {.status.message}{"\n"}'
EACH='=   {.name} ready={.ready} started={.started} restarts={.restartCount} waiting={.state.waiting.reason}: {.state.waiting.message}'
EACH="$EACH"' ended={.state.terminated.reason}/{.state.terminated.exitCode} last={.lastState.terminated.reason}/{.lastState.terminated.exitCode}{"\n"}'
STATES="$STATES{range .status.initContainerStatuses[*]}$EACH{end}{range .status.containerStatuses[*]}$EACH{end}"
STATES="$STATES"'{range .status.conditions[*]}=   {.type}={.status} {.reason} {.message}{"\n"}{end}'
EVENTS='{range .items[*]}= {.involvedObject.name} {.involvedObject.fieldPath} {.type} {.reason}: {.message}{"\n"}{end}'

kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: ordered}
spec:
  initContainers:
  - name: first
    image: busybox:1.36
    command: [sh, -c, "echo one"]
  - name: second
    image: busybox:1.36
    command: [sh, -c, "until test -f /tmp/go; do sleep 1; done"]
  containers:
  - name: app
    image: busybox:1.36
---
apiVersion: v1
kind: Pod
metadata: {name: retried}
spec:
  initContainers:
  - name: setup
    image: busybox:1.36
    command: [sh, -c, "exit 2"]
  containers:
  - name: app
    image: busybox:1.36
---
apiVersion: v1
kind: Pod
metadata: {name: given-up}
spec:
  restartPolicy: Never
  initContainers:
  - name: setup
    image: busybox:1.36
    command: [sh, -c, "exit 2"]
  - name: later
    image: busybox:1.36
    command: [sh, -c, "true"]
  containers:
  - name: app
    image: busybox:1.36
EOF
kubectl wait pod/ordered --for=jsonpath='{.status.initContainerStatuses[1].started}'=true --timeout=400s
kubectl get pod ordered -o jsonpath="$STATES"
kubectl get pod ordered --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
echo "= log: $(kubectl logs ordered -c first 2>&1)"
echo "= log: $(kubectl logs ordered -c app 2>&1)"
kubectl exec ordered -c second -- touch /tmp/go
kubectl wait pod/ordered --for=condition=Ready --timeout=400s
kubectl get pod ordered -o jsonpath="$STATES"
kubectl wait pod/given-up --for=jsonpath='{.status.phase}'=Failed --timeout=400s
kubectl get pod given-up -o jsonpath="$STATES"
kubectl get pod given-up --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
for try in $(seq 200); do
  kubectl get pod retried -o jsonpath="$STATES" >seen
  grep -q 'CrashLoopBackOff' seen && break
  sleep 2
done
sed 's/([0-9a-f-]*)/(UID)/; s/back-off [0-9ms]*/back-off N/; s/restarts=[1-9][0-9]*/restarts=some/' seen
for try in $(seq 200); do
  kubectl get pod retried --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /' | grep 'Init:CrashLoopBackOff' && break
  sleep 2
done
kubectl get events -o jsonpath="$EVENTS" | grep -v -E 'Pull' | sed 's/([0-9a-f-]*)/(UID)/' | sort -u
