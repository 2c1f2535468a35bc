# A volume holds back its pod if its plugin is gone, its claim is missing or unbound, or it is on another node.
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
kubectl apply -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: inline}
spec:
  nodeName: $NODE
  volumes:
  - {name: storageos, storageos: {volumeName: a}}
  - {name: gluster, glusterfs: {endpoints: a, path: a}}
  - {name: cephfs, cephfs: {monitors: [ceph.invalid]}}
  - {name: rbd, rbd: {monitors: [ceph.invalid], image: a}}
  - {name: flocker, flocker: {datasetName: a}}
  - {name: quobyte, quobyte: {registry: "quobyte.invalid:1", volume: a}}
  - {name: scaleio, scaleIO: {gateway: a, system: a, volumeName: a, secretRef: {name: a}}}
  - {name: photon, photonPersistentDisk: {pdID: a}}
  - {name: unused, flocker: {datasetName: b}}
  containers: [{name: app, image: busybox:1.36, volumeMounts: [{name: storageos, mountPath: /storageos}, {name: gluster, mountPath: /gluster}, {name: cephfs, mountPath: /cephfs}, {name: rbd, mountPath: /rbd}, {name: flocker, mountPath: /flocker}, {name: quobyte, mountPath: /quobyte}, {name: scaleio, mountPath: /scaleio}, {name: photon, mountPath: /photon}]}]
---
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
for try in $(seq 40); do
  test "$(kubectl get events -o jsonpath="$EVENTS" | grep FailedMount | cut -d' ' -f2 | sort -u | wc -l)" -eq 8 && break
  sleep 2
done
kubectl wait pod --all --for=jsonpath='{.status.containerStatuses[0].state.waiting.reason}'=ContainerCreating --timeout=200s
kubectl get pods --no-headers | tr -s ' ' | cut -d' ' -f1-3 | sed 's/^/= /'
kubectl get events -o jsonpath="$EVENTS" | grep FailedMount | sort -u
