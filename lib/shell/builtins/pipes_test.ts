import { testShell } from "../testing.ts";

Deno.test("grep -o and sed pick a value out of a message", () => {
  testShell({ nodes: "none" }).check(String.raw`
    $ echo 'requested: 600, used: 700' | grep -aoP 'ed: \K\d+'
    600
    700
    $ echo 'a1234' | grep -oP 'a\d+\K\d'
    4
    $ echo 'pod/a pod/b' | sed -u 's/[^/ ]*[/]//g'
    a b`);
});
