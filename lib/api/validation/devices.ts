/** DeviceClasses, ResourceSlices, ResourceClaims and their templates. Selectors are compiled by the API server. */
import { equal, isRecord } from "../../base/records.ts";
import { optionsOf } from "../devices.ts";
import type {
  Device,
  DeviceAttribute,
  DeviceClass,
  DeviceConfig,
  DeviceRequest,
  DeviceSelector,
  DeviceWish,
  ResourceClaim,
  ResourceClaimSpec,
  ResourceClaimTemplate,
  ResourceSlice,
} from "../types.ts";
import type { Field } from "./field.ts";
import { checkAnnotations, checkLabels } from "./metadata.ts";
import { byteLength, dnsLabelProblems, dnsSubdomainProblems, identifierProblems } from "./names.ts";
import { checkNodeSelector } from "./placement.ts";
import { asStruct } from "./structs.ts";

/** How long most of these lists may be. */
const MOST = 32;
export const MAX_SELECTOR_BYTES = 10_240;

function checkList<T>(
  items: T[] | undefined,
  most: number,
  field: Field,
  check: (item: T, field: Field) => void,
): void {
  field.each(items, check);
  if (items && items.length > most) {
    field.fault("TooMany", `must have at most ${most} items`, { value: items.length });
  }
}

function checkNamed<T extends { name: string }>(
  items: T[] | undefined,
  most: number,
  field: Field,
  check: (item: T, field: Field) => void,
): void {
  checkList(items, most, field, (item, place) => {
    place.at("name").obeys(item.name, dnsLabelProblems);
    check(item, place);
  });
  const seen = new Set<string>();
  field.each(items, ({ name = "" }, item) => item.at("name").unique(name, seen));
}

function checkLength(text: string | undefined, most: number, field: Field): void {
  if (byteLength(text ?? "") > most) field.fault("TooLong", `may not be more than ${most} bytes`);
}

function checkDriver(name = "", field: Field): void {
  if (!name) field.required();
  checkLength(name, 63, field);
  field.obeys(name, (text) => dnsSubdomainProblems(text.toLowerCase()));
}

function checkSelectors(selectors: DeviceSelector[] | undefined, field: Field): void {
  checkList(selectors, MOST, field, ({ cel }, item) => {
    if (cel) checkLength(cel.expression, MAX_SELECTOR_BYTES, item.at("cel.expression"));
    else item.at("cel").required();
  });
}

function checkConfig({ opaque }: DeviceConfig, field: Field): void {
  if (!opaque) return field.at("opaque").required();
  checkDriver(opaque.driver, field.at("opaque.driver"));
  const parameters = field.at("opaque.parameters");
  if (opaque.parameters === undefined || opaque.parameters === null) parameters.required();
  else if (!isRecord(opaque.parameters)) parameters.invalid("<value omitted>", "must be a valid JSON object");
  else checkLength(JSON.stringify(opaque.parameters), 10_240, parameters);
}

export function checkDeviceClass({ spec }: DeviceClass, root: Field): void {
  checkSelectors(spec?.selectors, root.at("spec.selectors"));
  checkList(spec?.config, MOST, root.at("spec.config"), checkConfig);
}

function checkWish(
  { deviceClassName, selectors, allocationMode, count = 0 }: DeviceWish,
  field: Field,
): void {
  field.at("deviceClassName").requiredAndObeys(deviceClassName, dnsSubdomainProblems);
  checkSelectors(selectors, field.at("selectors"));
  field.at("allocationMode").oneOf(allocationMode, ["All", "ExactCount"]);
  if (allocationMode === "ExactCount") field.at("count").positive(count, "zero");
  if (allocationMode === "All" && count !== 0) {
    field.at("count").invalid(count, "must not be specified when allocationMode is 'All'");
  }
}

