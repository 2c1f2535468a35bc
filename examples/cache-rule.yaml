apiVersion: podlab/v1
kind: OperatorRule
for: Cache.example.com
assumes:
  - taken to run one pod for each member
makes:
  - kind: StatefulSet
    metadata:
      name: cache-$(metadata.name)
    spec:
      replicas: $(spec.members || 3)
      template:
        spec:
          nodeSelector: $(spec.nodeSelector)
          containers:
            - name: cache
              resources: $(spec.resources)
