# A limit of 80Mi is forty 2Mi pages, across the pod's volumes, although the node has 64. A file takes whole pages.
# hugepages: 64
# covers: lessons/02 "What the API server refuses"
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: { name: pages }
spec:
  containers:
    - name: app
      image: busybox:1.36
      command: [sleep, "3600"]
      resources: { limits: { memory: 100Mi, ephemeral-storage: 10Mi, hugepages-2Mi: 80Mi } }
      volumeMounts: [{ name: pages, mountPath: /pages }, { name: more, mountPath: /more }]
  volumes:
    - { name: pages, emptyDir: { medium: HugePages } }
    - { name: more, emptyDir: { medium: HugePages-2Mi } }
EOF
kubectl wait --for=condition=Ready pod/pages --timeout=180s
for wanted in "78M /pages/most" "1 /more/fortieth" "2M /more/fortieth" "1 /pages/extra" "2M /more/extra"; do
  echo "= $wanted:" $(kubectl exec pages -- fallocate -l $wanted 2>&1)
done
kubectl exec pages -- rm /pages/most
# A file that does not fit keeps the pages that it got.
for wanted in "2M /more/extra" "80M /pages/big" "2M /pages/last"; do
  echo "= $wanted:" $(kubectl exec pages -- fallocate -l $wanted 2>&1)
done
# Huge pages are not disk, so the kubelet's next look at the storage limit finds nothing.
sleep 25
kubectl get pod pages -o jsonpath='= {.status.phase} {.status.containerStatuses[0].restartCount}{"\n"}'
