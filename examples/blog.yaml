# A blog and its cache. Try: podlab check examples/blog.yaml --nodes 3x2cpu/4Gi
apiVersion: apps/v1
kind: Deployment
metadata:
  name: blog
spec:
  replicas: 4
  selector:
    matchLabels: { app: blog }
  template:
    metadata:
      labels: { app: blog }
    spec:
      containers:
        - name: blog
          image: ghost
          resources:
            requests: { cpu: 500m, memory: 512Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cache
spec:
  selector:
    matchLabels: { app: cache }
  template:
    metadata:
      labels: { app: cache }
    spec:
      containers:
        - name: cache
          image: memcached
          resources:
            limits: { cpu: "1", memory: 2Gi }
