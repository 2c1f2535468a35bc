# What the API server refuses in claims, templates, classes, slices and the pods that use them.
kubectl create -f - <<EOF
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: claim-0}
spec: {devices: {requests: [{name: a}, {name: a, exactly: {deviceClassName: gpu}, firstAvailable: [{name: B, deviceClassName: gpu}]}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: claim-1}
spec: {devices: {requests: [{name: a, exactly: {count: -1}}, {name: b, exactly: {deviceClassName: gpu, allocationMode: All, count: 2}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: claim-2}
spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu, allocationMode: Any, selectors: [{}]}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: claim-3}
spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu}}], constraints: [{requests: [b, a, a], matchAttribute: model}, {distinctAttribute: a.com/b}, {matchAttribute: a.com/x-y}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: claim-4}
spec: {devices: {config: [{}, {opaque: {driver: gpu}}, {opaque: {driver: gpu, parameters: [1]}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: claim-5}
spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu, adminAccess: true}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: claim-6}
spec: {devices: {requests: [{name: a, deviceClassName: gpu}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: admin}
spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu, adminAccess: true}}]}}}
EOF
kubectl create -f - <<EOF
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: class-0}
spec: {selectors: [{cel: {expression: 'device.driver'}}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: class-1}
spec: {selectors: [{cel: {expression: 'device.model == "a"'}}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: class-2}
spec: {selectors: [{cel: {expression: 'driver == "a"'}}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: class-3}
spec: {selectors: [{cel: {expression: '1 + 1'}}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: class-4}
spec: {selectors: [{cel: {expression: 'device.capacity["a"].memory >= quantity("1Gi")'}}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: class-5}
spec: {selectors: [{cel: {expression: 'device.capacity["a"].memory > 1'}}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: class-6}
spec: {selectors: [{cel: {expression: 'device.attributes["a"].b'}}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: class-7}
spec: {selectors: [{cel: {expression: 'device.attributes["a"] == "b"'}}]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: class-8}
spec: {selectors: [{cel: {expression: 'device.driver.beginsWith("a")'}}]}
EOF
kubectl create -f - <<EOF
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: slice-0}
spec: {driver: gpu, pool: {generation: -1}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: slice-1}
spec: {driver: gpu, pool: {name: p, resourceSliceCount: 1}, nodeName: a, allNodes: true}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: slice-2}
spec: {driver: gpu, pool: {name: p, resourceSliceCount: 1}, allNodes: false, nodeSelector: {nodeSelectorTerms: []}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: slice-3}
spec: {driver: gpu, pool: {name: p, resourceSliceCount: 1}, allNodes: true, devices: [{name: a, attributes: {v: {version: "1.2"}}}, {name: a, attributes: {w: {}}}, {name: b, attributes: {x: {int: 1, string: a}}}]}
EOF
kubectl create -f - <<EOF
apiVersion: v1
kind: Pod
metadata: {name: pod-0}
spec:
  resourceClaims: []
  containers: [{name: main, image: app, resources: {claims: [{name: gpu}]}}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-1}
spec:
  resourceClaims: [{name: a}, {name: a, resourceClaimName: x, resourceClaimTemplateName: z}]
  containers: [{name: main, image: app, resources: {claims: [{name: b}]}}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-2}
spec:
  resourceClaims: [{name: a, resourceClaimName: x}]
  containers: [{name: main, image: app, resources: {claims: [{name: a, request: r}, {name: a, request: r}, {name: a}, {}]}}]
EOF
kubectl create -f - <<EOF
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: fixed}
spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: fixed}
spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu}}]}}}
EOF
kubectl patch resourceclaim fixed --type=merge -p '{"spec":{"devices":{"requests":[{"name":"a","exactly":{"deviceClassName":"gpu","count":2}}]}}}'
kubectl patch resourceclaimtemplate fixed --type=merge -p '{"spec":{"spec":{"devices":{"requests":[{"name":"a","exactly":{"deviceClassName":"gpu","count":2}}]}}}}'
