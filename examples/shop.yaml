# A small shop on three nodes. One pod cannot be placed: `podlab check` says why.
apiVersion: v1
kind: Node
metadata:
  name: ssd-1
  labels: { kubernetes.io/hostname: ssd-1, disk: ssd }
status:
  capacity: { cpu: "2", memory: 4Gi, pods: "110" }
---
apiVersion: v1
kind: Node
metadata:
  name: hdd-1
  labels: { kubernetes.io/hostname: hdd-1, disk: hdd }
status:
  capacity: { cpu: "4", memory: 8Gi, pods: "110" }
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: { kubernetes.io/hostname: gpu-1, disk: hdd }
spec:
  taints: [{ key: gpu, effect: NoSchedule }]
status:
  capacity: { cpu: "8", memory: 32Gi, pods: "110" }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - name: web
          image: nginx
          resources:
            requests: { cpu: 750m, memory: 512Mi }
---
apiVersion: v1
kind: Pod
metadata:
  name: db
spec:
  nodeSelector: { disk: ssd }
  containers:
    - name: db
      image: postgres
      resources:
        requests: { cpu: 1500m, memory: 2Gi }
