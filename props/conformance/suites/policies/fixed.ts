/** The corners of CEL, and the mistakes that people make in policies and bindings. */
import type { PolicyCase } from "./cases.ts";

const PODS = { apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] };
const DENY = { validationActions: ["Deny"] };
const NEVER = [{ expression: "false" }];
const APP = { labels: { tier: "web" }, container: { ports: [{ containerPort: 80 }] } };

function policyWith(policy: PolicyCase["policy"], binding: PolicyCase["binding"] = DENY): PolicyCase {
  return {
    policy: { matchConstraints: { resourceRules: [PODS] }, validations: NEVER, ...policy },
    binding,
    apps: [APP],
  };
}

/** One validation for each line. Under Warn, the reply tells how each came out. */
function expressions(lines: string): PolicyCase {
  const validations = lines.trim().split("\n").map((line) => ({ expression: line.trim() }));
  const variables = [
    { name: "c", expression: "object.spec.containers[0]" },
    { name: "port", expression: "variables.c.ports[0].containerPort" },
    { name: "broken", expression: "object.nothing" },
  ];
  return policyWith({ variables, validations }, { validationActions: ["Warn"] });
}

/** In paragraphs, because the API server cuts a reply's warnings off at 4 KiB. */
const ERRORS = String.raw`
  object.spec.containers[3].name == ''
  object.spec.containers.name == ''
  has(object.spec.containers.name)
  has(object.spec.affinity.nodeAffinity)
  has(oldObject.spec)
  has(object.kind.x)
  oldObject.spec == 1
  object.kind.x == 1
  object.kind[0] == 1
  object.metadata.labels['a/b'] == ''
  object.kind > 1
  variables.port > 'a'
  oldObject > 1
  object.spec + 1 == 1
  object.kind - 1 == 1
  variables.port + 0.5 > 1.0
  variables.port / 0 == 1
  variables.port % 0 == 1
  9223372036854775807 + variables.port > 0

  !object.kind
  object.kind && true
  (object.kind ? 1 : 2) == 1
  'a' in object.kind
  object.a == 1 || object.b == 1
  object.a == 1 && false
  [1, 2].all(x, x == 1 ? object.a == 1 : object.b == 1)
  [1, 2].exists(x, x == 1 ? object.a == 1 : false)
  [1, 2].exists_one(x, x == 2 ? object.a == 1 : true)
  variables.broken == 1
  int(object.kind) == 1
  double(object.kind) == 1.0
  bool(object.kind)

  quantity(object.kind).isInteger()
  quantity('1GiB').isInteger()
  quantity('1KI').isInteger()
  quantity('500m').asInteger() == 0
  object.kind.substring(5) == ''
  object.kind.substring(2, 1) == ''
  object.?a.value() == 1
  [1].filter(x, false).min() == 1
  request.subResource == ''
  namespaceObject.metadata.annotations.size() == 0
  object.kind.all(x, true)
  oldObject.all(x, true)
  size(variables.port) == 1
  variables.port.startsWith('8')
  object.kind.startsWith(variables.port)
  quantity(variables.port).isInteger()
  isQuantity(variables.port)
  object.spec.containers.contains('a')
  variables.port.exists(x, true)`;