function checkRequest({ exactly, firstAvailable = [] }: DeviceRequest, field: Field): void {
  checkNamed(firstAvailable, 8, field.at("firstAvailable"), checkWish);
  if (exactly) checkWish(exactly, field.at("exactly"));
  const rule = "exactly one of `exactly` or `firstAvailable` is required";
  if (!exactly && firstAvailable.length === 0) field.required(rule);
  if (exactly && firstAvailable.length > 0) field.invalid(null, `${rule}, but multiple fields are set`);
}

function checkRequestNames(names: string[] | undefined, known: Set<string>, field: Field): void {
  checkList(names, MOST, field, (name, item) => {
    const parts = name.split("/");
    if (parts.length <= 2) parts.forEach((part) => item.obeys(part, dnsLabelProblems));
    if (known.has(name)) return;
    item.invalid(
      name,
      "must be the name of a request in the claim or the name of a request and a subrequest separated by '/'",
    );
  });
  const seen = new Set<string>();
  field.each(names, (name, item) => item.unique(name, seen));
}

function checkAttributeName(name: string, field: Field): void {
  if (!name) return field.required("name required");
  const parts = name.split("/");
  if (parts.length > 2) return;
  if (parts.length === 2 && parts[0]) checkDriver(parts[0], field);
  else if (parts.length === 2) field.required("the domain must not be empty");
  const id = parts.at(-1)!;
  if (!id) return field.required("the name must not be empty");
  checkLength(id, 32, field);
  field.obeys(id, identifierProblems);
}

function checkClaimSpec(spec: ResourceClaimSpec | undefined, field: Field): void {
  const { requests = [], constraints, config } = spec?.devices ?? {};
  const known = new Set(requests.flatMap((each) => [each, ...optionsOf(each)].map(({ name }) => name)));
  checkNamed(requests, MOST, field.at("devices.requests"), checkRequest);
  checkList(
    constraints,
    MOST,
    field.at("devices.constraints"),
    ({ requests, matchAttribute, distinctAttribute }, item) => {
      checkRequestNames(requests, known, item.at("requests"));
      const name = matchAttribute ?? distinctAttribute;
      const place = item.at(name === matchAttribute ? "matchAttribute" : "distinctAttribute");
      if (name === undefined) return place.required();
      checkAttributeName(name, place);
      if (name && !name.includes("/")) place.invalid(name, "must include a domain");
    },
  );
  checkList(config, MOST, field.at("devices.config"), (each, item) => {
    checkRequestNames(each.requests, known, item.at("requests"));
    checkConfig(each, item);
  });
}

export function checkResourceClaim({ spec }: ResourceClaim, root: Field, old?: ResourceClaim): void {
  if (old && !equal(spec?.devices ?? {}, old.spec?.devices ?? {})) {
    root.at("spec").invalid(asStruct(spec, "ClaimSpec"), "field is immutable");
  }
  checkClaimSpec(spec, root.at("spec"));
}

export function checkClaimTemplate(
  { spec }: ResourceClaimTemplate,
  root: Field,
  old?: ResourceClaimTemplate,
): void {
  const essence = ({ metadata = {}, spec }: ResourceClaimTemplate["spec"] = {}): unknown => [
    metadata,
    spec?.devices ?? {},
  ];
  if (old && !equal(essence(spec), essence(old.spec))) {
    root.at("spec").invalid(
      { ...spec.metadata, Spec: asStruct(spec.spec, "ClaimSpec") },
      "field is immutable",
    );
  }
  checkAnnotations(spec.metadata?.annotations, root.at("spec.metadata.annotations"));
  checkLabels(spec.metadata?.labels, root.at("spec.metadata.labels"));
  checkClaimSpec(spec.spec, root.at("spec.spec"));
}

const NUMBER = "(0|[1-9]\\d*)";
const TAG = `(${NUMBER}|\\d*[a-zA-Z-][0-9a-zA-Z-]*)`;
const VERSION = new RegExp(
  `^${NUMBER}(\\.${NUMBER}){2}(-${TAG}(\\.${TAG})*)?(\\+[0-9a-zA-Z-]+(\\.[0-9a-zA-Z-]+)*)?$`,
);

