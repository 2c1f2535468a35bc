# The objects that kubectl writes for a quota, a priority class and a budget, and the flags that it refuses.
# nodes: none
kubectl create quota team --hard=cpu=2,memory=1Gi,pods=5 --scopes=NotBestEffort --dry-run=client -o yaml
kubectl create quota team --hard=cpu
kubectl create priorityclass batch --value=-5 --preemption-policy=Never --dry-run=client -o yaml
kubectl create priorityclass system-mine --value=1
kubectl create pdb web --selector=app=web --max-unavailable=25% --dry-run=client -o yaml
kubectl create pdb web --selector=app=web
kubectl create pdb web --selector=app=web --min-available=1 --max-unavailable=1
kubectl create pdb web --min-available=1
kubectl create pdb web --selector=app=web --min-available=150%
