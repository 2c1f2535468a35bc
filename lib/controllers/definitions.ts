/** Accepts the names of a CustomResourceDefinition, and deletes the objects of one that is deleted. */
import type { DefinedNames, Definition } from "../api/custom/definition.ts";
import { isTerminating, withCondition } from "../api/metadata.ts";
import type { Condition } from "../api/types.ts";
import { remove, revise, updateStatus } from "../apiserver/calls.ts";
import { definedKinds, DEFINITION, definitionsOf, withdrawn } from "../apiserver/discovery.ts";
import { CLEANUP_FINALIZER } from "../apiserver/strategies/strategies.ts";
import { clone } from "../base/records.ts";
import { type Controller, enqueue, type World } from "../world/world.ts";

const NAME = "custom resource definitions";

const condition = (type: string, holds: boolean, reason: string, message: string): Condition => (
  { type, status: holds ? "True" : "False", reason, message }
);

const ACCEPTED = condition("NamesAccepted", true, "NoConflicts", "no conflicts found");
const ESTABLISHED = condition(
  "Established",
  true,
  "InitialNamesAccepted",
  "the initial names have been accepted",
);
const NOT_ESTABLISHED = condition("Established", false, "NotAccepted", "not all names are accepted");
const TERMINATING = condition(
  "Terminating",
  true,
  "InstanceDeletionInProgress",
  "CustomResource deletion is in progress",
);

/** A key is a definition's name, or else the id of a kind whose definition has gone. */
export const definitionController: Controller = {
  name: NAME,
  watches: {
    [DEFINITION](world, { before, after }) {
      const key = after ? after.metadata.name : definedKinds(before!)[0]?.id;
      if (key) enqueue(world, NAME, key);
      // Its names are free for another.
      if (!after) {
        siblingsOf(world, before as Definition).forEach((each) => enqueue(world, NAME, each.metadata.name));
      }
    },
    "*"(world, { kind, after }) {
      if (after || !kind.includes(".")) return;
      for (const each of definitionsOf(world, kind).filter(isTerminating)) {
        enqueue(world, NAME, each.metadata.name);
      }
    },
  },
  reconcile(world, key) {
    const definition = world.store.get(DEFINITION, "", key) as Definition | undefined;
    if (!definition) {
      withdrawn.set(world, key, true);
      world.store.list(key).forEach((object) => remove(world, object));
    } else if (isTerminating(definition)) cleanUp(world, definition);
    else acceptNames(world, definition);
  },
};

function siblingsOf(world: World, { metadata, spec }: Definition): Definition[] {
  return (world.store.list(DEFINITION) as Definition[])
    .filter((other) => other.spec.group === spec.group && other.metadata.name !== metadata.name);
}

function report(world: World, definition: Definition, news: Condition[], acceptedNames?: DefinedNames): void {
  const { status } = definition;
  const conditions = news.reduce((all, each) => withCondition(all, each, world.now), status?.conditions);
  updateStatus(world, definition, { ...status, ...acceptedNames && { acceptedNames }, conditions });
}

/** Within a group, a name goes to the definition that asks first. The last conflict is the one reported. */
function acceptNames(world: World, definition: Definition): void {
  const taken = siblingsOf(world, definition).flatMap(({ status }) => status?.acceptedNames ?? []);
  const resources = taken.flatMap((
    { plural, singular, shortNames = [] },
  ) => [plural, singular, ...shortNames]);
  const kinds = taken.flatMap(({ kind, listKind }) => [kind, listKind]);
  const { names } = definition.spec;
  const accepted = {
    kind: "",
    plural: "",
    ...definition.status?.acceptedNames,
    categories: names.categories,
  };
  let verdict = ACCEPTED;
  for (const key of ["plural", "singular", "shortNames", "kind", "listKind"] as const) {
    const used = [names[key] ?? []].flat().find((name) =>
      (/kind/i.test(key) ? kinds : resources).includes(name)
    );
    const reason = `${key[0].toUpperCase()}${key.slice(1)}Conflict`;
    if (used) verdict = condition("NamesAccepted", false, reason, `"${used}" is already in use`);
    else Object.assign(accepted, { [key]: names[key] });
  }
  const wasEstablished = definition.status?.conditions?.some(({ reason }) => reason === ESTABLISHED.reason);
  const standing = verdict === ACCEPTED || wasEstablished ? ESTABLISHED : NOT_ESTABLISHED;
  report(world, definition, [verdict, standing], clone(accepted));
}

function cleanUp(world: World, definition: Definition): void {
  const objects = () => definedKinds(definition).slice(0, 1).flatMap(({ id }) => world.store.list(id));
  for (const object of objects()) remove(world, object);
  if (objects().length > 0) return report(world, definition, [TERMINATING]);
  const finalizers = definition.metadata.finalizers?.filter((name) => name !== CLEANUP_FINALIZER);
  if (finalizers?.length !== definition.metadata.finalizers?.length) {
    revise(world, definition, { metadata: { finalizers } });
  }
}
