import { toHp } from "../../util/number.ts";
import type { ExternalEdit } from "../sheet.ts";

export interface HitDice {
  remaining: number;
  max: number;
}

/**
 * Parses the `hit_dice` attribute. A blank `rawCurrent` means that none are spent. Dropping a class
 * on the sheet writes `rawMax` as "3d10".
 */
export function parseHitDice(rawCurrent: unknown, rawMax: unknown): HitDice {
  const max = parseInt(String(rawMax).slice(0, 3), 10) || 0;
  return { remaining: Math.min(toHp(rawCurrent) ?? max, max || Infinity), max };
}

/** Returns `undefined` if the Hit Dice are unchanged. */
export function createHitDiceEdit(previous: HitDice, current: HitDice): ExternalEdit | undefined {
  const remainingDelta = current.remaining - previous.remaining;
  // A maximum that is set for the first time is not a level gain: only the dice that come with it
  // count as levels.
  const initialMaxDelta = current.max ? Math.max(0, remainingDelta) : 0;
  const maxDelta = previous.max ? current.max - previous.max : initialMaxDelta;
  if (!remainingDelta && !maxDelta) return undefined;
  return { type: "hit-dice", remainingDelta, maxDelta };
}