function checkAttribute(attribute: DeviceAttribute, field: Field): void {
  const { bool, int, string, version } = attribute;
  checkLength(string, 64, field.at("string"));
  if (version !== undefined && !VERSION.test(version.slice(0, 1000))) {
    field.at("version").invalid(version, "must be a string compatible with semver.org spec 2.0.0");
  }
  checkLength(version, 64, field.at("version"));
  const given = [bool, int, string, version].filter((value) => value !== undefined).length;
  if (given === 0) field.required("exactly one value must be specified");
  if (given > 1) {
    const [IntValue, BoolValue, StringValue, VersionValue] = [int, bool, string, version].map((each) =>
      each ?? null
    );
    field.invalid({ IntValue, BoolValue, StringValue, VersionValue }, "exactly one value must be specified");
  }
}

function checkDevice({ attributes = {}, capacity = {} }: Device, field: Field): void {
  const total = Object.keys(attributes).length + Object.keys(capacity).length;
  if (total > MOST) {
    field.invalid(total, `the total number of attributes and capacities must not exceed ${MOST}`);
  }
  for (const [name, attribute] of Object.entries(attributes)) {
    checkAttributeName(name, field.at("attributes").key(name));
    checkAttribute(attribute, field.at("attributes").key(name));
  }
  for (const name of Object.keys(capacity)) checkAttributeName(name, field.at("capacity").key(name));
}

function checkReach({ nodeName, nodeSelector, allNodes }: ResourceSlice["spec"], field: Field): void {
  if (nodeName) field.at("nodeName").obeys(nodeName, dnsSubdomainProblems);
  if (nodeName === "") field.at("nodeName").invalid("", "must be either unset or set to a non-empty string");
  if (nodeSelector) {
    checkNodeSelector(nodeSelector, field.at("nodeSelector"));
    const terms = nodeSelector.nodeSelectorTerms;
    if (terms?.length !== 1) {
      field.at("nodeSelector.nodeSelectorTerms")
        .invalid(asStruct(terms, "NodeSelectorTerm"), "must have exactly one node selector term");
    }
  }
  if (allNodes === false) field.at("allNodes").invalid(false, "must be either unset or set to true");
  const given = Object.entries({ nodeName, nodeSelector, allNodes }).filter(([, value]) => value);
  const rule = "exactly one of `nodeName`, `nodeSelector`, `allNodes`, `perDeviceNodeSelection` is required";
  if (given.length === 0) field.required(rule);
  if (given.length > 1) {
    field.invalid(
      `{${given.map(([name]) => `\`${name}\``).join(", ")}}`,
      `${rule}, but multiple fields are set`,
    );
  }
}

export function checkResourceSlice({ spec }: ResourceSlice, root: Field, old?: ResourceSlice): void {
  const field = root.at("spec");
  const { name, generation = 0, resourceSliceCount = 0 } = spec.pool ?? {};
  checkDriver(spec.driver, field.at("driver"));
  if (!name) field.at("pool.name").required();
  checkLength(name, 253, field.at("pool.name"));
  for (const part of name ? name.split("/") : []) field.at("pool.name").obeys(part, dnsSubdomainProblems);
  field.at("pool.resourceSliceCount").positive(resourceSliceCount, "zero");
  if (generation < 0) {
    field.at("pool.generation").invalid(generation, "must be greater than or equal to zero");
  }
  if (old) {
    field.at("pool.name").immutable(name, old.spec?.pool?.name);
    field.at("driver").immutable(spec.driver, old.spec?.driver);
    field.at("nodeName").immutable(spec.nodeName, old.spec?.nodeName);
  }
  checkReach(spec, field);
  checkNamed(spec.devices, 128, field.at("devices"), checkDevice);
}
