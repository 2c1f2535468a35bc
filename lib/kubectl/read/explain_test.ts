import { assertEquals, assertStringIncludes, assertThrows } from "../../dev_deps.ts";
import { type Call, UsageError } from "../framework/command.ts";
import { parseFlags } from "../framework/flags.ts";
import { explainCommand } from "./explain.ts";

function explain(line: string): string {
  let output = "";
  const write = (text: string): void => void (output += text);
  const io = { out: write, err: write };
  explainCommand.run({ ...parseFlags(line.split(" "), explainCommand.flags), io } as Call);
  return output;
}

Deno.test("explain names the kind and the field, and lists what is in it", () => {
  const output = explain("deployments.apps.spec.strategy --recursive");
  assertStringIncludes(
    output,
    "GROUP:      apps\nKIND:       Deployment\nVERSION:    v1\n\nFIELD: strategy <",
  );
  assertEquals(output.split("FIELDS:\n")[1].trimEnd().split("\n"), [
    "  rollingUpdate\t<RollingUpdateDeployment>",
    "    maxSurge\t<IntOrString>",
    "    maxUnavailable\t<IntOrString>",
    "  type\t<string>",
    "  enum: Recreate, RollingUpdate",
  ]);
});

Deno.test("explain shows the version that is asked for", () => {
  assertStringIncludes(
    explain("hpa.spec --api-version=autoscaling/v1"),
    "targetCPUUtilizationPercentage\t<integer>",
  );
});

Deno.test("explain gives the defaults of each direction of an HPA's behavior", () => {
  const [up, down] = ["Up", "Down"].map((direction) => explain(`hpa.spec.behavior.scale${direction}`));
  assertStringIncludes(up, "stabilizationWindowSeconds: 0\n      selectPolicy: Max\n");
  assertStringIncludes(up, '- {"type":"Pods","value":4,"periodSeconds":15}');
  assertStringIncludes(down, "stabilizationWindowSeconds: unset, which means 300 seconds");
  assertStringIncludes(down, 'policies:\n      - {"type":"Percent","value":100,"periodSeconds":15}\n\n');
  assertStringIncludes(down, "  selectPolicy\t<string>\n    Max follows");
});

Deno.test("explain ends on a type that contains itself", () => {
  assertStringIncludes(explain("crd --recursive"), "openAPIV3Schema\t<JSONSchemaProps>");
});

Deno.test("explain refuses what does not exist", () => {
  assertThrows(() => explain("pod.spec.container.resources"), UsageError, 'field "resources" does not exist');
  assertEquals(explain("foo"), `the server doesn't have a resource type "foo"\n`);
});
