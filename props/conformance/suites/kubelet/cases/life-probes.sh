# A readiness probe follows a file. A liveness probe restarts a container, or ends it under Never, as a startup probe does.
STATES='= {.metadata.name}: {.status.phase} {.status.reason} {.status.message}{"\n"}'
EACH='=   {.name} ready={.ready} started={.started} restarts={.restartCount} waiting={.state.waiting.reason}: {.state.waiting.message}'
EACH="$EACH"' ended={.state.terminated.reason}/{.state.terminated.exitCode} last={.lastState.terminated.reason}/{.lastState.terminated.exitCode}{"\n"}'
STATES="$STATES{range .status.initContainerStatuses[*]}$EACH{end}{range .status.containerStatuses[*]}$EACH{end}"
STATES="$STATES"'{range .status.conditions[*]}=   {.type}={.status} {.reason} {.message}{"\n"}{end}'
EVENTS='{range .items[*]}= {.involvedObject.name} {.involvedObject.fieldPath} {.type} {.reason}: {.message}{"\n"}{end}'

kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: ready}
spec:
  containers:
  - name: app
    image: busybox:1.36
    readinessProbe: {exec: {command: [cat, /tmp/ready]}, timeoutSeconds: 60, periodSeconds: 5, failureThreshold: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: live}
spec:
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: busybox:1.36
    command: [sh, -c, "touch /tmp/alive; sleep 3600"]
    livenessProbe: {exec: {command: [test, -f, /tmp/alive]}, timeoutSeconds: 60, initialDelaySeconds: 10, periodSeconds: 5, failureThreshold: 2}
---
apiVersion: v1
kind: Pod
metadata: {name: never}
spec:
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  containers:
  - name: dead
    image: busybox:1.36
    command: [sh, -c, "sleep 3600"]
    livenessProbe: {exec: {command: ["false"]}, timeoutSeconds: 60, periodSeconds: 5, failureThreshold: 1}
  - name: slow
    image: busybox:1.36
    startupProbe: {exec: {command: ["false"]}, timeoutSeconds: 60, initialDelaySeconds: 10, periodSeconds: 5, failureThreshold: 1}
EOF
kubectl wait pod/never --for=jsonpath='{.status.phase}'=Failed --timeout=400s
kubectl get pod never -o jsonpath="$STATES"
kubectl get pod never --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
kubectl wait pod/ready --for=jsonpath='{.status.phase}'=Running --timeout=400s
sleep 15
kubectl get pod ready -o jsonpath="$STATES"
kubectl exec ready -- touch /tmp/ready
kubectl wait pod/ready --for=condition=Ready --timeout=400s
kubectl get pod ready -o jsonpath="$STATES"
kubectl exec ready -- rm /tmp/ready
kubectl wait pod/ready --for=condition=Ready=false --timeout=400s
kubectl get pod ready --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
kubectl wait pod/live --for=condition=Ready --timeout=400s
kubectl exec live -- rm /tmp/alive
kubectl wait pod/live --for=jsonpath='{.status.containerStatuses[0].restartCount}'=1 --timeout=400s
kubectl wait pod/live --for=condition=Ready --timeout=400s
kubectl wait pod/live --for=jsonpath='{.status.containerStatuses[0].lastState.terminated.exitCode}'=137 --timeout=90s
kubectl get pod live -o jsonpath="$STATES"
kubectl get events -o jsonpath="$EVENTS" | grep -v -E 'Pull|errored' | sed 's/([0-9a-f-]*)/(UID)/' | sort -u
