# `diff` is a dry run of a patch, and `edit` sends what the editor changed.
# nodes: 1x2cpu/4Gi
cat >web.yaml <<EOF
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
changes() { kubectl diff "$@" | grep -E '^[-+]([^-+]|$)'; return "${PIPESTATUS[0]}"; }
changes -f web.yaml
kubectl apply -f web.yaml
kubectl rollout status deploy/web | tail -1
kubectl diff -f web.yaml
sed 's/replicas: 2/replicas: 3/; s/1.27/1.28/' web.yaml >next.yaml
changes -f next.yaml
changes -f next.yaml --server-side
kubectl get deploy web -o jsonpath='{.spec.replicas} {.metadata.generation}'
KUBE_EDITOR="sed -i s/nginx:1.27$/nginx:1.29/" kubectl edit deploy web
kubectl rollout status deploy/web | tail -1
kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image
KUBE_EDITOR=true kubectl edit deploy web
echo 'sed -i "s/^  replicas: .*/  replicas: $1/" "$2"' >editor
KUBE_EDITOR="sh editor 1" kubectl edit deploy web
TMPDIR=. KUBE_EDITOR="sh editor -1" kubectl edit deploy web 2>&1 | grep -v 'kubectl-edit'
grep -h '^# [*d]' kubectl-edit-*.yaml
kubectl apply view-last-applied deploy/web
kubectl get deploy web
