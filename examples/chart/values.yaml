replicas: 2
cpu: 500m
# With true, no two replicas share a node.
onePerNode: true
