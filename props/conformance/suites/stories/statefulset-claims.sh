# Claims outlive a scale-down, and tie a drained pod to its zone.
# nodes: 1x16cpu/32Gi,1x2cpu/4Gi
kubectl label node node-1 topology.kubernetes.io/zone=a; kubectl label node node-2 topology.kubernetes.io/zone=b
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
  accessModes: [ReadWriteOnce]
  local: {path: /mnt/disk}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk-b}
spec:
  storageClassName: zonal
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /mnt/disk}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [b]}]}]
EOF
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {storageClassName: zonal, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: main, image: nginx:1.27, resources: {requests: {cpu: 500m}}}]
EOF
kubectl wait sts/db --for=jsonpath={.status.readyReplicas}=2 --timeout=20s
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl scale sts/db --replicas=1
kubectl get pvc -o custom-columns=NAME:.metadata.name,PHASE:.status.phase,VOLUME:.spec.volumeName
kubectl drain node-1
kubectl get pods -o wide
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
