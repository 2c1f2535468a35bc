/** Puts beside each custom resource the built-in objects that its rule says it stands for. */
import { isManifest } from "../../api/receive.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { WORKLOAD_KINDS } from "../../api/workloads.ts";
import { InputError, orFault } from "../../base/errors.ts";
import { asFields, entry, groupBy } from "../../base/records.ts";
import type { Document } from "../../manifest/documents.ts";
import { assumed, notSimulated } from "../../world/caveats.ts";
import type { World } from "../../world/world.ts";
import { type Finding, positionIn } from "../findings.ts";
import { isValidAlone } from "../intake/own_faults.ts";
import { standsFor } from "../stand_ins.ts";
import { hasItsPods, mayTell } from "./already_there.ts";
import { makesPods, manifestOf } from "./made.ts";
import { ANY_KIND, type OperatorRule, scopeOf } from "./rule.ts";
import { ruleFor } from "./rulebook.ts";
import { filler, ruleFault } from "./template.ts";
import { child, fieldBehind, isSet, plain, trace, type Traced } from "./traced.ts";

export interface Expansion {
  /** Each stand-in comes right after its custom resource. */
  documents: Document[];
  faults: Finding[];
  /** The custom resources that a rule accounts for. */
  ruled: Set<unknown>;
}

/** An object of the input, or of the dump, which has no document. */
interface Known {
  object: KubeObject;
  document?: Document;
}

interface Surroundings {
  world: World;
  /** The objects of a kind in the resource's namespace, by name. What stands in joins them. */
  ofKind(kind: string): Map<string, Known>;
  /** The pods and workloads there that an operator may have made. */
  neighbours(): KubeObject[];
}

interface Outcome {
  made: Document[];
  /** The workloads whose place the resource takes. */
  idled: Document[];
}

export function expand(
  world: World,
  documents: Document[],
  namespace: string,
  rules: readonly OperatorRule[] = [],
): Expansion {
  const expansion: Expansion = { documents, faults: [], ruled: new Set() };
  if (!documents.some(({ value }) => isCustom(value))) return expansion;
  const namespaceOf = ({ metadata }: KubeObject): string => metadata.namespace || namespace;
  const written = groupBy(
    documents.filter(({ value }) => isManifest(value)),
    ({ value }) => `${kindOf(value as KubeObject).id} ${namespaceOf(value as KubeObject)}`,
  );
  const known = new Map<string, Map<string, Known>>();
  const telling = new Map<string, KubeObject[]>();
  const around = (space: string): Surroundings => ({
    world,
    ofKind: (kind) =>
      entry(known, `${kind} ${space}`, () => {
        const all: Known[] = [
          ...world.store.list(kind, space).map((object) => ({ object })),
          ...(written.get(`${kind} ${space}`) ?? []).map((document) => ({
            object: document.value as KubeObject,
            document,
          })),
        ];
        return new Map(all.map((each) => [each.object.metadata.name, each]));
      }),
    neighbours: () =>
      entry(
        telling,
        space,
        () =>
          ["Pod", ...WORKLOAD_KINDS].flatMap((kind) => [...around(space).ofKind(kind).values()])
            .map(({ object }) => object).filter(mayTell),
      ),
  });

  const idled = new Set<Document>();
  const all = documents.flatMap((document) => {
    const resource = document.value;
    if (!isCustom(resource)) return [document];
    const { id, kind, group } = kindOf(resource);
    const { name } = resource.metadata;
    const space = namespaceOf(resource);
    const rule = ruleFor(kind, group, rules);
    if (!rule || around(space).ofKind(id).get(name)?.document !== document) return [document];
    const outcome = orFault(() => applyRule(rule, document, space, around(space)));
    if (outcome instanceof InputError) {
      const { detail: message, file, line } = outcome;
      const object = `${kind}/${name}`;
      expansion.faults.push({
        severity: "error",
        object,
        namespace: space,
        rule: "invalid-object",
        message,
        file,
        line,
      });
    }
    if (!outcome || outcome instanceof InputError) return [document];
    expansion.ruled.add(resource);
    for (const each of outcome.idled) idled.add(each);
    return [document, ...outcome.made];
  });

  const standIns = groupBy(
    all.map(({ value }) => value).filter(isManifest).filter((each) => standsFor(each) && makesPods(each)),
    (each) => `${namespaceOf(each)} ${standsFor(each)}`,
  );
  expansion.documents = all.map((document) => {
    const object = document.value as KubeObject;
    if (idled.has(document)) return withSpec(document, { replicas: 0 });
    if (object.kind !== "HorizontalPodAutoscaler" || !isManifest(object)) return document;
    const target = asFields(asFields(object.spec).scaleTargetRef);
    const [{ apiVersion, kind, metadata } = object] =
      standIns.get(`${namespaceOf(object)} ${target.kind}/${target.name}`) ?? [];
    if (kind === object.kind) return document;
    return withSpec(document, { scaleTargetRef: { apiVersion, kind, name: metadata.name } });
  });
  return expansion;
}

