# Pods wait for their claims in silence, take devices as they come free, and give them back when they end.
# nodes: 2x2cpu/4Gi
POD='{"apiVersion":"v1","kind":"Pod","metadata":{"name":"%s"},"spec":{"nodeName":"%s","resourceClaims":[{"name":"gpu","%s":"%s"}],"terminationGracePeriodSeconds":0,"containers":[{"name":"main","image":"nginx:1.27"}]}}'
PODS='custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,MADE:.status.resourceClaimStatuses[*].name,WHY:.status.conditions[*].message'
printf "$POD" a "" resourceClaimName shared | kubectl create -f -; printf "$POD" b "" resourceClaimTemplateName absent | kubectl create -f -
kubectl get pods -o "$PODS"; kubectl get events -o custom-columns=REASON:.reason,MESSAGE:.message --field-selector involvedObject.kind=Pod
kubectl create -f - <<EOF
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: shared}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu, tolerations: [{operator: Exists}]}}]
    config: [{requests: [gpu], opaque: {driver: gpu.example.com, parameters: {mode: fast}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: own}
spec:
  metadata: {labels: {team: ml}}
  spec:
    devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}
EOF
kubectl delete pod b; sleep 1; kubectl get pods -o "$PODS"
kubectl create -f - <<EOF
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: gpus}
spec:
  driver: gpu.example.com
  nodeName: node-1
  pool: {name: node-1, resourceSliceCount: 1}
  devices: [{name: gpu-0, taints: [{key: hot, effect: NoSchedule}]}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec: {config: [{opaque: {driver: gpu.example.com, parameters: {mode: slow}}}]}
EOF
kubectl wait pod/a --for=condition=PodScheduled --timeout=20s
kubectl get resourceclaims,resourceclaimtemplates,deviceclasses,resourceslices
kubectl get resourceclaim shared -o jsonpath='{.metadata.finalizers}{"\n"}{.spec}{"\n"}{.status}{"\n"}'
printf "$POD" c "" resourceClaimTemplateName own | kubectl create -f -; printf "$POD" d node-1 resourceClaimName shared | kubectl create -f -
kubectl get pods -o "$PODS"; kubectl get resourceclaims -o custom-columns='PREFIX:.metadata.generateName,LABELS:.metadata.labels,NOTES:.metadata.annotations,OWNER:.metadata.ownerReferences[*].name,USERS:.status.reservedFor[*].name'
kubectl delete resourceclaim shared --wait=false; kubectl get resourceclaim shared
kubectl delete pod a d; kubectl wait pod/c --for=condition=Ready --timeout=20s
kubectl get pods -o "$PODS"; kubectl get resourceclaims -o custom-columns='PREFIX:.metadata.generateName,USERS:.status.reservedFor[*].name'
kubectl patch pod c --subresource=status -p '{"status":{"phase":"Succeeded"}}'
kubectl get resourceclaims
kubectl create quota devices --hard=gpu.deviceclass.resource.k8s.io/devices=3,count/resourceclaims.resource.k8s.io=5
kubectl create -f - <<EOF
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: either}
spec:
  devices:
    requests: [{name: gpu, firstAvailable: [{name: two, deviceClassName: gpu, count: 2}, {name: one, deviceClassName: gpu}]}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: all}
spec:
  devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, allocationMode: All}}]}
EOF
kubectl get quota
kubectl patch resourceclaim either --subresource=status --type=merge -p '{"status":{"allocation":{"nodeSelector":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"rack","operator":"Exists"}]}]}}}}'
printf "$POD" e "" resourceClaimName either | kubectl create -f -; kubectl wait pod/e --for=condition=PodScheduled --timeout=20s
kubectl get events -o custom-columns=MESSAGE:.message --field-selector involvedObject.name=e,reason=FailedScheduling
kubectl get resourceclaim either -o jsonpath='{.status.allocation.devices.results}{"\n"}'
