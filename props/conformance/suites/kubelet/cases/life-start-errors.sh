# A container that may not run as root waits, and one whose postStart hook fails is killed.
STATES='= {.metadata.name}: {.status.phase} {.status.reason} {.status.message}{"\n"}'
EACH='=   {.name} ready={.ready} started={.started} restarts={.restartCount} waiting={.state.waiting.reason}: {.state.waiting.message}'
EACH="$EACH"' ended={.state.terminated.reason}/{.state.terminated.exitCode} last={.lastState.terminated.reason}/{.lastState.terminated.exitCode}{"\n"}'
STATES="$STATES{range .status.initContainerStatuses[*]}$EACH{end}{range .status.containerStatuses[*]}$EACH{end}"
STATES="$STATES"'{range .status.conditions[*]}=   {.type}={.status} {.reason} {.message}{"\n"}{end}'
EVENTS='{range .items[*]}= {.involvedObject.name} {.involvedObject.fieldPath} {.type} {.reason}: {.message}{"\n"}{end}'

kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: rootless}
spec:
  containers:
  - name: app
    image: busybox:1.36
    securityContext: {runAsNonRoot: true, runAsUser: 0}
---
apiVersion: v1
kind: Pod
metadata: {name: hooked}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: busybox:1.36
    command: [sh, -c, "sleep 3600"]
    lifecycle: {postStart: {exec: {command: ["false"]}}}
EOF
for try in $(seq 200); do
  kubectl get pod rootless -o jsonpath="$STATES" >seen
  grep -q 'CreateContainerConfigError' seen && break
  sleep 2
done
sed 's/([0-9a-f-]*)/(UID)/' seen
kubectl wait pod/hooked --for=jsonpath='{.status.phase}'=Failed --timeout=400s
kubectl get pod hooked -o jsonpath="$STATES"
kubectl get pod hooked --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
kubectl get events -o jsonpath="$EVENTS" | grep -v -E 'Pull' | sed 's/([0-9a-f-]*)/(UID)/' | sort -u
