apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-{{ .Release.Revision }}
  annotations: { helm.sh/hook: "pre-install,pre-upgrade" }
spec:
  backoffLimit: 0
  ttlSecondsAfterFinished: {{ ternary 3600 0 .Release.IsInstall }}
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: mailer
          command: [sh, -c, {{ .Values.migration | quote }}]
---
apiVersion: v1
kind: Pod
metadata:
  name: announce
  annotations: { helm.sh/hook: "post-install,pre-delete" }
spec:
  restartPolicy: Never
  containers:
    - { name: announce, image: busybox, command: [sh, -c, "sleep 1; echo announced"] }
