// A due roll stays due while play goes on, until it is made or an action overtakes it.
import type { ActionContext } from "./action-context.ts";
import type { Action } from "./action.ts";
import { type BoxCounts, type Creature, isRollDue } from "./creature.ts";
import { getRollType } from "./death-rule-registry.ts";

/** These actions make the due roll, or discard the creature's state along with it. */
const NON_OVERTAKING_ACTION_TYPES: Action["type"][] = [
  "roll",
  "boxes",
  "play-out",
  "reset",
  "sync-after-outage",
];

/** Whether `action` starts a turn whose death save replaces one that `before` still has due. */
export function replacesDueSave(before: Creature, action: Action): boolean {
  if (action.type !== "start-turn" || action.hasSaved) return false;
  return (
    isRollDue(before) &&
    getRollType(before) === "death-save" &&
    action.turnId > (before.latestTurn?.id ?? 0)
  );
}

/** Whether `action` took the creature from `before` to `after` with its due roll never made. */
export function isRollOvertaken(before: Creature, action: Action, after: Creature): boolean {
  if (!isRollDue(before) || NON_OVERTAKING_ACTION_TYPES.includes(action.type)) return false;

  return !isRollDue(after) || replacesDueSave(before, action);
}

/**
 * While a check is due, new ticks in the pool of Death Saves stand for that one check. The 2024
 * sheet's boxes are a count, so one click on the third box ticks three.
 */
export function limitTickToOneRoll(
  { creature, rule, settings }: ActionContext,
  boxes: BoxCounts,
): BoxCounts {
  const { saves } = rule;
  if (!saves?.boxesArePool || !isRollDue(creature)) return boxes;
  const countTicks = ({ successes, failures }: BoxCounts): number => successes + failures;
  if (countTicks(boxes) <= countTicks(saves.getBoxes(creature, settings))) return boxes;
  return saves.getBoxes({ ...creature, savesLost: creature.savesLost + 1 }, settings);
}
