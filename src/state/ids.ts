import { storedState } from "./stored.ts";

export const IDS_PER_SESSION = 2500;

export const allocateId = (): number => ++storedState.latestId;
export const getLatestId = (): number => storedState.latestId;

/** Ensures that the next allocated id exceeds `id`, which comes from a backup or a history. */
export function advanceIdCounterTo(id: number): void {
  storedState.latestId = Math.max(storedState.latestId, id);
}
