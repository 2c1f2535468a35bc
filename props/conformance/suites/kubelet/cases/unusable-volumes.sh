# A volume holds back its pod if its plugin is gone, its claim is missing or unbound, or it is on another node.
# node: alone
NODE=$(kubectl get nodes -o jsonpath='{.items[0].metadata.name}')
EVENTS='{range .items[*]}= {.involvedObject.name} {.type} {.reason}: {.message}{"\n"}{end}'
kubectl apply -f - <<EOF
apiVersion: v1
kind: PersistentVolume
metadata: {name: unusable-gone}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  cephfs: {monitors: [ceph.invalid]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: gone}
spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1Gi}}, volumeName: unusable-gone}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: unusable-far}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  local: {path: /tmp}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [far]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: far}
spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1Gi}}, volumeName: unusable-far}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: unusable-block}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  volumeMode: Block
  hostPath: {path: /dev/null}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: block}
spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1Gi}}, volumeName: unusable-block, volumeMode: Block}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: unbound}
spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1Gi}}, volumeName: unusable-absent}
EOF
kubectl wait pvc/gone pvc/far pvc/block --for=jsonpath='{.status.phase}'=Bound --timeout=200s
# One plugin to a pod: of several faulty volumes, an event names only those that the kubelet has got to so far.
for source in 'storageos: {volumeName: a}' 'glusterfs: {endpoints: a, path: a}' 'cephfs: {monitors: [ceph.invalid]}' \
  'rbd: {monitors: [ceph.invalid], image: a}' 'flocker: {datasetName: a}' 'quobyte: {registry: "quobyte.invalid:1", volume: a}' \
  'scaleIO: {gateway: a, system: a, volumeName: a, secretRef: {name: a}}' 'photonPersistentDisk: {pdID: a}'; do
  kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: inline-$(echo "$source" | cut -c1-3)}
spec:
  nodeName: $NODE
  volumes: [{name: data, $source}, {name: unused, flocker: {datasetName: b}}]
  containers: [{name: app, image: busybox:1.36, volumeMounts: [{name: data, mountPath: /data}]}]
EOF
done
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: flex}
spec:
  nodeName: $NODE
  volumes:
  - {name: flex, flexVolume: {driver: example.com/absent}}
  containers: [{name: app, image: busybox:1.36, volumeMounts: [{name: flex, mountPath: /flex}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: git}
spec:
  nodeName: $NODE
  volumes:
  - {name: repo, gitRepo: {repository: /nowhere}}
  containers: [{name: app, image: busybox:1.36, volumeMounts: [{name: repo, mountPath: /repo}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: gone}
spec:
  nodeName: $NODE
  volumes:
  - {name: data, persistentVolumeClaim: {claimName: gone}}
  containers: [{name: app, image: busybox:1.36, volumeMounts: [{name: data, mountPath: /data}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: far}
spec:
  nodeName: $NODE
  volumes:
  - {name: data, persistentVolumeClaim: {claimName: far}}
  containers: [{name: app, image: busybox:1.36, volumeMounts: [{name: data, mountPath: /data}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: block}
spec:
  nodeName: $NODE
  volumes:
  - {name: data, persistentVolumeClaim: {claimName: block}}
  containers: [{name: app, image: busybox:1.36, volumeMounts: [{name: data, mountPath: /data}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: unbound}
spec:
  nodeName: $NODE
  volumes:
  - {name: data, persistentVolumeClaim: {claimName: unbound}}
  containers: [{name: app, image: busybox:1.36, volumeMounts: [{name: data, mountPath: /data}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: missing}
spec:
  nodeName: $NODE
  volumes:
  - {name: data, persistentVolumeClaim: {claimName: missing}}
  containers: [{name: app, image: busybox:1.36, volumeMounts: [{name: data, mountPath: /data}]}]
EOF
for try in $(seq 100); do
  test "$(kubectl get events -o jsonpath="$EVENTS" | grep FailedMount | cut -d' ' -f2 | sort -u | wc -l)" -eq 15 && break
  sleep 2
done
kubectl wait pod --all --for=jsonpath='{.status.containerStatuses[0].state.waiting.reason}'=ContainerCreating --timeout=200s
kubectl get pods --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
kubectl get events -o jsonpath="$EVENTS" | grep FailedMount | sort -u
