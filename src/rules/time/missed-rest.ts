// A sheet's long rest may change nothing but HP, which cannot be distinguished from healing.
import { getLast } from "../../util/array.ts";
import { type Creature, hasCondition, unpackCreature } from "../creature.ts";
import { getDeathRule } from "../death-rule-registry.ts";
import type { HistoryWindow } from "../history/history-window.ts";
import type { HistoryEntry } from "../history/history.ts";
import type { Settings } from "../settings.ts";

const isAtFullHp = ({ hp, maxHp }: Creature): boolean => maxHp > 0 && hp >= maxHp;

export const isAtFullHpWithCarriedFailures = (creature: Creature, settings: Settings): boolean =>
  hasCondition(creature, "up") &&
  isAtFullHp(creature) &&
  !!getDeathRule(creature).getCounts(creature, settings).carried;

/**
 * Whether an entry with an id above `sinceId` healed the hero to full HP outside combat, for the
 * first time since the last knock-down, combat or rest.
 */
export function hasFirstReachedFullHp(historyWindow: HistoryWindow, sinceId: number): boolean {
  const isFullHealing = (entry: HistoryEntry): boolean =>
    entry.action.type === "heal" &&
    !!entry.isCombatInactive &&
    !isAtFullHp(unpackCreature(entry.before)) &&
    isAtFullHp(historyWindow.getCreatureAfter(entry));
  const healing = historyWindow.entries.find((entry) => entry.id > sinceId && isFullHealing(entry));
  if (!healing) return false;
  const knockDownId = getLast(historyWindow.knockDownHits)?.id ?? 0;
  return !historyWindow
    .getEntriesSinceCombatEnd(healing)
    .some((entry) => entry.id > knockDownId && isFullHealing(entry));
}
