/** Some messages quote a value as the API server holds it inside: capitalised names, and no field left out. */
import { type Fields, isRecord } from "../../base/records.ts";
import { emptyLists } from "../decode/walk.ts";

/** Each field is followed by what shows when it is unset (null if nothing is said), or by the type that it holds. */
const LAYOUTS = {
  Taint: 'Key="" Value="" Effect="" TimeAdded',
  Toleration: 'Key="" Operator="" Value="" Effect="" TolerationSeconds',
  NodeSelector: "NodeSelectorTerms:NodeSelectorTerm",
  NodeSelectorTerm: "MatchExpressions:Requirement MatchFields:Requirement",
  Requirement: 'Key="" Operator="" Values',
  VolumeNodeAffinity: "Required:NodeSelector",
  ScopeSelector: "MatchExpressions:ScopeRequirement",
  ScopeRequirement: 'ScopeName="" Operator="" Values',
  ServicePort: 'Name="" Protocol="" AppProtocol Port=0 TargetPort=0 NodePort=0',
  Capabilities: "Add Drop",
  SecurityContext:
    "Capabilities:Capabilities Privileged SELinuxOptions:SELinuxOptions WindowsOptions:WindowsOptions " +
    "RunAsUser RunAsGroup RunAsNonRoot ReadOnlyRootFilesystem AllowPrivilegeEscalation ProcMount " +
    "SeccompProfile:SecurityProfile AppArmorProfile:SecurityProfile",
  SecurityProfile: 'Type="" LocalhostProfile',
  SELinuxOptions: 'User="" Role="" Type="" Level=""',
  WindowsOptions: "GMSACredentialSpecName GMSACredentialSpec RunAsUserName HostProcess",
  Strategy: 'Type="" RollingUpdate:Rolling',
  Rolling: "MaxUnavailable=0 MaxSurge=0",
  StatefulStrategy: 'Type="" RollingUpdate:RollingStatefulSet',
  RollingStatefulSet: "Partition=0 MaxUnavailable",
  PodClaim: 'Name="" ResourceClaimName ResourceClaimTemplateName',
  ClaimSpec: "Devices:DeviceClaim",
  DeviceClaim: "Requests:DeviceRequest Constraints:DeviceConstraint Config:DeviceConfig",
  DeviceRequest: 'Name="" Exactly:Wish FirstAvailable:Alternative',
  Wish:
    'DeviceClassName="" Selectors:DeviceSelector AllocationMode="" Count=0 AdminAccess Tolerations Capacity',
  Alternative:
    'Name="" DeviceClassName="" Selectors:DeviceSelector AllocationMode="" Count=0 Tolerations Capacity',
  DeviceSelector: "CEL:Expression",
  Expression: 'Expression=""',
  DeviceConstraint: "Requests MatchAttribute DistinctAttribute",
  DeviceConfig: "Requests Opaque:Opaque",
  Opaque: 'Driver="" Parameters',
  BudgetSpec: "MinAvailable Selector MaxUnavailable UnhealthyPodEvictionPolicy",
};

type StructName = keyof typeof LAYOUTS;

export function asStruct(value: unknown, name: StructName): unknown {
  if (Array.isArray(value)) return value.map((item) => asStruct(item, name));
  if (!isRecord(value)) return null;
  const struct: Fields = {};
  for (const layout of LAYOUTS[name].split(" ")) {
    const [, field, mark, rest] = /^(\w+)([=:]?)(.*)$/.exec(layout)!;
    const key = field.replace(/^(CEL|GMSA|SE|.)/, (start) => start.toLowerCase());
    const given = emptyLists.get(value)?.includes(key) ? value[key] ?? [] : value[key];
    struct[field] = mark === ":" ? asStruct(given, rest as StructName) : given ?? JSON.parse(rest || "null");
  }
  return struct;
}
