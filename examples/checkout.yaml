# One replica is enough until its zone is lost.
# Try: podlab check examples/checkout.yaml --nodes 4x2cpu/4Gi --zones 2 --fail-each-zone --min-ready 1
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
spec:
  replicas: 1
  selector:
    matchLabels: { app: checkout }
  template:
    metadata:
      labels: { app: checkout }
    spec:
      containers:
        - name: checkout
          image: nginx
          resources:
            requests: { cpu: 500m, memory: 256Mi }
