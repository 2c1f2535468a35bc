# With no controller to give a total, only a whole minAvailable allows an eviction.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: a, labels: {app: web}}
spec:
  containers: [{name: main, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: b, labels: {app: web}}
spec:
  containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait --for=condition=Ready pods --all --timeout=20s
kubectl create pdb count --selector=app=web --min-available=1
kubectl create pdb share --selector=app=web --min-available=50%
kubectl create pdb max --selector=app=web --max-unavailable=1
kubectl create pdb nobody --selector=app=db --min-available=1
kubectl get pdb -o custom-columns=NAME:.metadata.name,EXPECTED:.status.expectedPods,HEALTHY:.status.currentHealthy,DESIRED:.status.desiredHealthy,ALLOWED:.status.disruptionsAllowed,REASON:.status.conditions[0].reason
