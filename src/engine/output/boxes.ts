// The sheet's death save boxes display the creature, and are compared with it once after each job.
import {
  type BoxCounts,
  type Creature,
  EMPTY_BOXES,
  hasCondition,
  isHero,
  isManaged,
} from "../../rules/creature.ts";
import { getActiveDeathRule, getDeathRule } from "../../rules/death-rule-registry.ts";
import { getApparentCreature } from "../../rules/display/secrets.ts";
import type { Settings } from "../../rules/settings.ts";
import { getSettings } from "../../state/settings.ts";
import { getSheetWriteRecord, updateSheetWriteRecord } from "../../state/write-records.ts";
import { isJsonEqual } from "../../util/json.ts";
import type { CreatureHandle } from "../creatures/handles.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";

/** Call when a hero's death rule changes. Under `last-stand`, ticked boxes become lost saves. */
export function importExistingBoxes(loaded: LoadedCreature): void {
  const { handle, creature, storage } = loaded;
  const { saves } = getDeathRule(creature);
  const isFirstLoad = storage.storedRuleName === "unmanaged" && !loaded.history.length;
  if (!saves || !(saves.boxesArePool || isFirstLoad)) return;
  const boxes = handle.sheet.boxes?.tickedCounts;
  if (!boxes || !handle.character) return;
  if (isJsonEqual(boxes, getSheetWriteRecord(handle.character.id).boxes)) return;
  // The ticks stay until the hero's first rule event, since the GM may yet choose `last-stand`.
  if (!saves.boxesArePool) updateSheetWriteRecord(handle.character.id, { preexistingBoxes: boxes });
  else if (!saves.wouldRefund(creature, boxes, getSettings()))
    loaded.applyAction({ type: "boxes", boxes, accepted: false });
}

const countTicks = ({ successes, failures }: BoxCounts): number => successes + failures;

/**
 * Whether the sheet shows a loss that this game has not counted, and that `saved` lacks under
 * `settings`. In a new game, the ticked boxes are the only record of a loss since a backup.
 */
export function hasUncountedLoss(
  { character, sheet }: CreatureHandle,
  saved: Creature,
  settings: Settings,
): boolean {
  const { saves } = getActiveDeathRule(settings);
  if (!saves || !isHero(saved) || !character || !sheet.boxes) return false;
  const savedBoxes = saves.getBoxes(saved, settings);
  const { boxes: writtenBoxes, preexistingBoxes } = getSheetWriteRecord(character.id);
  if (!saves.boxesArePool) return preexistingBoxes.failures > savedBoxes.failures;
  const { tickedCounts } = sheet.boxes;
  return (
    !isJsonEqual(tickedCounts, writtenBoxes) && countTicks(tickedCounts) > countTicks(savedBoxes)
  );
}

/** Records the sheet's ticks as the script's own, so that they are overwritten and not imported. */
export function claimTickedBoxes({ character, sheet }: CreatureHandle): void {
  if (!character || !sheet.boxes) return;
  const boxes = sheet.boxes.tickedCounts;
  updateSheetWriteRecord(character.id, { boxes, preexistingBoxes: EMPTY_BOXES });
}

/** Whether ticks that the script did not write may stay on the sheet. */
function mayKeepExternalTicks(
  { handle, creature, events }: LoadedCreature,
  preexistingBoxes: BoxCounts,
): boolean {
  // A reset hero is unmanaged, so the game's active rule applies.
  const rule = isManaged(creature) ? getDeathRule(creature) : getActiveDeathRule(getSettings());
  if (!rule.saves) return true;
  if (events.length || rule.saves.boxesArePool) return false;
  return (
    !isJsonEqual(preexistingBoxes, EMPTY_BOXES) &&
    isJsonEqual(preexistingBoxes, handle.sheet.boxes?.tickedCounts)
  );
}

export function writeDeathSaveBoxes(loaded: LoadedCreature, characterId: string): void {
  const { handle, creature } = loaded;
  const { saves } = getDeathRule(creature);
  const boxes = saves?.getBoxes(creature, getSettings()) ?? EMPTY_BOXES;
  // Other scripts refuse to heal while the boxes are open, so they close for a stable hero, unless
  // that would disclose an `unrevealed` result.
  const isDown =
    !!saves && creature.hp <= 0 && !hasCondition(getApparentCreature(creature), "up", "stable");
  const sheetRecord = getSheetWriteRecord(characterId);
  const isUnchanged = isJsonEqual(boxes, sheetRecord.boxes) && isDown === sheetRecord.isDown;
  if (isUnchanged && mayKeepExternalTicks(loaded, sheetRecord.preexistingBoxes)) return;
  updateSheetWriteRecord(characterId, { boxes, isDown, preexistingBoxes: EMPTY_BOXES });
  handle.sheet.boxes?.write(boxes, { isDown });
}
