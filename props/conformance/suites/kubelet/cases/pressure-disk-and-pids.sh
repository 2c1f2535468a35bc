# Disk pressure evicts a Guaranteed pod ahead of a BestEffort one, and bars every new pod. A pod with resources of
# its own counts as requesting no disk. PID pressure goes by priority, and then by the number of processes.
# node: alone
# kubelet: evictionHard: {pid.available: 95%, imagefs.available: 50%}
# kubelet: evictionPressureTransitionPeriod: 30s
# covers: lessons/12 "Disk pressure"
# covers: lessons/12 "PID pressure"
kubectl annotate node node-1 'podlab/kubelet-config={evictionHard: {pid.available: 95%, imagefs.available: 50%}, evictionPressureTransitionPeriod: 30s}'
kubectl create priorityclass important --value=1000
kubectl apply -f - <<'END'
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: best-effort}, spec: {containers: [{name: app, image: nginx}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: forks}, spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: 800m, memory: 600Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: important}, spec: {priorityClassName: important, containers: [{name: app, image: nginx}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: writes}, spec: {containers: [{name: app, image: nginx, resources: {limits: {cpu: 150m, memory: 50Mi}}}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: pooled}, spec: {resources: {requests: {memory: 50Mi}}, containers: [{name: app, image: nginx, resources: {requests: {ephemeral-storage: 2Gi}}}]}}
END
kubectl wait --for=condition=Ready pod --all --timeout=300s
for step in "forks PIDPressure" "writes DiskPressure" "pooled DiskPressure"; do
  victim=$(echo "$step" | cut -d ' ' -f 1)
  condition=$(echo "$step" | cut -d ' ' -f 2)
  if [ $victim = forks ]; then
    kubectl exec forks -- stress -q --vm 400 --vm-bytes 4K --vm-hang 0 &
    sleep 30
    kubectl exec important -- stress -q --vm 440 --vm-bytes 4K --vm-hang 0 &
  elif [ $victim = writes ]; then
    kubectl wait --for=condition=PIDPressure=False node/node-1 --timeout=120s
    kubectl exec best-effort -- fallocate -l 300M /file
    kubectl exec writes -- fallocate -l 1000M /file
    # The kubelet measures a container's files far less often than the whole disk.
    sleep 30
    kubectl exec important -- fallocate -l 700M /file
  else
    kubectl exec pooled -- fallocate -l 450M /file
    sleep 30
    kubectl exec important -- fallocate -l 550M /more
  fi
  kubectl wait --for=jsonpath='{.status.phase}'=Failed pod/$victim --timeout=120s
  kubectl wait --for=condition=$condition node/node-1 --timeout=20s
  kubectl get node node-1 -o jsonpath="= {.status.conditions[?(@.type==\"$condition\")].reason}: {.status.conditions[?(@.type==\"$condition\")].message}{\"\\n\"}"
  kubectl run after-$victim --image=nginx --overrides='{"spec":{"nodeName":"node-1"}}'
  kubectl wait --for=jsonpath='{.status.phase}'=Failed pod/after-$victim --timeout=30s
  kubectl get node node-1 -o jsonpath='= {.spec.taints[*].key}{"\n"}'
  kubectl get pod $victim after-$victim -o jsonpath='{range .items[*]}= {.metadata.name} {.status.reason} {.status.message}{"\n"}{end}' |
    sed -E 's/(quantity:|available:|using) [0-9]+[kKMG]?i?/\1 N/g'
  echo "= running: $(kubectl get pods --field-selector status.phase=Running -o jsonpath='{.items[*].metadata.name}')"
done
kubectl get events | grep -oE 'Attempting to reclaim .*|NodeHas(InsufficientPID|DiskPressure)$' | sort -u | sed 's/^/= /'
