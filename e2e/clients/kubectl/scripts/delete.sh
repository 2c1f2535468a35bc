# The three cascades, a finalizer, a selector, and a namespace with its contents.
# nodes: 1x2cpu/4Gi
for name in back fore orphan; do kubectl create deployment $name --image=nginx:1.27; done
kubectl delete deploy back --dry-run=server
kubectl delete deploy back
kubectl delete deploy fore --cascade=foreground
kubectl delete deploy orphan --cascade=orphan
kubectl get deploy,rs,pods -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].kind
kubectl delete rs -l app=orphan --cascade=orphan
kubectl delete pods --all --force --grace-period=0
kubectl delete pod absent
kubectl delete pod absent --ignore-not-found
kubectl create namespace shop
kubectl create deployment web -n shop --image=nginx:1.27
kubectl create configmap held -n shop
kubectl patch configmap held -n shop -p '{"metadata":{"finalizers":["shop.example/hold"]}}'
kubectl delete namespace shop --wait=false
kubectl wait -n shop configmap/held --for=jsonpath={.metadata.deletionTimestamp}
kubectl get namespace shop
kubectl run late -n shop --image=nginx:1.27
kubectl patch configmap held -n shop --type=json -p '[{"op":"remove","path":"/metadata/finalizers"}]'
kubectl wait namespace/shop --for=delete --timeout=60s >/dev/null
kubectl get all -n shop
kubectl delete namespace default
