/** Whatever the API is sent, it answers or refuses with a Status that blames the request. No socket is opened. */
import { assert, assertEquals, type fc } from "../../lib/dev_deps.ts";
import { handler } from "../../serve.ts";
import { RUNNING_SHOP } from "../fuzz/objects.ts";
import { PATCHES, PROTOBUF_WRITES, REQUESTS, type Sent } from "../fuzz/requests.ts";
import { law } from "../law.ts";

function answersOrRefuses(what: string, when: string, given: fc.Arbitrary<Sent>): void {
  law({
    says: `${what} is served or refused, and never crashes the server`,
    when: `${when}. A few mistakes get a 500 with no reason, as they do from Kubernetes`,
    lesson: "23-check-your-manifests",
    given,
    runs: 20,
    reaches: { served: 0.05, refused: 0.05 },
    async holds({ path, ...request }, seen) {
      const cluster = RUNNING_SHOP.fork();
      const response = await handler(cluster)(`http://localhost${path}`, request);
      seen(response.ok ? "served" : "refused");
      if (response.ok) {
        await response.body?.cancel();
        // What was let in must not crash the controllers either.
        if (request.method !== "GET") cluster.run("sleep 1");
      } else if (response.headers.get("Content-Type") === "application/json") {
        const { kind, code, reason, message } = await response.json();
        assertEquals([kind, code], ["Status", response.status]);
        assert(message && reason !== "InternalError", message);
      } else assertEquals(response.status, 404);
    },
  });
}

answersOrRefuses(
  "A patch",
  "It is a JSON, merge, strategic or apply patch, with wrong values and directives",
  PATCHES,
);
answersOrRefuses(
  "A protobuf body",
  "It is an object with wrong values, or with wrong bytes",
  PROTOBUF_WRITES,
);
answersOrRefuses("An HTTP request", "Its method, path, query, Accept header or body may be wrong", REQUESTS);
