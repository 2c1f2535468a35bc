# A CronJob makes up for its last missed time, as its policy, deadline and history limit allow. Years and names hold today's date, so they are cut.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: batch/v1
kind: CronJob
metadata: {name: allow}
spec:
  schedule: "30 4 1 jun *"
  timeZone: Asia/Kolkata
  successfulJobsHistoryLimit: 1
  jobTemplate:
    metadata: {labels: {of: allow}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: nginx:1.27}]}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: forbid}
spec:
  schedule: "30 4 1 6 ?"
  concurrencyPolicy: Forbid
  jobTemplate:
    metadata: {labels: {of: forbid}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: nginx:1.27}]}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: replace}
spec:
  schedule: "30 4 1 6 *"
  timeZone: America/New_York
  concurrencyPolicy: Replace
  jobTemplate:
    metadata: {labels: {of: replace}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: nginx:1.27}]}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: late}
spec:
  schedule: "30 4 1 6 *"
  startingDeadlineSeconds: 1
  jobTemplate:
    metadata: {labels: {of: late}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: nginx:1.27}]}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: never}
spec:
  schedule: "0 0 30 2 *"
  jobTemplate:
    metadata: {labels: {of: never}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: nginx:1.27}]}}}
EOF
kubectl create cronjob many --image=nginx:1.27 --schedule=@monthly
kubectl create cronjob uneven --image=nginx:1.27 --schedule='0,1 3 3 3 *'
for name in many uneven; do kubectl patch cronjob $name --subresource=status -p '{"status":{"lastScheduleTime":"2010-06-01T00:00:00Z"}}' >/dev/null; done
kubectl describe cronjob late
for name in allow forbid replace late never; do kubectl patch cronjob $name --subresource=status -p '{"status":{"lastScheduleTime":"2020-01-01T00:00:00Z"}}' >/dev/null; done
kubectl get jobs -l of -o jsonpath='{range .items[*]}{.metadata.annotations.batch\.kubernetes\.io/cronjob-scheduled-timestamp} {.metadata.labels.of} {.status.succeeded}{"\n"}{end}' | cut -d- -f2- | sort
for name in allow forbid replace; do kubectl patch cronjob $name -p '{"spec":{"schedule":"45/20 3 2 7 *"}}'; done
for name in allow forbid replace late never; do kubectl patch cronjob $name --subresource=status -p '{"status":{"lastScheduleTime":"2020-01-01T00:00:00Z"}}' >/dev/null; done
kubectl get jobs -l of -o jsonpath='{range .items[*]}{.metadata.annotations.batch\.kubernetes\.io/cronjob-scheduled-timestamp} {.metadata.labels.of} {.status.succeeded}{"\n"}{end}' | cut -d- -f2- | sort
for pod in $(kubectl get pods -o name); do kubectl patch $pod --subresource=status -p '{"status":{"phase":"Succeeded"}}' > /dev/null; done
sleep 3
kubectl get jobs -l of -o jsonpath='{range .items[*]}{.metadata.annotations.batch\.kubernetes\.io/cronjob-scheduled-timestamp} {.metadata.labels.of} {.status.succeeded}{"\n"}{end}' | cut -d- -f2- | sort
kubectl delete job -l of=forbid >/dev/null
kubectl create job byhand --from=cronjob/late
kubectl get cronjobs -o custom-columns=NAME:.metadata.name,ACTIVE:.status.active[*].kind
kubectl get events --field-selector=involvedObject.kind=CronJob -o jsonpath='{range .items[*]}{.involvedObject.name} {.type} {.reason} {.source.component} {.message}{"\n"}{end}' | cut -d- -f1,2 | sort -u
