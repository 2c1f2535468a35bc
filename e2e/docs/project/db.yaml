apiVersion: v1
kind: Pod
metadata: { name: db }
spec:
  containers: [{ name: db, image: postgres }, { name: backup, image: busybox }]
