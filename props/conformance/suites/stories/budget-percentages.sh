# Percentages round up on both sides, so 50% of three allows one eviction or two.
# nodes: 1x2cpu/4Gi
kubectl create deployment web --image=nginx --replicas=3
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=3 --timeout=20s
kubectl create pdb min-half --selector=app=web --min-available=50%
kubectl create pdb max-half --selector=app=web --max-unavailable=50%
kubectl create pdb min-most --selector=app=web --min-available=67%
kubectl create pdb max-zero --selector=app=web --max-unavailable=0
kubectl get pdb
kubectl scale deploy/web --replicas=7
kubectl wait pdb --all --for=jsonpath={.status.currentHealthy}=7 --timeout=20s >/dev/null
kubectl get pdb
