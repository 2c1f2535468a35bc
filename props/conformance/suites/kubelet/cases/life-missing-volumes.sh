# A volume of a missing ConfigMap, Secret or key holds back the whole pod until it appears, unless it is optional.
STATES='= {.metadata.name}: {.status.phase} {.status.reason} {.status.message}{"\n"}'
EACH='=   {.name} ready={.ready} started={.started} restarts={.restartCount} waiting={.state.waiting.reason}: {.state.waiting.message}'
EACH="$EACH"' ended={.state.terminated.reason}/{.state.terminated.exitCode} last={.lastState.terminated.reason}/{.lastState.terminated.exitCode}{"\n"}'
STATES="$STATES{range .status.initContainerStatuses[*]}$EACH{end}{range .status.containerStatuses[*]}$EACH{end}"
STATES="$STATES"'{range .status.conditions[*]}=   {.type}={.status} {.reason} {.message}{"\n"}{end}'
EVENTS='{range .items[*]}= {.involvedObject.name} {.involvedObject.fieldPath} {.type} {.reason}: {.message}{"\n"}{end}'

kubectl create configmap present --from-literal=other=1
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: needy}
spec:
  volumes:
  - {name: map, configMap: {name: absent}}
  - {name: secret, secret: {secretName: absent}}
  - {name: key, configMap: {name: present, items: [{key: a, path: a}]}}
  - {name: optional, configMap: {name: nowhere, optional: true}}
  containers:
  - name: app
    image: busybox:1.36
    volumeMounts: [{name: map, mountPath: /map}, {name: secret, mountPath: /secret}, {name: key, mountPath: /key}, {name: optional, mountPath: /optional}]
EOF
for try in $(seq 100); do
  test "$(kubectl get events -o jsonpath="$EVENTS" | grep -E 'not found|non-existent' | sort -u | wc -l)" -eq 3 && break
  sleep 2
done
kubectl wait pod/needy --for=jsonpath='{.status.containerStatuses[0].state.waiting.reason}'=ContainerCreating --timeout=400s
kubectl get pod needy -o jsonpath="$STATES"
kubectl get pod needy --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
echo "= log: $(kubectl logs needy 2>&1)"
kubectl create configmap absent --from-literal=a=found
kubectl create secret generic absent --from-literal=a=hidden
kubectl patch configmap present -p '{"data": {"a": "added"}}'
kubectl wait pod/needy --for=condition=Ready --timeout=400s
echo "= files: $(kubectl exec needy -- cat /map/a /secret/a /key/a 2>&1)"
echo "= optional: $(kubectl exec needy -- cat /optional/a 2>&1)"
kubectl get events -o jsonpath="$EVENTS" | grep -v -E 'Pull|timed out' | sed 's/([0-9a-f-]*)/(UID)/' | sort -u
