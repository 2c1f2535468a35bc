# A set can start at another ordinal and delete its claims, but cannot change their template.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  podManagementPolicy: Parallel
  ordinals: {start: 5}
  persistentVolumeClaimRetentionPolicy: {whenScaled: Delete, whenDeleted: Retain}
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {storageClassName: zonal, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait sts/db --for=jsonpath={.status.replicas}=3 --timeout=20s
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl scale sts/db --replicas=2
kubectl wait --for=delete pvc/data-db-7 --timeout=20s >/dev/null
kubectl patch sts/db -p '{"spec":{"volumeClaimTemplates":[]}}'
kubectl delete sts/db
kubectl get pvc -o custom-columns=NAME:.metadata.name,PHASE:.status.phase,VOLUME:.spec.volumeName
kubectl get pods -o wide