const TRUTHS = String.raw`
  type(variables.port) == int && variables.port == 80.0 && variables.port > 79.5 && variables.port / 3 == 26
  object.kind != 1 && oldObject == null && object.spec != null && -7 / 2 == -3 && -7 % 2 == -1
  has(variables.c.resources) && has(object.spec.securityContext) && variables.c.ports[0].protocol == 'TCP'
  object.status.qosClass == 'BestEffort' && object.spec.priority == 0 && size(object.spec.tolerations) == 2
  object.metadata.generation == 1 && has(object.metadata.uid) && has(object.metadata.creationTimestamp)
  object.spec.serviceAccountName == 'default' && variables.c.volumeMounts[0].name == object.spec.volumes[0].name
  object.spec.volumes[0].projected.defaultMode == 420 && object.spec.volumes[0].projected.sources.size() == 3
  object.?a.b.c.orValue(1) == 1 && object.metadata.labels[?'x'].or(optional.of('y')).value() == 'y'
  object.?kind.optMap(k, k + 's') == optional.of('Pods') && !has(object.?a.b) && [1, 2].last().value() == 2
  object.metadata.labels.all(k, k == 'tier') && object.metadata.labels.exists(k, v, v == 'web')
  [1, 2, 3].map(x, x > 1, x * 2) == [4, 6] && [5, 6].transformList(i, v, i + v) == [5, 7]
  'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'aaa'.replace('a', 'b', 2) == 'bba' && 'Éa'.upperAscii() == 'ÉA'
  '%s=%d%%'.format(['a', 1]) == 'a=1%' && ['a', 'b'].join('-') == 'a-b' && size('😀') == 1
  string(0.5) == '0.5' && string(100000.0) == '100000' && int(-2.9) == -2 && 'abc'.charAt(3) == ''
  'a1b22'.findAll('[0-9]+') == ['1', '22'] && 'ab'.findAll('x*') == ['', '', ''] && 'aaa'.find('a+?') == 'a'
  'Web'.matches('(?i)^w[[:alpha:]]{2}$') && 'a-b'.matches(r'^[\w-.]+\z') && !'a\n'.matches('^a$')
  !'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!'.matches('^(a+)+$') && 'a/b'.matches(r'^a\/(b|c)$')
  sets.contains([1, 2], [2]) && sets.equivalent([1, 1], [1]) && !sets.intersects([1], [2])
  [1, 2].isSorted() && [1, 2].sum() == 3 && ['b', 'a'].min() == 'a' && [1, 2, 1].lastIndexOf(1) == 2
  quantity('1Gi').compareTo(quantity('1G')) == 1 && quantity('1').add(1) == quantity('2000m')
  quantity('1Ki').asInteger() == 1024 && quantity('500m').asApproximateFloat() == 0.5 && !isQuantity('1 Gi')
  semver('1.0.0-rc.2').isLessThan(semver('1.0.0-rc.10')) && !isSemver('v1.2') && semver('v1.2', true).minor() == 2
  request.resource.resource == 'pods' && request.name == 'app0' && request.namespace == namespaceObject.metadata.name
  !request.dryRun && 'system:masters' in request.userInfo.groups && !has(namespaceObject.spec.finalizers) == false`;

const UNCOMPILED = String.raw`
  object.spec.hostNetwork
  object.spec.replicas <=
  objet.kind == 'Pod'
  params.data.most == '1'
  variables.other == 1
  request.user == ''
  request.name == 1
  size(object.kind)
  object.kind.toLowerCase() == 'pod'
  length(object.kind) == 1
  'at most ' + 5 == ''`;

const CONFIG_MAP = { apiVersion: "v1", kind: "ConfigMap" };
const MISSING = { name: "other", parameterNotFoundAction: "Deny" };

export const FIXED_CASES: PolicyCase[] = [
  ...ERRORS.split("\n\n").map(expressions),
  expressions(TRUTHS),
  expressions(UNCOMPILED),
  policyWith({ matchConstraints: undefined, validations: [], failurePolicy: "fail" }, {}),
  policyWith({
    matchConstraints: {
      resourceRules: [{ operations: ["create", "*"], resources: ["*", "pods"], scope: "All" }],
    },
    matchConditions: [{ name: "", expression: "variables.a" }],
    variables: [{ name: "a-b", expression: "" }],
    validations: [{
      expression: "true",
      message: "a\nb",
      messageExpression: "object.kind",
      reason: "Denied",
    }],
    auditAnnotations: [{ key: "a", valueExpression: "1" }],
  }, { validationActions: ["Deny", "Warn", "deny"], paramRef: { name: "a", selector: {} } }),
  policyWith({ paramKind: { apiVersion: "example.com/v1", kind: "Limit" } }),
  policyWith({ paramKind: CONFIG_MAP }, { validationActions: ["Warn"], paramRef: MISSING }),
  policyWith({ paramKind: CONFIG_MAP, validations: [{ expression: "params.data.most == '1'" }] }),
  policyWith({ paramKind: { apiVersion: "v1", kind: "Node" } }, {
    ...DENY,
    paramRef: { ...MISSING, namespace: "a" },
  }),
  policyWith({ matchConditions: [{ name: "a", expression: "namespaceObject.metadata.name != ''" }] }),
  policyWith({ auditAnnotations: [{ key: "a", valueExpression: "string(object.a)" }] }, {
    validationActions: ["Audit"],
  }),
];
