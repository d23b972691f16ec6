import { type CreatureStatus, getCreatureStatus } from "../../rules/display/status.ts";
import { getSettings } from "../../state/settings.ts";
import { isPartyHandle } from "../creatures/audience.ts";
import { getHandlesById } from "../creatures/handles.ts";
import { readCreature } from "../creatures/read-creature.ts";
import { enqueueJob } from "./queue.ts";

function readStatus(id: unknown): CreatureStatus | undefined {
  const [handle, ...otherHandles] = typeof id === "string" ? getHandlesById(id) : [];
  if (!handle) return undefined;
  // Each unlinked token of a non-party character is a separate creature, so `id` is ambiguous.
  if (otherHandles.length && !isPartyHandle(handle)) return undefined;
  const loaded = readCreature(handle, handle.hitPoints.read(), { readsMonsterGear: true });
  return loaded && getCreatureStatus(loaded.creature, getSettings());
}

/** For other scripts. Resolves after the queued jobs, has no side effects, and never rejects. */
export function queryStatus(id: unknown): Promise<CreatureStatus | undefined> {
  return new Promise((resolve) => {
    enqueueJob(() => {
      try {
        resolve(readStatus(id));
      } finally {
        // Takes effect only if `readStatus` threw.
        resolve(undefined);
      }
    });
  });
}
