# A Job's onExitCodes rule sees the code of a pod that exits, is OOM-killed or is deleted.

kubectl apply -f - <<'EOF'
apiVersion: batch/v1
kind: Job
metadata: {name: exits}
spec:
  backoffLimit: 0
  podFailurePolicy:
    rules: [{action: FailJob, onExitCodes: {operator: In, values: [42]}}]
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.36
        command: [sh, -c, "exit 42"]
---
apiVersion: batch/v1
kind: Job
metadata: {name: starved}
spec:
  backoffLimit: 0
  podFailurePolicy:
    rules: [{action: FailJob, onExitCodes: {operator: In, values: [137]}}]
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: work
        image: busybox:1.36
        command: [stress, --vm, "1", --vm-bytes, 100M, --vm-hang, "0"]
        resources: {limits: {memory: 30Mi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: deleted}
spec:
  backoffLimit: 0
  podFailurePolicy:
    rules: [{action: FailJob, onExitCodes: {operator: In, values: [137]}}]
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 1
      containers:
      - name: work
        image: busybox:1.36
        command: [sh, -c, "sleep 3600"]
EOF
kubectl wait job/exits --for=condition=Failed --timeout=400s
kubectl get job exits -o jsonpath='{range .status.conditions[*]}= exits {.type} {.reason}: {.message}{"\n"}{end}' | sed 's/exits-[a-z0-9]* /POD /'
kubectl wait job/starved --for=condition=Failed --timeout=400s
kubectl get job starved -o jsonpath='{range .status.conditions[*]}= starved {.type} {.reason}: {.message}{"\n"}{end}' | sed 's/starved-[a-z0-9]* /POD /'
kubectl wait job/deleted --for=jsonpath='{.status.ready}'=1 --timeout=400s
kubectl delete pods -l job-name=deleted
kubectl wait job/deleted --for=condition=Failed --timeout=400s
kubectl get job deleted -o jsonpath='{range .status.conditions[*]}= deleted {.type} {.reason}: {.message}{"\n"}{end}' | sed 's/deleted-[a-z0-9]* /POD /'
