export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Polls until `attempt` gives something truthy. `what` completes "Gave up waiting for". */
export async function waitFor<T>(
  what: string,
  attempt: () => Promise<T | false | undefined>,
  { timeoutMs = 120_000, everyMs = 50 } = {},
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  while (performance.now() < deadline) {
    const result = await attempt();
    if (result) return result;
    await sleep(everyMs);
  }
  throw new Error(`Gave up waiting for ${what} after ${timeoutMs / 1000} s`);
}
