apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: { name: main }
spec:
  replicas: 2
  resources:
    requests: { cpu: 500m, memory: 2Gi }
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: { name: orders }
spec:
  instances: 3
  resources:
    requests: { cpu: "1", memory: 1Gi }
  storage: { size: 20Gi }
