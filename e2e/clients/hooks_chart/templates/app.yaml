apiVersion: example.com/v1
kind: Queue
metadata:
  name: outbox
spec:
  shards: {{ .Values.shards }}
---
apiVersion: v1
kind: Service
metadata: { name: mailer }
spec: { type: LoadBalancer, ports: [{ port: 25 }] }
