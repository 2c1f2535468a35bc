# The kubelet fails a pod that names its node, and needs more memory than it has or a label that it lacks.
# covers: lessons/03 "Misconception: "then nothing checks the pod""
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: { name: hungry }
spec:
  nodeName: node-1
  containers: [{ name: app, image: busybox:1.36, resources: { requests: { memory: 5Gi } } }]
EOF
kubectl run lost --image=busybox:1.36 --overrides='{"spec":{"nodeName":"node-1","nodeSelector":{"disk":"ssd"}}}'
for pod in hungry lost; do
  kubectl wait --for=jsonpath='{.status.phase}'=Failed pod/$pod --timeout=120s
  kubectl get pod $pod -o jsonpath='= {.metadata.name} {.status.phase} {.status.reason}{"\n"}'
done
