/** Quantities are exact, and a pod asks for the most that it needs at any one time. */
import { formatQuantity, parseQuantity, toMillis } from "../../lib/api/quantity.ts";
import { requestedAmounts } from "../../lib/api/resources.ts";
import type { Container } from "../../lib/api/types.ts";
import { sum } from "../../lib/base/numbers.ts";
import { assertEquals, fc } from "../../lib/dev_deps.ts";
import { law } from "../law.ts";

const lesson = "02-requests-and-units";
const UNITS = { "": 1, k: 1e3, M: 1e6, G: 1e9, e3: 1e3, Ki: 1024, Mi: 1024 ** 2, Gi: 1024 ** 3 };

law({
  says: "A quantity is its number times its suffix, and printing it loses nothing.",
  when: "It is below 2^63.",
  lesson,
  given: fc.tuple(fc.nat(5000), fc.constantFrom(...Object.entries(UNITS))),
  holds([amount, [suffix, unit]]) {
    const quantity = parseQuantity(`${amount}.5${suffix}`);
    assertEquals(quantity.nanos, BigInt(10 * amount + 5) * BigInt(unit) * 10n ** 8n);
    assertEquals(parseQuantity(formatQuantity(quantity)).nanos, quantity.nanos);
  },
});

law({
  says: "A fraction of a millicore counts as a whole one.",
  when: "The quantity is not negative.",
  lesson,
  given: fc.nat(1e6),
  holds: (micros) => assertEquals(toMillis(parseQuantity(`${micros}u`)), Math.ceil(micros / 1000)),
});

const millis = fc.nat(900);
const asking = (cpu: number): Container => ({
  name: "c",
  image: "app",
  resources: { requests: { cpu: `${cpu}m` } },
});

law({
  says: "A pod requests its overhead plus the most that its containers need at any one time.",
  when: "It sets no pod-level resources.",
  lesson,
  given: fc.record({
    main: fc.array(millis, { minLength: 1, maxLength: 2 }),
    init: fc.array(fc.record({ cpu: millis, sidecar: fc.boolean() }), { maxLength: 3 }),
    overhead: millis,
  }),
  reaches: { "start-up needs the most": 0.05 },
  holds({ main, init, overhead }, seen) {
    const sidecarsBefore = (end: number): number => sum(init.slice(0, end), (c) => c.sidecar ? c.cpu : 0);
    const running = sum(main, (cpu) => cpu) + sidecarsBefore(init.length);
    const peak = Math.max(running, ...init.map(({ cpu }, i) => cpu + sidecarsBefore(i)));
    seen("start-up needs the most", peak > running);
    const amounts = requestedAmounts({
      containers: main.map(asking),
      initContainers: init.map(({ cpu, sidecar }) => ({
        ...asking(cpu),
        ...sidecar && { restartPolicy: "Always" },
      })),
      overhead: { cpu: `${overhead}m` },
    });
    assertEquals(amounts.get("cpu"), peak + overhead);
  },
});
