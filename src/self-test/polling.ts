import { sleep } from "../roll20/sandbox.ts";

/** The longest wait for Roll20 or HardKnocks. A cold 2024 sheet has been seen to take 7 seconds. */
export const TIMEOUT_MS = 10_000;

/** Returns whether `predicate` became true within `timeoutMs`. */
export async function waitUntil(
  predicate: () => boolean | Promise<boolean>,
  { timeoutMs = TIMEOUT_MS, intervalMs = 100 } = {},
): Promise<boolean> {
  const deadline = Date.now() + timeoutMs;
  while (!(await predicate())) {
    if (Date.now() >= deadline) return false;
    await sleep(intervalMs);
  }
  return true;
}
