# A pod starts, prints, takes an exec, and goes when it is deleted.
kubectl run one --image=busybox:1.36 -- sh -c 'echo hello; sleep 3600'
kubectl wait --for=condition=Ready pod/one --timeout=180s
kubectl get pod one -o jsonpath='= {.status.phase} {.status.qosClass} {.spec.nodeName}{"\n"}'
echo "= $(kubectl exec one -- echo inside)"
echo "= $(kubectl logs one)"
kubectl delete pod one --grace-period=1
echo "= $(kubectl get pod one 2>&1)"
