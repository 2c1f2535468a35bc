/** The real kubectl against the `podlab serve` program, for what a control plane with no kubelet cannot record. */
import { assertEquals, assertMatch, assertStringIncludes } from "../../lib/dev_deps.ts";
import { outputOf } from "../process.ts";
import { QUICK, withServed } from "./served.ts";

const WEB = `apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: main, image: "nginx:1.27", resources: {limits: {memory: 100Mi}}}]
`;
const SETTING = { args: ["--nodes", "1x2cpu/4Gi", "--speed", "0", "web.yaml"], files: { "web.yaml": WEB } };

Deno.test("kubectl: top shows a load, and describe shows the kill that follows a larger one", () =>
  withServed(SETTING, async ({ run, podlab }) => {
    const kubectl = (line: string): Promise<string> => outputOf(run("kubectl", line.split(" ")));
    await outputOf(podlab(["load", "pod/web", "--cpu", "500m", "--memory", "64Mi"]));
    await outputOf(podlab(["sleep", "60"]));
    assertMatch(await kubectl("top pods --containers"), /^web +main +500m +64Mi/m);
    assertMatch(await kubectl("top nodes"), /^node-1 +500m +25% +64Mi +1%/m);
    await outputOf(podlab(["load", "pod/web", "--memory", "200Mi"]));
    const described = await kubectl("describe pod web");
    assertMatch(described, /Reason: +OOMKilled\n +Exit Code: +137/);
    assertMatch(described, /Normal +Started .* kubelet +Started container main/);
  }));

Deno.test(
  "kubectl: what needs a running container says that there is none",
  { ignore: QUICK },
  () =>
    withServed(SETTING, async ({ run }) => {
      const answers: [string, number, string][] = [
        ["exec web -- ls", 1, "Podlab cannot exec in a container"],
        ["cp web:/a a", 1, "Podlab cannot exec in a container"],
        ["attach web", 1, "Podlab cannot attach to a container"],
        ["port-forward web :80", 1, "Podlab cannot forward a port"],
        ["logs web", 0, "main may print more than this, since Podlab runs no image"],
      ];
      for (const [line, wanted, message] of answers) {
        const { code, stdout, stderr } = await run("kubectl", line.split(" "));
        assertStringIncludes(stderr, message);
        assertEquals([code, stdout], [wanted, ""], line);
      }
    }),
);

Deno.test(
  "kubectl: explain gives a field's type, and its own fields",
  { ignore: QUICK },
  () =>
    withServed({}, async ({ run }) => {
      const text = await outputOf(run("kubectl", ["explain", "deployment.spec"]));
      assertStringIncludes(text, "FIELD: spec <DeploymentSpec>");
      assertMatch(text, /^ +selector\t<LabelSelector> -required-$/m);
    }),
);
