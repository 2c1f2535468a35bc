/** A case as commands to paste. */
import { boundPodsOf, type Case, fixturesOf, nodesOf, ownerOf, probeOf } from "./cases.ts";
import { HOME, type Manifest } from "./fixtures.ts";

function creation(objects: Manifest[]): string {
  return `kubectl create -f - <<EOF\n${objects.map((object) => JSON.stringify(object)).join("\n")}\nEOF`;
}

export function scriptOf(item: Case): string {
  const owner = ownerOf(item);
  const lookUp = owner && `${owner.kind.toLowerCase()}/${owner.metadata.name} -n ${HOME}`;
  return [
    creation(fixturesOf(item)),
    creation([...nodesOf(item), ...boundPodsOf(item)]),
    ...lookUp ? [`OWNER=$(kubectl get ${lookUp} -o jsonpath='{.metadata.uid}')`] : [],
    "sleep 1",
    creation([probeOf(item, "$OWNER")]),
    "sleep 1",
    `kubectl get pod probe -n ${item.probe.namespace} -o jsonpath='{.spec.nodeName}{.status.conditions[*].message}'`,
  ].join("\n");
}
