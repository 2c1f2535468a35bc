# Resizes that lack room are Deferred. The scheduler counts them meanwhile, and freed room goes to the Guaranteed pod first.
# node: alone
kubectl create quota cpu --hard=requests.cpu=10
kubectl wait quota/cpu --for=jsonpath='{.status.used}' --timeout=60s
kubectl apply -f - <<'EOF'
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: filler}, spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: 600m}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: first}, spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: 100m}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: second}, spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: 100m, memory: 50Mi}}}]}}
EOF
kubectl wait --for=condition=Ready pod --all --timeout=300s
STATE='{range .items[*]}= {.metadata.name} {.status.phase} {.status.containerStatuses[*].allocatedResources.cpu} {.status.conditions[?(@.type=="PodResizePending")].message}{"\n"}{end}'
PENDING='{.status.conditions[?(@.type=="PodResizePending")].reason}'
kubectl patch pod first --subresource resize -p '{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"600m"}}}]}}'
kubectl wait pod/first --for=jsonpath="$PENDING"=Deferred --timeout=100s
kubectl patch pod second --subresource resize -p '{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"600m"},"limits":{"cpu":"600m"}}}]}}'
kubectl wait pod/second --for=jsonpath="$PENDING"=Deferred --timeout=100s
kubectl get pods -o jsonpath="$STATE"
echo = $(kubectl describe nodes | grep -E '^ +cpu +[0-9]')
kubectl wait quota/cpu --for=jsonpath='{.status.used.requests\.cpu}'=1800m --timeout=30s 2>&1 | sed 's/^/= /'

# The node has 200m free. The scheduler will not use them, and the kubelet will.
kubectl run scheduled --image=nginx --overrides='{"spec":{"containers":[{"name":"app","image":"nginx","resources":{"requests":{"cpu":"100m"}}}]}}'
kubectl wait pod/scheduled --for=condition=PodScheduled=false --timeout=60s 2>&1 | sed 's/^/= /'
kubectl delete pod scheduled
NODE=$(kubectl get pod first -o jsonpath='{.spec.nodeName}')
kubectl run pinned --image=nginx --overrides='{"spec":{"nodeName":"'$NODE'","containers":[{"name":"app","image":"nginx","resources":{"requests":{"cpu":"100m"}}}]}}'
kubectl wait pod/pinned --for=condition=Ready --timeout=200s 2>&1 | sed 's/^/= /'

kubectl delete pod filler
kubectl wait pod/second --for=jsonpath='{.status.containerStatuses[0].resources.limits.cpu}'=600m --timeout=200s
sleep 15
kubectl get pods -o jsonpath="$STATE"
kubectl patch pod first --subresource resize -p '{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"2"}}}]}}'
kubectl wait pod/first --for=jsonpath="$PENDING"=Infeasible --timeout=100s
echo = $(kubectl describe nodes | grep -E '^ +cpu +[0-9]')
# The quota controller does not hear of the condition, and would release the charge only at its next recount.
kubectl patch quota cpu -p '{"spec":{"hard":{"requests.cpu":"11"}}}'
kubectl wait quota/cpu --for=jsonpath='{.status.hard.requests\.cpu}'=11 --timeout=30s
kubectl get quota cpu -o jsonpath='= {.status.used}{"\n"}'
kubectl get events -o custom-columns=R:.reason | grep -cE 'ResizeDeferred|ResizeInfeasible' | sed 's/^/= /'
