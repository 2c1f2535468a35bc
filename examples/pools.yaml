apiVersion: podlab/v1
kind: NodePools
pools:
  - name: general
    count: 3
    cpu: 4
    memory: 16Gi
    reserved: { cpu: 100m, memory: 1Gi }
    zones: [east-a, east-b, east-c]
    price: 0.19
  - name: gpu
    min: 0
    max: 4
    cpu: 8
    memory: 32Gi
    gpus: 1
    taints: ["gpu=true:NoSchedule"]
    price: 0.75
