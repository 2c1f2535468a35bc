# Two managers of one Deployment: a conflict, force, shared fields, and removal.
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
OWNERS='jsonpath={range .metadata.managedFields[?(@.manager!="kube-controller-manager")]}{.manager} {.operation} {.subresource} {.fieldsV1}{"\n"}{end}'
kubectl apply --server-side -f web.yaml --dry-run=server
kubectl get deploy
kubectl apply --server-side -f web.yaml
kubectl get deploy web -o "$OWNERS"
kubectl scale deploy web --replicas=3
kubectl apply --server-side -f web.yaml
kubectl apply --server-side -f web.yaml --force-conflicts
sed s/1.27/1.28/ web.yaml | kubectl apply --server-side --field-manager=other -f -
kubectl apply --server-side --field-manager=other -f web.yaml
sed '/replicas/d; s/, labels: {app: web}}/}/' web.yaml >less.yaml
kubectl apply --server-side -f less.yaml
kubectl get deploy web -o jsonpath='{.spec.replicas} {.metadata.labels}'
kubectl apply --server-side --field-manager=other -f less.yaml
kubectl get deploy web -o jsonpath='{.spec.replicas} {.metadata.labels}'
sed s/replicas/replica/ web.yaml | kubectl apply --server-side -f -
kubectl create configmap old --from-literal=a=1 --from-literal=b=2 --dry-run=client -o yaml | kubectl apply -f -
kubectl create configmap old --from-literal=a=3 --dry-run=client -o yaml | kubectl apply --server-side -f -
kubectl get configmap old -o yaml --show-managed-fields
