# A pod that names its node meets no scheduler. The kubelet rejects one that does not fit, and for good.
# covers: lessons/03 "Misconception: "then nothing checks the pod""
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: greedy}
spec:
  nodeName: node-1
  containers: [{name: app, image: nginx, resources: {requests: {cpu: 3}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: picky}
spec:
  nodeName: node-1
  nodeSelector: {disk: ssd}
  containers: [{name: app, image: nginx}]
EOF
kubectl wait --for=jsonpath={.status.phase}=Failed pod/greedy pod/picky --timeout=300s
sleep 20
# What is used depends on the other cases on the node.
kubectl get pods -o jsonpath='{range .items[*]}= {.metadata.name} {.status.phase} {.status.reason} {.status.message}{"\n"}{end}' | sed 's/used: [0-9]*/used: N/'
kubectl get events -o jsonpath='{range .items[*]}= {.involvedObject.name} {.type} {.reason}{"\n"}{end}' | sort
