# The kubelet reports the class that the API server gave each pod, and ranks the classes for the kernel.
# covers: lessons/11 "Three pods"
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: nothing}
spec:
  containers: [{name: app, image: nginx}]
---
apiVersion: v1
kind: Pod
metadata: {name: below}
spec:
  containers: [{name: app, image: nginx, resources: {requests: {cpu: 10m, memory: 30Mi}, limits: {cpu: 200m, memory: 60Mi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: equal}
spec:
  containers: [{name: app, image: nginx, resources: {limits: {cpu: 100m, memory: 30Mi}}}]
EOF
kubectl wait --for=condition=Ready pods --all --timeout=300s
for POD in nothing below equal; do
  echo "= $POD $(kubectl get pod $POD -o jsonpath={.status.qosClass}) $(kubectl exec $POD -- cat /proc/1/oom_score_adj)"
done
