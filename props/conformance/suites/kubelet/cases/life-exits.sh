# Exit codes 0 and 3 under each restartPolicy, with the back-off and the logs.
STATES='= {.metadata.name}: {.status.phase} {.status.reason} {.status.message}{"\n"}'
EACH='=   {.name} ready={.ready} started={.started} restarts={.restartCount} waiting={.state.waiting.reason}: {.state.waiting.message}'
EACH="$EACH"' ended={.state.terminated.reason}/{.state.terminated.exitCode} last={.lastState.terminated.reason}/{.lastState.terminated.exitCode}{"\n"}'
STATES="$STATES{range .status.initContainerStatuses[*]}$EACH{end}{range .status.containerStatuses[*]}$EACH{end}"
STATES="$STATES"'{range .status.conditions[*]}=   {.type}={.status} {.reason} {.message}{"\n"}{end}'
EVENTS='{range .items[*]}= {.involvedObject.name} {.involvedObject.fieldPath} {.type} {.reason}: {.message}{"\n"}{end}'

kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: never}
spec:
  restartPolicy: Never
  containers:
  - name: good
    image: busybox:1.36
    command: [sh, -c, "echo fine"]
  - name: bad
    image: busybox:1.36
    command: [sh, -c, "echo broken; exit 3"]
---
apiVersion: v1
kind: Pod
metadata: {name: on-failure}
spec:
  restartPolicy: OnFailure
  containers:
  - name: good
    image: busybox:1.36
    command: [sh, -c, "exit 0"]
  - name: bad
    image: busybox:1.36
    command: [sh, -c, "echo trying; exit 3"]
---
apiVersion: v1
kind: Pod
metadata: {name: always}
spec:
  containers:
  - name: good
    image: busybox:1.36
    command: [sh, -c, "echo done"]
EOF
kubectl wait pod/never --for=jsonpath='{.status.phase}'=Failed --timeout=400s
kubectl get pod never -o jsonpath="$STATES"
kubectl get pod never --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
echo "= log: $(kubectl logs never -c bad 2>&1)"
echo "= previous log: $(kubectl logs never -c bad --previous 2>&1)"
for try in $(seq 200); do
  kubectl get pod on-failure -o jsonpath="$STATES" >seen
  grep -q 'CrashLoopBackOff' seen && break
  sleep 2
done
sed 's/([0-9a-f-]*)/(UID)/; s/back-off [0-9ms]*/back-off N/; s/restarts=[1-9][0-9]*/restarts=some/' seen
for try in $(seq 200); do
  kubectl get pod always -o jsonpath="$STATES" >seen
  grep -q 'CrashLoopBackOff' seen && break
  sleep 2
done
sed 's/([0-9a-f-]*)/(UID)/; s/back-off [0-9ms]*/back-off N/; s/restarts=[1-9][0-9]*/restarts=some/' seen
for try in $(seq 200); do
  kubectl get pod always --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /' | grep 'CrashLoopBackOff' && break
  sleep 2
done
for try in $(seq 200); do
  kubectl get pod always -o jsonpath="$STATES" >seen
  grep -q 'back-off 40s' seen && break
  sleep 2
done
sed 's/([0-9a-f-]*)/(UID)/; s/restarts=[0-9]*/restarts=some/' seen
echo "= log: $(kubectl logs always 2>&1)"
echo "= previous log: $(kubectl logs always --previous 2>&1)"
kubectl get events -o jsonpath="$EVENTS" | grep -v -E 'Pull' | sed 's/([0-9a-f-]*)/(UID)/' | sort -u
