// Roll20 removes `&{tracker}` from a roll before a script receives it. So an initiative macro is
// recognized by its effect: a d20 roll and a hero's row with the same total arrive together.
import { isRowFromSheetRoll } from "../engine/combat/initiative.ts";
import { getRowHandle } from "../engine/combat/rows.ts";
import { MACRO_ROW_TIMEOUT_MS, recentlyChangedRows } from "../engine/combat/tracker-sync.ts";
import { isHeroHandle } from "../engine/creatures/audience.ts";
import { findRollingCharacters, mayRollFor } from "../engine/input/chat-rolls.ts";
import { enqueueJob } from "../engine/jobs/queue.ts";
import { scheduleTimeout } from "../roll20/sandbox.ts";
import { readTurnOrder } from "../roll20/tracker.ts";
import type { PostedRoll } from "../sheets/rolls/chat-roll.ts";
import { parseD20Rolls } from "../sheets/rolls/parse.ts";
import { getSettings } from "../state/settings.ts";
import { handleSheetInitiative } from "./sheet-initiative.ts";

/** Recent rolls with a d20 that no row has matched yet. */
const unmatchedRolls = new Set<PostedRoll>();

/** Handles `roll` as initiative if a d20 in it has just set a hero's row. Returns whether it did. */
function tryMatchRollToRow(roll: PostedRoll): boolean {
  const d20Rolls = parseD20Rolls(roll.message);
  for (const row of (readTurnOrder() ?? []).filter(({ id }) => recentlyChangedRows.get(id))) {
    const d20Roll = d20Rolls.find(({ total }) => isRowFromSheetRoll(row, total));
    const handle = d20Roll && getRowHandle(row.id);
    if (!d20Roll || !handle?.character || !isHeroHandle(handle)) continue;
    if (!mayRollFor(roll.message.playerid, handle.character)) continue;
    const { natural, total, getExtraDice } = d20Roll;
    handleSheetInitiative(
      { ...roll, kind: "initiative", natural, total, getExtraDice, isMacro: true },
      [handle.character],
    );
    return true;
  }
  return false;
}

/** Returns whether `roll` was handled as initiative. If not, a row may still follow and match it. */
export function tryHandleMacroInitiative(roll: PostedRoll): boolean {
  if (getSettings().initiative !== "on" || !parseD20Rolls(roll.message).length) return false;
  // A roll that is titled Initiative and names its character is the sheet's button.
  if (roll.kind === "initiative" && findRollingCharacters(roll).length) return false;
  if (tryMatchRollToRow(roll)) return true;
  unmatchedRolls.add(roll);
  scheduleTimeout(MACRO_ROW_TIMEOUT_MS, () => unmatchedRolls.delete(roll));
  return false;
}

/** Call after the tracker's snapshot is queued, since applying it updates `recentlyChangedRows`. */
export function matchMacroInitiative(): void {
  for (const roll of unmatchedRolls)
    enqueueJob(() => {
      if (unmatchedRolls.has(roll) && tryMatchRollToRow(roll)) unmatchedRolls.delete(roll);
    });
}
