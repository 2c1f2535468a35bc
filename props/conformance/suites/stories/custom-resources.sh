# A definition prunes, defaults and validates its objects, in two versions, and takes them along when it goes.
kubectl apply -f - <<EOF
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1beta1
    served: true
    storage: false
    deprecated: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {size: {type: integer}, old: {type: string}}}
  - name: v1
    served: true
    storage: true
    selectableFields: [{jsonPath: .spec.colour}]
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size, labelSelectorPath: .status.selector}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          status: {type: object, properties: {size: {type: integer, minimum: 0}, selector: {type: string}}}
          spec:
            type: object
            x-kubernetes-validations:
            - {rule: "!has(self.most) || self.size <= self.most", message: size is above most}
            - {rule: "!has(self.a) || self.a != 'x'"}
            - {rule: "!has(self.a) || self.a != 'y'", messageExpression: "'a is ' + self.a", reason: FieldValueForbidden, fieldPath: .a}
            - {rule: "self.size != 7 || self.most > 0"}
            properties:
              size: {type: integer, minimum: 0, maximum: 10, default: 1}
              most: {type: integer, format: int32}
              a: {type: string, maxLength: 5}
              ratio: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 1.5, exclusiveMaximum: true, multipleOf: 0.25}
              colour: {type: string, enum: [red, blue], default: red}
              id: {type: string, pattern: '^[a-z]+$', minLength: 2, maxLength: 4, x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}
              at: {type: string, format: date-time}
              maybe: {type: string, nullable: true}
              port: {x-kubernetes-int-or-string: true}
              port2: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
              free: {type: object, x-kubernetes-preserve-unknown-fields: true}
              inner: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
              labels: {type: object, minProperties: 1, maxProperties: 2, additionalProperties: {type: string}}
              tags: {type: array, minItems: 1, maxItems: 2, x-kubernetes-list-type: set, items: {type: string}}
              one: {type: object, properties: {p: {type: string}, q: {type: string}}, oneOf: [{required: [p]}, {required: [q]}]}
              any: {type: object, properties: {p: {type: string}, q: {type: string}}, anyOf: [{required: [p]}, {required: [q]}]}
              all: {type: integer, allOf: [{minimum: 2}, {maximum: 4}], not: {enum: [3]}}
              parts:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items: {type: object, required: [name], properties: {name: {type: string}, weight: {type: integer, default: 5}}}
