/** Declares a CustomResourceDefinition established, and deletes the objects of one that is deleted. */
import { withCondition } from "../api/metadata.ts";
import type { Condition } from "../api/types.ts";
import { remove, updateStatus } from "../apiserver/calls.ts";
import { definedKinds, DEFINITION, withdrawn } from "../apiserver/discovery.ts";
import { asFields } from "../base/records.ts";
import { type Controller, enqueue } from "../world/world.ts";

const NAME = "custom resource definitions";

const CONDITIONS = [
  { type: "NamesAccepted", status: "True", reason: "NoConflicts", message: "no conflicts found" },
  {
    type: "Established",
    status: "True",
    reason: "InitialNamesAccepted",
    message: "the initial names have been accepted",
  },
];

/** A key is a definition's name, or else the id of a kind whose definition has gone. */
export const definitionController: Controller = {
  name: NAME,
  watches: {
    [DEFINITION](world, { before, after }) {
      const key = after ? after.metadata.name : definedKinds(before!)[0]?.id;
      if (key) enqueue(world, NAME, key);
    },
  },
  reconcile(world, key) {
    const definition = world.store.get(DEFINITION, "", key);
    if (!definition) {
      withdrawn.set(world, key, true);
      return world.store.list(key).forEach((object) => remove(world, object));
    }
    const before = asFields(definition.status).conditions as Condition[] | undefined;
    updateStatus(world, definition, {
      acceptedNames: asFields(definition.spec).names,
      conditions: CONDITIONS.reduce((all, each) => withCondition(all, each, world.now), before),
      storedVersions: definedKinds(definition).slice(0, 1).map(({ version }) => version),
    });
  },
};
