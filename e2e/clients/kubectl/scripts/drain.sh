# A budget stops a drain until the evicted pod has somewhere to go.
# nodes: 2x2cpu/4Gi
kubectl cordon node-2
kubectl create deployment web --image=nginx:1.27 --replicas=2
kubectl create poddisruptionbudget web --selector=app=web --min-available=2
kubectl wait pdb/web --for=jsonpath={.status.currentHealthy}=2
kubectl run bare --image=nginx:1.27
kubectl drain node-1
kubectl delete pod bare
kubectl drain node-1 --timeout=2s 2>&1 | grep -E '^(evicting|error when evicting pods.*budget)' | sort -u
kubectl get nodes
kubectl uncordon node-2
kubectl patch pdb web -p '{"spec":{"minAvailable":0}}'
kubectl drain node-1 --dry-run=server | sort
kubectl drain node-1 --timeout=30s | sort
kubectl wait deploy/web --for=condition=Available
kubectl get pods -o custom-columns=NAME:.metadata.name,NODE:.spec.nodeName,PHASE:.status.phase
kubectl get pdb
