# What the resize subresource lets through, drops and refuses, and how a LimitRange and a quota judge it.
# nodes: none
kubectl apply -f - <<EOF
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Pod
  metadata: {name: p}
  spec:
    initContainers:
    - {name: init, image: x, resources: {requests: {cpu: 10m}}}
    - {name: side, image: x, restartPolicy: Always, resources: {requests: {cpu: 10m}}}
    containers:
    - {name: a, image: x, resources: {requests: {cpu: 100m, memory: 50Mi}, limits: {memory: 100Mi}}}
    - {name: b, image: x}
- {apiVersion: v1, kind: Pod, metadata: {name: none}, spec: {containers: [{name: a, image: x}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: whole}, spec: {resources: {limits: {cpu: 100m}}, containers: [{name: a, image: x}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: windows}, spec: {os: {name: windows}, containers: [{name: a, image: x}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: one}, spec: {containers: [{name: a, image: x, resources: {requests: {cpu: 100m}}}]}}
EOF
kubectl patch pod none --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"cpu":"1"}}}]}}'
kubectl patch pod whole --subresource resize -p '{"spec":{"resources":{"limits":{"cpu":"1"}}}}'
kubectl patch pod windows --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"cpu":"1"}}}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"memory":"200Mi"}}}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"cpu":"-1"}}}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"cpu":null},"limits":null}}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"ephemeral-storage":"1Gi"}}}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"containers":[{"name":"a","resizePolicy":[{"resourceName":"cpu","restartPolicy":"RestartContainer"}]}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"containers":[{"name":"c","image":"x"}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"containers":[{"name":"typo","resources":{"requests":{"cpu":"1"}}}]}}'
kubectl patch pod p --subresource resize --type json -p '[{"op":"replace","path":"/spec/containers/1/name","value":"c"}]'
kubectl patch pod p --subresource resize -p '{"spec":{"containers":[{"name":"b"},{"name":"a"}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"initContainers":[{"name":"init","resources":{"requests":{"cpu":"20m"}}}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"initContainers":[{"name":"side","resources":{"requests":{"ephemeral-storage":"1Gi"}}}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"initContainers":[{"name":"side","resources":{"requests":null}}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"initContainers":[{"name":"side","resources":{"requests":{"cpu":"20m"}}}]}}'
kubectl patch pod p --subresource resize -o name -p '{"metadata":{"labels":{"a":"b"}},"spec":{"activeDeadlineSeconds":5,"containers":[{"name":"a","image":"y"}]}}'
kubectl patch pod p --subresource resize -p '{"spec":{"containers":[{"name":"b","resources":{"limits":{"cpu":"0.5"}}}]}}'
kubectl patch pod p --subresource resize --dry-run=server -p '{"spec":{"containers":[{"name":"b","resources":{"limits":{"cpu":"2"}}}]}}'
kubectl patch pod one --subresource resize --type merge -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"cpu":"150m"}}}]}}'
kubectl get pod p one --subresource resize -o jsonpath='{range .items[*]}{.metadata.generation} {.metadata.labels} {.spec.containers[*].image} {.spec.containers[*].resources}{"\n"}{end}'
kubectl get pod one -o json | sed 's/150m/200m/' | kubectl replace --subresource resize -f -
kubectl get pod one -o json | kubectl apply --subresource resize -f -
kubectl create configmap c
kubectl patch configmap c --subresource resize -p '{}'
kubectl get configmap c --subresource resize
kubectl patch pod one --subresource status -p '{"status":{"containerStatuses":[{"name":"a","state":{"running":{}}}]}}'
kubectl patch pod one --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"cpu":"300m"}}}]}}'
kubectl patch pod one --subresource status -p '{"status":{"containerStatuses":[{"name":"a","state":{"running":{}},"resources":{"requests":{"cpu":"200m"}}}]}}'
kubectl delete pod p none whole windows
kubectl create quota cpu --hard=requests.cpu=1
sleep 2
kubectl patch pod one --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"cpu":"1100m"}}}]}}'
kubectl patch pod one --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"cpu":"50m"}}}]}}'
kubectl get quota cpu -o jsonpath='{.status.used}{"\n"}'
kubectl create quota memory --hard=limits.memory=1Gi
sleep 2
kubectl patch pod one --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"cpu":"300m"}}}]}}'
kubectl apply -f - <<EOF
{apiVersion: v1, kind: LimitRange, metadata: {name: bounds}, spec: {limits: [{type: Container, max: {cpu: 500m, memory: 200Mi}, defaultRequest: {memory: 100Mi}}]}}
EOF
sleep 2
kubectl patch pod one --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"limits":{"cpu":"600m"}}}]}}'
kubectl patch pod one --subresource resize -p '{"spec":{"containers":[{"name":"a","resources":{"requests":{"cpu":"300m"}}}]}}'
kubectl get pod one -o jsonpath='{.spec.containers[0].resources}{"\n"}'
