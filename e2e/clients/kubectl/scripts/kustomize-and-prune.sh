# `apply -k` with a generated ConfigMap, and `apply --prune` of what has left the files.
# nodes: 1x2cpu/4Gi
mkdir app
cat >app/web.yaml <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: "nginx:1.27", ports: [{containerPort: 80}], resources: {requests: {cpu: 100m}}}]
EOF
cat >app/kustomization.yaml <<EOF
namespace: shop
namePrefix: prod-
labels: [{pairs: {set: shop}}]
resources: [web.yaml]
images: [{name: nginx, newTag: "1.28"}]
configMapGenerator: [{name: settings, literals: [mode=fast]}]
secretGenerator: [{name: login, literals: [user=shop]}]
EOF
kubectl apply -k app
kubectl create namespace shop
kubectl apply -k app
kubectl apply -k app
kubectl rollout status -n shop deploy/prod-web | tail -1
kubectl get -k app
sed -i s/fast/safe/ app/kustomization.yaml
kubectl apply -k app --prune --prune-allowlist=core/v1/ConfigMap -l set=shop --dry-run=server
kubectl apply -k app --prune --prune-allowlist=core/v1/ConfigMap -l set=shop
kubectl get configmaps -n shop -l set=shop -o jsonpath='{.items[*].data}'
kubectl delete -k app
kubectl get deploy,rs,pods,secrets -n shop
