# Two budgets that each allow the eviction refuse it together.
# nodes: 1x2cpu/4Gi
kubectl create deployment web --image=nginx
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
kubectl create pdb one --selector=app=web --max-unavailable=1
kubectl create pdb two --selector=app=web --min-available=0
kubectl get pdb
kubectl drain node-1 --timeout=3s
kubectl delete pdb two
kubectl drain node-1 --timeout=20s
kubectl get pods -o wide
