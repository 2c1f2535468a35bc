# Percentages round up on both sides, so 50% of seven allows three evictions or four.
# nodes: 1x2cpu/4Gi
kubectl create deployment web --image=nginx --replicas=7
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=7 --timeout=20s
kubectl create pdb min-half --selector=app=web --min-available=50%
kubectl create pdb max-half --selector=app=web --max-unavailable=50%
kubectl create pdb min-most --selector=app=web --min-available=90%
kubectl create pdb max-least --selector=app=web --max-unavailable=1%
kubectl create pdb max-zero --selector=app=web --max-unavailable=0
kubectl get pdb