/** A custom kind's group has a dot, so any other unknown kind is a misspelt one. */
function isCustom(value: unknown): value is KubeObject {
  const { builtIn, group } = kindOf(value as KubeObject);
  return !builtIn && group.includes(".") && isManifest(value) && Boolean(value.metadata.name);
}

function withSpec(document: Document, changes: object): Document {
  const object = document.value as KubeObject;
  const value = { ...object, spec: { ...asFields(object.spec), ...changes } };
  return { ...document, value, lineOf: (path) => document.lineOf(path) };
}

/** Undefined if the rule has nothing to say about this resource. */
function applyRule(
  rule: OperatorRule,
  document: Document,
  namespace: string,
  { world, ofKind, neighbours }: Surroundings,
): Outcome | undefined {
  const resource = document.value as KubeObject;
  const isGuess = rule.for === ANY_KIND;
  const fill = filler(rule.document);
  const scope = scopeOf(traceOf({ object: resource, document }));
  const idled: Document[] = [];
  for (const [name, template] of Object.entries(rule.with ?? {})) {
    const query = fill(template, scope, `with.${name}`);
    const found = related(query, ofKind(String(template.kind)));
    scope.set(name, "labels" in template ? { value: found.map(traceOf) } : found.map(traceOf)[0] ?? {});
    if (isSet(child(query, "scaledToZero"))) idled.push(...found.flatMap(({ document }) => document ?? []));
  }
  const made = (fill(rule.makes, scope, "makes").value as Traced[]).map((traced) => ({
    traced,
    object: manifestOf(traced, resource, rule),
  }));
  if (isGuess && !made.every(({ object }) => isValidAlone(object, namespace))) return undefined;
  const sentences = (key: "assumes" | "leavesOut"): string[] =>
    (plain(fill(rule[key] ?? [], scope, key)) as unknown[]).map((sentence) => {
      if (typeof sentence !== "object") return String(sentence);
      throw ruleFault(
        rule.document,
        key,
        'must be a list of sentences; put quotes around one that holds ": "',
      );
    });
  const omissions = sentences("leavesOut");
  if (isGuess && made.length === 0) return undefined;

  const subject = { kind: resource.kind, metadata: { name: resource.metadata.name, namespace } };
  const place = { position: positionIn(document) };
  const workloads = made.map(({ object }) => object).filter(makesPods);
  if (workloads.length > 0 && hasItsPods(world, resource, workloads, neighbours())) {
    notSimulated(world, subject, "changes to it, since its pods are counted as the dump has them", place);
    return { made: [], idled: [] };
  }
  const assumptions = sentences("assumes");
  if (assumptions.length + omissions.length === 0) assumptions.push(`taken to make what its rule says`);
  for (const message of assumptions) assumed(world, subject, message, place);
  for (const message of omissions) notSimulated(world, subject, message, place);
  const standIns = made.flatMap(({ object, traced }) => {
    const taken = ofKind(object.kind);
    // The operator updates a budget or an autoscaler that a dump has, and one that the user wrote stands.
    if (!makesPods(object) && taken.get(object.metadata.name)?.document) return [];
    while (makesPods(object) && taken.has(object.metadata.name)) {
      object.metadata.name += `-${resource.kind.toLowerCase()}`;
    }
    taken.set(object.metadata.name, { object });
    return [documentOf(object, traced, document)];
  });
  return { made: standIns, idled };
}

function traceOf({ object, document }: Known): Traced {
  return trace(object, document && { document, path: "" });
}

function related(query: Traced, candidates: Map<string, Known>): Known[] {
  const { name, labels } = asFields(plain(query));
  if (labels === undefined) return [candidates.get(name as string) ?? []].flat();
  return [...candidates.values()].filter(({ object: { metadata } }) =>
    Object.entries(asFields(labels)).every(([key, value]) => asFields(metadata.labels)[key] === value)
  );
}

function documentOf(value: KubeObject, traced: Traced, resource: Document): Document {
  const fieldOf: Document["fieldOf"] = (path) => {
    const field = path ? fieldBehind(traced, path) : { document: resource, path };
    if (!field) return undefined;
    const { kind, metadata: { name } } = field.document.value as KubeObject;
    return {
      kind,
      name,
      path: field.path,
      file: field.document.file,
      line: positionIn(field.document, field.path).line!,
    };
  };
  const { file, line } = resource;
  return { value, file, line, fieldOf, lineOf: (path) => fieldOf(path)?.line ?? line, warnings: [] };
}
