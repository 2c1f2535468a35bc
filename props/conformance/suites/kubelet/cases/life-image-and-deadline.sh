# A new image restarts a container in place, and activeDeadlineSeconds ends the pod.
STATES='= {.metadata.name}: {.status.phase} {.status.reason} {.status.message}{"\n"}'
EACH='=   {.name} ready={.ready} started={.started} restarts={.restartCount} waiting={.state.waiting.reason}: {.state.waiting.message}'
EACH="$EACH"' ended={.state.terminated.reason}/{.state.terminated.exitCode} last={.lastState.terminated.reason}/{.lastState.terminated.exitCode}{"\n"}'
STATES="$STATES{range .status.initContainerStatuses[*]}$EACH{end}{range .status.containerStatuses[*]}$EACH{end}"
STATES="$STATES"'{range .status.conditions[*]}=   {.type}={.status} {.reason} {.message}{"\n"}{end}'
EVENTS='{range .items[*]}= {.involvedObject.name} {.involvedObject.fieldPath} {.type} {.reason}: {.message}{"\n"}{end}'

kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  terminationGracePeriodSeconds: 1
  containers:
  - name: app
    image: busybox:1.36
    command: [sh, -c, "sleep 3600"]
EOF
kubectl wait pod/web --for=condition=Ready --timeout=400s
kubectl set image pod/web app=busybox:1.37
kubectl wait pod/web --for=jsonpath='{.status.containerStatuses[0].restartCount}'=1 --timeout=400s
kubectl wait pod/web --for=condition=Ready --timeout=400s
kubectl get pod web -o jsonpath="$STATES"
kubectl get pod web -o jsonpath='= generation {.metadata.generation}, observed {.status.observedGeneration}{"\n"}'
kubectl patch pod web -p '{"spec": {"activeDeadlineSeconds": 1}}'
kubectl wait pod/web --for=jsonpath='{.status.phase}'=Failed --timeout=400s
sleep 20
kubectl get pod web -o jsonpath="$STATES"
kubectl get pod web --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
kubectl get events -o jsonpath="$EVENTS" | grep -v -E 'Pulling|Pulled' | sed 's/([0-9a-f-]*)/(UID)/' | sort -u
