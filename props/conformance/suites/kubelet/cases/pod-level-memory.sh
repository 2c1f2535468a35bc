# Two containers that together pass their pod's memory limit: the kernel kills the larger, though the other grew last.
kubectl apply -f - <<'END'
{apiVersion: v1, kind: Pod, metadata: {name: shared}, spec: {resources: {requests: {cpu: 10m, memory: 20Mi}, limits: {cpu: 1, memory: 80Mi}}, containers: [{name: large, image: nginx}, {name: small, image: nginx}]}}
END
kubectl wait --for=condition=Ready pod/shared --timeout=240s
kubectl exec shared -c large -- stress -q --vm 1 --vm-bytes 55M --vm-hang 0 &
sleep 20
kubectl exec shared -c small -- stress -q --vm 1 --vm-bytes 35M --vm-hang 0 &
kubectl wait --for=jsonpath='{.status.containerStatuses[0].restartCount}'=1 pod/shared --timeout=180s
kubectl get pod shared -o jsonpath='= {.status.qosClass}{"\n"}{range .status.containerStatuses[*]}= {.name} {.restartCount} {.lastState.terminated.reason}{"\n"}{end}'
