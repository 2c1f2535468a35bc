import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { complete } from "../complete.ts";
import { runScript } from "../session.ts";
import { testShell } from "../testing.ts";

const shell = testShell({ nodes: "none", files: { "b.yaml": "", ".hidden": "", "app/a.yaml": "" } });

Deno.test("ls lists files and folders, and $? tells of a missing one", () => {
  shell.check(`
    $ ls
    app
    b.yaml
    $ ls -laF
    .hidden
    app/
    b.yaml
    $ ls app *.yaml
    b.yaml

    app:
    a.yaml
    $ ls nope; echo $?
    ls: cannot access 'nope': No such file or directory
    2
    $ kubectl get pod nope 2>/dev/null
    [1]
    $ echo $?
    1`);
});

Deno.test("help names the commands, and shows one's usage", () => {
  assertStringIncludes(shell.run("help").out, "break cat clear continue");
  assertStringIncludes(shell.run("help sleep").out, "sleep NUMBER");
  assertEquals(shell.run("help vim").code, 2);
});

Deno.test("clear empties a screen, and prints nothing where there is none", () => {
  let screen = "";
  const out = (text: string): void => void (screen += text);
  runScript(shell.session, "echo a; clear; echo b", { out, err: out, clear: () => screen = "" });
  assertEquals([screen, shell.run("clear").text], ["b\n", ""]);
});

Deno.test("Tab completes them and their arguments", () => {
  assertEquals(
    ["hel", "cl", "help sl", "ls a"].map((line) => complete(shell.session, line)),
    [["help"], ["clear"], ["sleep"], ["app/"]],
  );
});
