import { InputError } from "../../base/errors.ts";
import { assertEquals, assertThrows } from "../../dev_deps.ts";
import { readStress } from "./stress.ts";

const MI = 2 ** 20;
const MACHINE = { cpu: 4000, memory: 1000 * MI, ephemeralStorage: 10_000 * MI };

Deno.test("stress arguments give cores, memory and disk", () => {
  for (
    const [command, cpu, memory, disk] of [
      ["stress --cpu 2", 2000, 0, 0],
      ["stress -c2 -m 1", 3000, 256, 0],
      ["stress --vm 2 --vm-bytes=150M --vm-hang 1", 0, 300, 0],
      ["stress --vm-bytes 1G", 0, 0, 0],
      ["stress --hdd 2 --hdd-bytes 1g", 0, 0, 2048],
      ["stress -cpus 2 -mem-total 150Mi", 2000, 150, 0],
      ["stress-ng --vm 2 --vm-bytes 50%", 2000, 500, 0],
      ["stress-ng --cpu 0 --cpu-load 25", 1000, 0, 0],
    ] as const
  ) {
    const expected = { cpu, memory: memory * MI, ephemeralStorage: disk * MI };
    const [name, ...args] = command.split(" ");
    const { pids: _, ...demand } = readStress(name, args, MACHINE).demand;
    assertEquals(demand, expected, command);
  }
  assertEquals(readStress("stress", ["-c2", "-m3"], MACHINE).demand.pids, 5);
  assertThrows(
    () => readStress("stress", ["--cpu", "many"], MACHINE),
    InputError,
    '"many" as the value of --cpu',
  );
});
