# A sidecar's startup probe holds back the app, and a sidecar does not keep a Job from completing.
STATES='= {.metadata.name}: {.status.phase} {.status.reason} {.status.message}{"\n"}'
EACH='=   {.name} ready={.ready} started={.started} restarts={.restartCount} waiting={.state.waiting.reason}: {.state.waiting.message}'
EACH="$EACH"' ended={.state.terminated.reason}/{.state.terminated.exitCode} last={.lastState.terminated.reason}/{.lastState.terminated.exitCode}{"\n"}'
STATES="$STATES{range .status.initContainerStatuses[*]}$EACH{end}{range .status.containerStatuses[*]}$EACH{end}"
STATES="$STATES"'{range .status.conditions[*]}=   {.type}={.status} {.reason} {.message}{"\n"}{end}'

kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: held}
spec:
  initContainers:
  - name: proxy
    image: busybox:1.36
    restartPolicy: Always
    startupProbe: {exec: {command: [test, -f, /tmp/up]}, timeoutSeconds: 60, periodSeconds: 5, failureThreshold: 200}
  containers:
  - name: app
    image: busybox:1.36
---
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 1
      initContainers:
      - name: proxy
        image: busybox:1.36
        command: [sh, -c, "sleep 3600"]
        restartPolicy: Always
      containers:
      - name: work
        image: busybox:1.36
        command: [sh, -c, "echo worked"]
EOF
for try in $(seq 200); do
  kubectl get pod held -o jsonpath="$STATES" >seen
  grep -q 'proxy.*waiting=: ' seen && break
  sleep 2
done
sed 's/([0-9a-f-]*)/(UID)/' seen
kubectl get pod held --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
kubectl exec held -c proxy -- touch /tmp/up
kubectl wait pod/held --for=condition=Ready --timeout=400s
kubectl get pod held -o jsonpath="$STATES"
kubectl get pod held --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
kubectl wait job/batch --for=condition=Complete --timeout=400s
kubectl get job batch -o jsonpath='{range .status.conditions[*]}= batch {.type} {.reason}: {.message}{"\n"}{end}' | sed 's/batch-[a-z0-9]* /POD /'
POD=$(kubectl get pods -l job-name=batch -o jsonpath='{.items[0].metadata.name}')
kubectl get pod $POD -o jsonpath="$STATES" | sed "s/$POD/POD/"
kubectl get pod $POD --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /' | sed "s/$POD/POD/"
