# A deleted pod ends as its trap says, after its preStop hook, or is killed when the grace period is over.
STATES='= {.metadata.name}: {.status.phase} {.status.reason} {.status.message}{"\n"}'
EACH='=   {.name} ready={.ready} started={.started} restarts={.restartCount} waiting={.state.waiting.reason}: {.state.waiting.message}'
EACH="$EACH"' ended={.state.terminated.reason}/{.state.terminated.exitCode} last={.lastState.terminated.reason}/{.lastState.terminated.exitCode}{"\n"}'
STATES="$STATES{range .status.initContainerStatuses[*]}$EACH{end}{range .status.containerStatuses[*]}$EACH{end}"
STATES="$STATES"'{range .status.conditions[*]}=   {.type}={.status} {.reason} {.message}{"\n"}{end}'
EVENTS='{range .items[*]}= {.involvedObject.name} {.involvedObject.fieldPath} {.type} {.reason}: {.message}{"\n"}{end}'

kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: mixed, finalizers: [example.com/keep]}
spec:
  terminationGracePeriodSeconds: 25
  containers:
  - name: trapped
    image: busybox:1.36
    command: [sh, -c, "trap 'echo leaving; exit 7' TERM; sleep 3600 & wait"]
  - name: deaf
    image: busybox:1.36
    command: [sh, -c, "sleep 3600"]
  - name: hooked
    image: busybox:1.36
    command: [sh, -c, "trap 'test -f /tmp/hook && exit 5; exit 6' TERM; sleep 3600 & wait"]
    lifecycle: {preStop: {exec: {command: [touch, /tmp/hook]}}}
---
apiVersion: v1
kind: Pod
metadata: {name: clean, finalizers: [example.com/keep]}
spec:
  containers:
  - name: app
    image: busybox:1.36
    lifecycle: {preStop: {exec: {command: ["false"]}}}
EOF
kubectl wait pod/mixed --for=condition=Ready --timeout=400s
kubectl wait pod/clean --for=condition=Ready --timeout=400s
kubectl delete pod mixed clean --wait=false
kubectl get pod mixed --no-headers | tr -s ' ' | cut -d' ' -f1,3 | sed 's/^/= /'
kubectl wait pod/mixed --for=jsonpath='{.status.phase}'=Failed --timeout=400s
kubectl get pod mixed -o jsonpath="$STATES"
kubectl get pod mixed --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
kubectl wait pod/clean --for=jsonpath='{.status.phase}'=Succeeded --timeout=400s
kubectl get pod clean -o jsonpath="$STATES"
kubectl get pod clean --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
kubectl get events -o jsonpath="$EVENTS" | grep -v -E 'Pull' | sed 's/([0-9a-f-]*)/(UID)/' | sort -u
for pod in mixed clean; do
  kubectl patch pod $pod --type=merge -p '{"metadata": {"finalizers": null}}'
done
