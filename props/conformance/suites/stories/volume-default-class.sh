# A claim with no class waits, takes a default class that comes later, and then binds.
# nodes: 1x16cpu/32Gi,1x2cpu/4Gi
kubectl label node node-1 topology.kubernetes.io/zone=a; kubectl label node node-2 topology.kubernetes.io/zone=b
kubectl apply -f - <<EOF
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
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: db}
spec:
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: main, image: nginx:1.27}]
EOF
kubectl get pods --field-selector=status.phase=Pending -o jsonpath='{range .items[*]}{.status.conditions[0].message}{"\n"}{end}'
kubectl apply -f - <<EOF
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: zonal, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
EOF
kubectl annotate pvc/data retry=now
# The scheduler can retry before its own cache has the claim's new class, so give it a second cause.
kubectl annotate pvc/data again=now
kubectl wait --for=condition=Ready pod/db --timeout=20s
kubectl get pvc -o custom-columns=NAME:.metadata.name,PHASE:.status.phase,VOLUME:.spec.volumeName
kubectl get pods -o wide
