// A player ticks a box by hand for a roll that the script also counts.
import { getLast } from "../../util/array.ts";
import type { Action } from "../action.ts";
import { type BoxCounts, EMPTY_BOXES, isRollDue, unpackCreature } from "../creature.ts";
import { getDeathRule, getExpectedBoxes, getRollType } from "../death-rule-registry.ts";
import type { D20Roll } from "../dice/dice.ts";
import { getOwnRoll, type HistoryWindow, isHitEntry } from "../history/history-window.ts";
import { type HistoryEntry, isTurnEntry } from "../history/history.ts";
import { hasEvent } from "../rule-event.ts";
import {
  type Amendment,
  type AmendmentContext,
  planEntryReplacement,
  requireFound,
} from "./amendment.ts";
import { hasRollFailed } from "./rolls.ts";

/** Whether `tick` adds the kind of box that the script ticks for `roll`. */
function matchesRoll(
  { historyWindow, settings }: AmendmentContext,
  { action, before }: HistoryEntry,
  roll: D20Roll,
): boolean {
  const creature = unpackCreature(before);
  const expectedBoxes = getExpectedBoxes(creature, settings);
  if (action.type !== "boxes" || !expectedBoxes || isRollDue(creature)) return false;
  const isTicked = (kind: keyof BoxCounts): boolean => action.boxes[kind] > expectedBoxes[kind];
  const hasFailed = hasRollFailed(historyWindow, roll);
  if (!getDeathRule(creature).saves?.boxesArePool)
    return isTicked(hasFailed ? "failures" : "successes");
  return hasFailed && (isTicked("failures") || isTicked("successes"));
}

/** The rolls and ticks, and the turns that asked for a save, after which a tick is that turn's. */
function getRollsAndTicks({ entries, record }: HistoryWindow): HistoryEntry[] {
  const promptsForSave = ({ action }: HistoryEntry): boolean =>
    action.type === "start-turn" &&
    !action.hasSaved &&
    getRollType(record.creature) === "death-save";
  return entries.filter(
    (entry) => getOwnRoll(entry) || entry.action.type === "boxes" || promptsForSave(entry),
  );
}

/** Whether `tick` came just before the hit that knocked the hero down. */
function precedesKnockDown(historyWindow: HistoryWindow, tick: HistoryEntry): boolean {
  const next = historyWindow.getEntriesAfter(tick).find((entry) => !isTurnEntry(entry));
  return !!next && isHitEntry(next) && historyWindow.isKnockDown(next);
}

/** Returns the tick, if `first` and `second` are a tick and the roll that it duplicates. */
function findDuplicateTick(
  context: AmendmentContext,
  first: HistoryEntry,
  second: HistoryEntry,
): HistoryEntry | undefined {
  const firstRoll = getOwnRoll(first);
  if (firstRoll) return matchesRoll(context, second, firstRoll) ? second : undefined;
  const secondRoll = getOwnRoll(second);
  const isEarlyTick =
    secondRoll &&
    precedesKnockDown(context.historyWindow, first) &&
    matchesRoll(context, first, secondRoll);
  return isEarlyTick ? first : undefined;
}

/** Removes a manual tick that duplicates the script's tick for the same roll. */
export const sameRollAmendment: Amendment = {
  requiredFeature: "saves",
  requiredRole: "controller",
  findEntry(context, id) {
    const entries = getRollsAndTicks(context.historyWindow);
    const ticks = entries
      .slice(1)
      .map((entry, index) => findDuplicateTick(context, entries[index]!, entry));
    const tick =
      id === undefined ? getLast(ticks) : ticks.find((candidate) => candidate?.id === id);
    return requireFound(tick, { reason: "no-duplicate-tick" });
  },
  planReplay({ historyWindow, settings }, tick) {
    const boxes = getExpectedBoxes(unpackCreature(tick.before), settings) ?? EMPTY_BOXES;
    const action: Action = { type: "boxes", boxes, accepted: true };
    return planEntryReplacement(
      historyWindow,
      tick,
      { action },
      { type: "same-roll", visibility: "private" },
    );
  },
  isOfferedWith: (events) => hasEvent(events, "boxes-synced", "rolled"),
};
