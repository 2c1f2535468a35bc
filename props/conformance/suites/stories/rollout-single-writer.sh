# A ReadWriteOncePod claim holds a rollout until the strategy is Recreate.
# nodes: 1x2cpu/4Gi
kubectl label node node-1 topology.kubernetes.io/zone=a
kubectl apply -f - <<EOF
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: zonal}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk-a}
spec:
  storageClassName: zonal
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOncePod]
  local: {path: /mnt/disk}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {storageClassName: zonal, accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}
EOF
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
      containers: [{name: main, image: nginx:1.27}]
EOF
kubectl wait deploy/web --for=jsonpath={.status.readyReplicas}=1 --timeout=20s
kubectl set image deploy/web main=nginx:1.28
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl patch deploy/web -p '{"spec":{"strategy":{"type":"Recreate"}}}'
kubectl patch deploy/web -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}'
kubectl rollout status deploy/web --timeout=30s | tail -1
kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image,PHASE:.status.phase
