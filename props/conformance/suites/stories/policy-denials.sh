# A policy refuses a Deployment itself, or only its pods, and kubectl words each reason in its own way.
# nodes: 1x2cpu/4Gi
kubectl apply -f - <<EOF
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: small}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: ["*"], resources: [deployments, deployments/scale]}]
  matchConditions: [{name: written, expression: "object != null"}]
  validations:
    - {expression: "object.spec.replicas < 9", reason: Forbidden, message: far too many}
    - {expression: "object.spec.replicas <= 2"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: pods}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  validations:
    - {expression: "!object.metadata.name.endsWith('-1')"}
    - {expression: "has(object.metadata.ownerReferences) || object.spec.initContainers.size() > 0"}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: small}
spec: {policyName: small, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: pods}
spec: {policyName: pods, validationActions: [Deny]}
EOF
sleep 3
kubectl get validatingadmissionpolicies,validatingadmissionpolicybindings
kubectl create deployment big --image=nginx --replicas=3
kubectl create deployment web --image=nginx --replicas=1
kubectl scale deployment web --replicas=3
kubectl patch deployment web -p '{"spec":{"replicas":9}}'
kubectl run bare --image=nginx
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 2
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: main, image: nginx:1.27}]}
EOF
kubectl get pods -l app=db -o name
kubectl get events --field-selector reason=FailedCreate -o jsonpath='{.items[0].message}{"\n"}'
