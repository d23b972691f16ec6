import { type BoxCounts, type Creature, EMPTY_BOXES, isHero } from "../../rules/creature.ts";
import { getDeathRule } from "../../rules/death-rule-registry.ts";
import { hasCreatureRecord } from "../../state/creatures.ts";
import { allocateId } from "../../state/ids.ts";
import {
  getSheetWriteRecord,
  getTokenDisplay,
  getWrittenObjectIds,
} from "../../state/write-records.ts";
import { isJsonEqual } from "../../util/json.ts";
import { type CreatureHandle, getHandlesById, isPrimaryHandle } from "../creatures/handles.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import type { Job } from "../jobs/job.ts";
import { getDisplayedHp } from "./external-edits.ts";

/** Returns the sheet's ticked boxes if they differ from those recorded before the outage. */
function findEditedBoxes(handle: CreatureHandle, creature: Creature): BoxCounts | undefined {
  const { character, sheet } = handle;
  if (!character || !getDeathRule(creature).saves || !isPrimaryHandle(handle)) return undefined;
  const ticked = sheet.boxes?.tickedCounts;
  const { boxes, preexistingBoxes } = getSheetWriteRecord(character.id);
  const expectedBoxes = isJsonEqual(preexistingBoxes, EMPTY_BOXES) ? boxes : preexistingBoxes;
  return isJsonEqual(ticked, expectedBoxes) ? undefined : ticked;
}

function syncCreatureAfterOutage(
  loaded: LoadedCreature,
  undoGroupId: number,
  { isFromBackup }: { isFromBackup: boolean },
): void {
  const { handle, creature } = loaded;
  const hpValues = handle.hitPoints.read();
  const { tempHp = creature.tempHp, maxHp = creature.maxHp } = hpValues;
  const hp =
    hpValues.hp === undefined || hpValues.hp === getDisplayedHp(loaded) ? creature.hp : hpValues.hp;
  if (!isHero(creature)) return loaded.applyAction({ type: "sync-values", hp, tempHp });
  if (isFromBackup) {
    // The backup's HP may be many hits old, so an ordinary difference is synced without a card.
    const isOrdinary = (hp > 0 && creature.hp > 0) || !getDeathRule(creature).saves;
    loaded.applyAction({ type: "sync-values", tempHp, ...(isOrdinary && { hp }) });
  }
  const boxes = findEditedBoxes(handle, creature);
  loaded.applyAction(
    { type: "sync-after-outage", hp, maxHp: Math.max(0, maxHp), tempHp, ...(boxes && { boxes }) },
    undoGroupId,
  );
}

/**
 * At start-up, syncs `handles` to the current values of their bars and sheets. `restoredIds` are
 * the creatures whose records came from the backup.
 */
export function resumeAfterOutage(
  job: Job,
  handles: CreatureHandle[],
  restoredIds: string[],
): void {
  const undoGroupId = allocateId();
  for (const handle of handles) {
    handle.hitPoints.resetBaseline();
    handle.sheet.editQueue.drain();
    const isFromBackup = restoredIds.includes(handle.id);
    job.loadCreature(handle, (loaded) =>
      syncCreatureAfterOutage(loaded, undoGroupId, { isFromBackup }),
    );
  }
  // A monster with a dead marker but no record is in no backup, and may have been revived.
  const markedTokenIds = getWrittenObjectIds().filter(
    (id) => getTokenDisplay(id) && !hasCreatureRecord(id),
  );
  job.loadCreatures(markedTokenIds.flatMap(getHandlesById));
}
