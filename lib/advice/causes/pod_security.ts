/** Ideas for a pod that Pod Security refuses: a patch that meets the level, or a lower level. */
import { DEFAULT_CAPABILITIES } from "../../admission/pod_security/baseline.ts";
import {
  LABEL_PREFIX,
  LEVELS,
  minorOf,
  policyOf,
  type Standard,
} from "../../admission/pod_security/labels.ts";
import { restrictedTypeOf } from "../../admission/pod_security/restricted.ts";
import { violationsOf } from "../../admission/pod_security/standards.ts";
import { isSafeSysctl } from "../../api/sysctls.ts";
import type { Container, KubeObject, Pod, PodSpec } from "../../api/types.ts";
import { asFields, type Fields } from "../../base/records.ts";
import type { Change } from "../remedies/change.ts";
import type { Advisor } from "./advisor.ts";

/** Any user but root would do. */
const SOME_USER = 1000;

export const podSecurityLevels: Advisor = {
  ideas({ world, pod }, rules) {
    if (!rules.some(({ id }) => id === "podSecurity")) return [];
    const namespace = world.store.get("Namespace", "", pod.metadata.namespace!)!;
    const { enforce } = policyOf(namespace.metadata.labels);
    const lower = LEVELS.slice(0, LEVELS.indexOf(enforce.level)).reverse();
    return [[meeting(pod, enforce)], lower.map((level) => relabelling(namespace, level))];
  },
};

function relabelling(target: KubeObject, level: string): Change {
  const [{ name }, key] = [target.metadata, `${LABEL_PREFIX}enforce`];
  return {
    type: "patch",
    summary: `Lower namespace ${name} to the ${level} level, for all of its pods`,
    target,
    patch: { metadata: { labels: { [key]: level } } },
    words: ["label", "namespace", name, `${key}=${level}`, "--overwrite"],
  };
}

/** Mends each field that a violation names. An annotation is no part of the spec, so it stays. */
function meeting(pod: Pod, standard: Standard): Change {
  const patch: Fields = {};
  const fields = violationsOf(pod, standard).flatMap(({ fields }) => fields);
  for (const field of fields) {
    const [, list, index, path] = /^spec(?:\.(\w+)\[(\d+)\])?\.?(.*)$/.exec(field) ?? [];
    if (path === undefined) continue;
    if (list === "volumes") {
      const volume = pod.spec.volumes![+index];
      Object.assign(itemOf(patch, list, volume.name), { [restrictedTypeOf(volume)!]: null, emptyDir: {} });
      continue;
    }
    const container = list ? pod.spec[list as "containers"][+index] : undefined;
    setAt(
      container ? itemOf(patch, list, container.name) : patch,
      path,
      mended(path, pod.spec, container, standard),
    );
  }
  const cautions = [
    patch.volumes && "with an emptyDir for each volume that it forbids",
    fields.some((field) => /runAs/.test(field)) && "if its images can run as a user other than root",
  ];
  const summary = [`Make the pod meet the ${standard.level} level`, ...cautions].filter(Boolean).join(", ");
  return { type: "podSpec", summary, patch };
}

/** Null removes the field. */
function mended(path: string, spec: PodSpec, container: Container | undefined, standard: Standard): unknown {
  const orNull = (list: unknown[] = []): unknown => list.length > 0 ? list : null;
  switch (path.replace("securityContext.", "")) {
    case "allowPrivilegeEscalation":
      return false;
    case "runAsNonRoot":
      return true;
    case "runAsUser":
      return SOME_USER;
    case "seccompProfile":
      return { type: "RuntimeDefault" };
    case "capabilities.drop":
      return ["ALL"];
    case "capabilities.add": {
      const allowed = standard.level === "baseline" ? DEFAULT_CAPABILITIES : ["NET_BIND_SERVICE"];
      return orNull(container?.securityContext?.capabilities?.add?.filter((name) => allowed.includes(name)));
    }
    case "sysctls":
      return orNull(
        spec.securityContext?.sysctls?.filter(({ name }) => isSafeSysctl(name, minorOf(standard))),
      );
    case "ports":
      return container?.ports?.filter(({ hostPort }) => hostPort).map(({ containerPort }) => ({
        containerPort,
        hostPort: null,
      }));
    default:
      return null;
  }
}

function itemOf(patch: Fields, list: string, name: string): Fields {
  const items = (patch[list] ??= []) as Fields[];
  if (!items.some((item) => item.name === name)) items.push({ name });
  return items.find((item) => item.name === name)!;
}

function setAt(patch: Fields, path: string, value: unknown): void {
  const keys = path.split(".");
  keys.slice(0, -1).reduce((parent, key) => asFields(parent[key] ??= {}), patch)[keys.at(-1)!] = value;
}
