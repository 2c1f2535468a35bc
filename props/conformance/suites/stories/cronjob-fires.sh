# A CronJob fires when the minute turns, unless it is suspended or a quota refuses its Job.
# slow: it takes up to a minute
# nodes: 1x2cpu/4Gi
kubectl create namespace full
kubectl create quota none --hard=count/jobs.batch=0 -n full
kubectl create cronjob refused --image=nginx:1.27 --schedule='* * * * *' -n full
kubectl apply -f - <<EOF
apiVersion: batch/v1
kind: CronJob
metadata: {name: paused}
spec:
  schedule: "* * * * *"
  suspend: true
  jobTemplate:
    metadata: {labels: {of: paused}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: nginx:1.27}]}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: tick}
spec:
  schedule: "* * * * *"
  jobTemplate:
    metadata: {labels: {of: tick}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: nginx:1.27}]}}}
EOF
kubectl wait cronjob/tick --for=jsonpath={.status.lastScheduleTime} --timeout=70s
kubectl get cronjobs
kubectl get pods -o jsonpath='{.items[*].status.phase}'
kubectl patch cronjob paused -p '{"spec":{"suspend":false}}'
kubectl get cronjobs
kubectl get events -A --field-selector=involvedObject.kind=CronJob -o jsonpath='{range .items[*]}{.involvedObject.name} {.type} {.reason} {.source.component} {.message}{"\n"}{end}' | cut -d- -f1,2 | sort -u
