/** Manifests of every modelled kind, about half of them with a slip. */
import { fc } from "../../../../lib/dev_deps.ts";
import type { ManifestCase } from "./cases.ts";
import { type Choice, pick } from "./choices.ts";
import { choicesFor, type DrawnKind, KIND_NAMES, METADATA } from "./kind_choices.ts";

type Edit = [path: string, value: unknown];

const [SOUND, SLIP] = [1, 2] as const;

function editFrom(choices: Choice[], column: typeof SOUND | typeof SLIP): fc.Arbitrary<Edit> {
  const usable = choices.filter((choice) => !Array.isArray(choice[column]) || choice[column].length > 0);
  return fc.oneof(...usable.map((choice) => fc.tuple(fc.constant(choice[0]), pick(choice[column]))));
}

const sometimes = <T>(arbitrary: fc.Arbitrary<T>, percent: number): fc.Arbitrary<T | undefined> =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 100 - percent }, { arbitrary, weight: percent });

function casesOf(kind: DrawnKind): fc.Arbitrary<ManifestCase> {
  const [sound, slip] = [SOUND, SLIP].map((column) =>
    fc.oneof(
      ...choicesFor(kind).map((choices) => ({ arbitrary: editFrom(choices, column), weight: 5 })),
      { arbitrary: editFrom(METADATA, column), weight: 1 },
    )
  );
  const changes = fc.array(fc.oneof(sound, sound, slip).filter(([path]) => path !== "metadata.name"), {
    minLength: 1,
    maxLength: 2,
  });
  return fc.record({
    labelled: fc.boolean(),
    edits: fc.array(sound, { maxLength: kind === "Pod" ? 7 : 4 }),
    slips: sometimes(fc.array(slip, { minLength: 1, maxLength: 2 }), 40),
    // Only a controller can finish deleting a namespace, so none is stored.
    update: sometimes(changes, kind === "Namespace" ? 0 : 20),
    lenient: sometimes(fc.constant(true), 10),
  }).map(({ labelled, edits, slips = [], update, lenient }) => ({
    on: kind,
    set: {
      ...labelled && { "metadata.labels": { app: "a", tier: "web" } },
      ...Object.fromEntries([...edits, ...slips]),
    },
    ...update && { update: Object.fromEntries(update) },
    ...lenient && { lenient },
  }));
}

export const manifestCases: fc.Arbitrary<ManifestCase> = fc.noBias(fc.oneof(
  ...KIND_NAMES.map((kind) => ({ arbitrary: casesOf(kind), weight: kind === "Pod" ? 16 : 1 })),
));
