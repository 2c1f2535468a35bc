# A Job has no scale, so maxUnavailable allows nothing; and a budget counts replicas that are Pending.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: batch/v1
kind: Job
metadata: {name: batch}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: nginx:1.27}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 1}}}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl create pdb batch --selector=job-name=batch --max-unavailable=1
kubectl create pdb web --selector=app=web --max-unavailable=1
kubectl get pdb
kubectl get pdb batch -o jsonpath='{.status.conditions[0].reason}: {.status.conditions[0].message}'
kubectl scale deploy/web --replicas=2
kubectl wait pdb/web --for=jsonpath={.status.disruptionsAllowed}=1 --timeout=20s
kubectl delete pod -l app=web | wc -l
