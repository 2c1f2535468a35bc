# Prints a dump of a small cluster. Try: podlab run examples/dump.sh > dump.json
kubectl create deployment api --image=nginx --replicas=3 > /dev/null
kubectl set resources deployment/api --requests=cpu=500m,memory=256Mi > /dev/null
kubectl create poddisruptionbudget api --selector=app=api --min-available=3 > /dev/null
kubectl get nodes,namespaces,all,pdb,quota,limits,pc,runtimeclasses,pvc,pv,sc -A -o json