EOF
kubectl wait --for=condition=Established crd/widgets.example.com
kubectl get crd widgets.example.com -o jsonpath='{.metadata.generation} {.spec.names} {.spec.conversion} {.status.acceptedNames} {.status.storedVersions} {.status.conditions[*].reason}{"\n"}'
echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {parts: [{name: a}], maybe: null, a: null, colour: null, free: {x: {z: 1}}}, status: {size: 3}}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}'
echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: null}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}'
echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {typo: 1, parts: [{name: a, b: 1}]}, extra: 1}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}'
echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {typo: 1}}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}' --validate=warn
echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {typo: 1}}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}' --validate=false
for spec in 'size: big' 'size: 1.5' 'size: 11' 'size: -1' 'most: 3000000000' 'a: 1' 'a: [b]' 'a: {}'; do echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {$spec}}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}'; done
for spec in 'a: true' 'ratio: 1.5' 'ratio: 0.3' 'colour: green' 'colour: 1' 'id: A1' 'id: a' 'id: A'; do echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {$spec}}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}'; done
for spec in 'id: abcde' 'at: noon' 'at: 5' 'at: "2025-01-01T00:00:00Z"' 'port: true' 'port: http' 'port2: 1.5' 'labels: {}'; do echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {$spec}}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}'; done
for spec in 'labels: {a: b, c: d, e: f}' 'labels: {a: 1}' 'tags: []' 'tags: [a, b, c]' 'tags: [a, a]' 'tags: [null]' 'tags: a' 'parts: [{}]'; do echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {$spec}}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}'; done
for spec in 'parts: [{name: a}, {name: a}]' 'one: {}' 'one: {p: a, q: b}' 'any: {}' 'all: 1' 'all: 3' 'inner: {}' 'size: 3, most: 2'; do echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {$spec}}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}'; done
for spec in 'a: x' 'a: "y"' 'size: 7' 'size: 11, a: x'; do echo "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {$spec}}" | kubectl create -f - --dry-run=server -o jsonpath='{.metadata.generation} {.spec} {.status}{"\n"}'; done
echo '{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {id: ab}}' | kubectl apply -f -
echo '{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {id: ab, size: 2}}' | kubectl apply -f -
kubectl label widget w a=b
kubectl get widget w -o jsonpath='{.apiVersion} {.metadata.generation} {.spec} {.status}'
kubectl patch widget w --type merge -p '{"spec":{"id":"cd"}}'
kubectl patch widget w --type merge -p '{"spec":{"typo":1}}'
kubectl patch widget w --type merge -p '{"status":{"size":3}}'
kubectl get widget w -o jsonpath='{.apiVersion} {.metadata.generation} {.spec} {.status}'
kubectl patch widget w --subresource status --type merge -p '{"spec":{"size":9},"status":{"size":3,"selector":"a=b"}}'
kubectl get widget w -o jsonpath='{.apiVersion} {.metadata.generation} {.spec} {.status}'
kubectl patch widget w --subresource status --type merge -p '{"status":{"size":-3}}'
kubectl scale widget w --replicas 4
kubectl get widget w -o jsonpath='{.apiVersion} {.metadata.generation} {.spec} {.status}'
kubectl scale widget w --replicas 40
kubectl get widgets --field-selector spec.colour=red -o name
kubectl get widgets --field-selector spec.size=4 -o name
kubectl get widgets.v1beta1.example.com w -o jsonpath='{.apiVersion} {.spec}{"\n"}' 2>/dev/null
echo '{apiVersion: example.com/v1beta1, kind: Widget, metadata: {name: b}, spec: {old: x, size: 99}}' | kubectl create -f -
kubectl get widget b -o jsonpath='{.apiVersion} {.spec}{"\n"}'
kubectl patch widget b --type merge -p '{"spec":{"colour":"blue"}}'
kubectl patch widget b --type merge -p '{"spec":{"size":98}}'
echo '{apiVersion: example.com/v2, kind: Widget, metadata: {name: c}}' | kubectl create -f -
kubectl patch crd widgets.example.com --type json -p '[{"op":"replace","path":"/spec/versions/0/storage","value":true},{"op":"replace","path":"/spec/versions/1/storage","value":false}]'
kubectl get crd widgets.example.com -o jsonpath='{.metadata.generation} {.status.storedVersions}{"\n"}'
kubectl patch crd widgets.example.com --type json -p '[{"op":"remove","path":"/spec/versions/1"}]'
kubectl patch crd widgets.example.com --type merge -p '{"spec":{"scope":"Cluster"}}'
V='versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]'
G='group: example.com, scope: Cluster, names: {kind: Gadget, plural: gadgets}'
echo "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: wrong.example.com}, spec: {$G, $V}}" | kubectl create -f -
echo "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gadgets.example}, spec: {group: example, scope: Global, names: {kind: Gadget, plural: gadgets}, $V}}" | kubectl create -f -
echo "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gadgets.example.com}, spec: {group: example.com, names: {plural: gadgets}, $V}}" | kubectl create -f -
echo "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gadgets.example.com}, spec: {$G, versions: [{name: v1, served: true, storage: true}]}}" | kubectl create -f -
echo "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gadgets.example.com}, spec: {$G, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {properties: {a: {}, b: {type: array}}}}}]}}" | kubectl create -f -
echo "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: others.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: Widget, plural: others}, $V}}" | kubectl create -f -
sleep 1
kubectl get crd others.example.com -o jsonpath='{.status.acceptedNames}{range .status.conditions[*]} {.type} {.status} {.reason} {.message};{end}{"\n"}'
kubectl delete crd others.example.com
kubectl patch widget w --type merge -p '{"metadata":{"finalizers":["example.com/hold"]}}'
kubectl delete crd widgets.example.com --wait=false
sleep 2
kubectl get crd widgets.example.com -o jsonpath='{.metadata.finalizers}{range .status.conditions[*]} {.type} {.status} {.reason} {.message};{end}{"\n"}'
kubectl get widgets -o name
echo '{apiVersion: example.com/v1, kind: Widget, metadata: {name: c}, spec: {}}' | kubectl create -f -
kubectl patch widget w --type merge -p '{"metadata":{"finalizers":null}}'
kubectl wait --for=delete crd/widgets.example.com >/dev/null
kubectl get crd -o name
