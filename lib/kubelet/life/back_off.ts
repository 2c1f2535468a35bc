/** How long a container that keeps crashing waits to be restarted. Times are seconds. */

const FIRST_DELAY = 10;

/** A container that ran for longer than this starts afresh. A real one takes time to start, so `sleep 600` does. */
const FORGIVEN_AFTER = 600;

/** The wait after a crash: none, then 10 s, doubling up to `longest`. `last` is the wait after the one before. */
export function nextBackOff(last: number | undefined, ranFor: number, longest: number): number {
  if (last === undefined || ranFor >= FORGIVEN_AFTER) return 0;
  return Math.min(longest, Math.max(FIRST_DELAY, 2 * last));
}
