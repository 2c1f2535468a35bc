# A variable from a missing ConfigMap, Secret or key stops its container until it appears, unless it is optional.
STATES='= {.metadata.name}: {.status.phase} {.status.reason} {.status.message}{"\n"}'
EACH='=   {.name} ready={.ready} started={.started} restarts={.restartCount} waiting={.state.waiting.reason}: {.state.waiting.message}'
EACH="$EACH"' ended={.state.terminated.reason}/{.state.terminated.exitCode} last={.lastState.terminated.reason}/{.lastState.terminated.exitCode}{"\n"}'
STATES="$STATES{range .status.initContainerStatuses[*]}$EACH{end}{range .status.containerStatuses[*]}$EACH{end}"
STATES="$STATES"'{range .status.conditions[*]}=   {.type}={.status} {.reason} {.message}{"\n"}{end}'
EVENTS='{range .items[*]}= {.involvedObject.name} {.involvedObject.fieldPath} {.type} {.reason}: {.message}{"\n"}{end}'

kubectl create configmap present --from-literal=other=1
kubectl create secret generic present --from-literal=other=1
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: Pod
metadata: {name: needy}
spec:
  containers:
  - name: map
    image: busybox:1.36
    env: [{name: VALUE, valueFrom: {configMapKeyRef: {name: absent, key: a}}}]
  - name: secret
    image: busybox:1.36
    envFrom: [{secretRef: {name: absent}}]
  - name: map-key
    image: busybox:1.36
    env: [{name: VALUE, valueFrom: {configMapKeyRef: {name: present, key: a}}}]
  - name: secret-key
    image: busybox:1.36
    env: [{name: VALUE, valueFrom: {secretKeyRef: {name: present, key: a}}}]
  - name: optional
    image: busybox:1.36
    env: [{name: VALUE, valueFrom: {configMapKeyRef: {name: nowhere, key: a, optional: true}}}]
EOF
kubectl wait pod/needy --for=jsonpath='{.status.containerStatuses[3].state.waiting.reason}'=CreateContainerConfigError --timeout=400s
kubectl wait pod/needy --for=jsonpath='{.status.containerStatuses[4].state.waiting.reason}'=CreateContainerConfigError --timeout=400s
kubectl wait pod/needy --for=jsonpath='{.status.containerStatuses[2].ready}'=true --timeout=400s
kubectl get pod needy -o jsonpath="$STATES"
kubectl get pod needy --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
echo "= log: $(kubectl logs needy -c map 2>&1)"
kubectl create configmap absent --from-literal=a=found
kubectl create secret generic absent --from-literal=a=found
kubectl patch configmap present -p '{"data": {"a": "added"}}'
kubectl patch secret present -p '{"stringData": {"a": "added"}}'
kubectl wait pod/needy --for=condition=Ready --timeout=400s
kubectl get pod needy -o jsonpath="$STATES"
echo "= value: $(kubectl exec needy -c secret-key -- sh -c 'echo $VALUE' 2>&1)"
# A kubelet drops a pod's Normal events after a burst of 25, which the repeated pulls may or may not have used up by now.
kubectl get events -o jsonpath="$EVENTS" | grep Warning | sed 's/([0-9a-f-]*)/(UID)/' | sort -u
