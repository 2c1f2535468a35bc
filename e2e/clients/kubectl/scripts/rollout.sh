# The commands of `rollout`, on each kind that has revisions.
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
kubectl apply -f web.yaml
kubectl rollout status deploy/web | tail -1
kubectl set image deploy/web main=nginx:1.28
kubectl annotate deploy/web kubernetes.io/change-cause=newer
kubectl rollout status deploy/web | tail -1
kubectl rollout history deploy/web
kubectl rollout history deploy/web --revision=1
kubectl rollout undo deploy/web
kubectl rollout status deploy/web | tail -1
kubectl rollout undo deploy/web --to-revision=9
kubectl rollout restart deploy/web
kubectl rollout status deploy/web | tail -1
kubectl rollout history deploy/web
kubectl get rs -o wide
kubectl set resources deploy/web --requests=cpu=8
kubectl rollout status deploy/web --timeout=1s
kubectl rollout pause deploy/web
kubectl rollout undo deploy/web
kubectl rollout resume deploy/web
sed 's/Deployment/StatefulSet/; s/web/db/g' web.yaml | kubectl apply -f -
sed 's/Deployment/DaemonSet/; s/web/agent/g; /replicas/d' web.yaml | kubectl apply -f -
kubectl set image sts/db ds/agent main=nginx:1.28
kubectl rollout status sts/db | tail -1
kubectl rollout status ds/agent | tail -1
kubectl rollout history sts/db ds/agent
kubectl rollout history ds/agent --revision=1
kubectl rollout undo sts/db ds/agent
kubectl rollout status sts/db | tail -1
kubectl rollout history sts/db ds/agent
kubectl get sts,ds -o wide
