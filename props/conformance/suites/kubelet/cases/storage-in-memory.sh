# An emptyDir in memory refuses a write past its size, counts as memory, and is no ephemeral storage.
kubectl apply -f - <<'END'
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: full}, spec: {volumes: [{name: ram, emptyDir: {medium: Memory, sizeLimit: 8Mi}}], containers: [{name: a, image: nginx, volumeMounts: [{name: ram, mountPath: /ram}], resources: {limits: {ephemeral-storage: 2Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: killed}, spec: {restartPolicy: Never, volumes: [{name: ram, emptyDir: {medium: Memory}}], containers: [{name: a, image: nginx, command: [sh, -c, 'sleep 5; dd if=/dev/zero of=/ram/file bs=1M count=60; sleep 3600'], volumeMounts: [{name: ram, mountPath: /ram}], resources: {limits: {memory: 40Mi}}}]}}
END
kubectl wait --for=condition=Ready pod/full --timeout=240s
kubectl exec full -- dd if=/dev/zero of=/ram/file bs=1M count=12 2>&1 | grep -E 'space|records|exit' | sed 's/^/= /'
kubectl exec full -- fallocate -l 1M /ram/more 2>&1 | sed 's/^/= /'
kubectl wait --for=jsonpath='{.status.phase}'=Failed pod/killed --timeout=240s
sleep 60
kubectl get pods -o jsonpath='{range .items[*]}= {.metadata.name} {.status.phase} [{.status.reason}] {.status.containerStatuses[0].state.terminated.reason}{"\n"}{end}'
