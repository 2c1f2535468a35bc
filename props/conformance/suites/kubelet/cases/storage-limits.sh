# The kubelet evicts a pod for a container's ephemeral-storage limit, for their sum, which an emptyDir counts
# towards, and for an emptyDir's sizeLimit, which a file of exactly that size passes.
kubectl apply -f - <<'END'
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: container}, spec: {containers: [{name: a, image: nginx, command: [sh, -c, 'dd if=/dev/zero of=/file bs=1M count=8; sleep 3600'], resources: {limits: {ephemeral-storage: 5Mi}}}, {name: b, image: nginx, resources: {limits: {ephemeral-storage: 50Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: size-limit}, spec: {volumes: [{name: scratch, emptyDir: {sizeLimit: 4Mi}}], containers: [{name: a, image: nginx, command: [sh, -c, 'dd if=/dev/zero of=/scratch/file bs=1M count=4; sleep 3600'], volumeMounts: [{name: scratch, mountPath: /scratch}]}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: sum}, spec: {volumes: [{name: scratch, emptyDir: {}}], containers: [{name: a, image: nginx, command: [sh, -c, 'dd if=/dev/zero of=/scratch/file bs=1M count=8; sleep 3600'], volumeMounts: [{name: scratch, mountPath: /scratch}], resources: {limits: {ephemeral-storage: 5Mi}}}]}}
END
kubectl wait --for=jsonpath='{.status.phase}'=Failed pod --all --timeout=400s
kubectl get pods -o jsonpath='{range .items[*]}= {.metadata.name} {.status.reason} [{.status.conditions[?(@.type=="DisruptionTarget")].reason}] {.status.message}{"\n"}{end}'
