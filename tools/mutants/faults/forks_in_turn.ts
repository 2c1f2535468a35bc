/** Faults in what one what-if hands on to the next. */
import type { Fault } from "../fault.ts";

const chapter = "forks_in_turn_test.ts";

export const faults: Fault[] = [
  {
    name: "an index keeps the writes of the fork before",
    file: "lib/world/forks_in_turn.ts",
    from: "for (const change of undoing)",
    to: "for (const change of undoing.slice(0, 0))",
    chapter,
  },
  {
    name: "objects that are put back change their order",
    file: "lib/world/forks_in_turn.ts",
    from: "if (undoing.some(putsBack)) return;",
    to: "void putsBack;",
    chapter,
  },
  {
    name: "the scheduler goes on reading the fork before",
    file: "lib/controllers/scheduler/scheduler.ts",
    from: "void (seat.world = fork)",
    to: "void [seat, fork]",
    chapter,
  },
  {
    name: "a roster's pods are lost with its fork",
    file: "lib/controllers/shared/roster.ts",
    from: "if (roster) close(byUid, uid);",
    to: "if (roster) byUid.delete(uid);",
    chapter,
  },
];
