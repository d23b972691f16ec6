// Where in a history a roll belongs: at the moment that it fell due.
import type { Action } from "../action.ts";
import { isRollDue, isRollDueAtOnce, unpackCreature } from "../creature.ts";
import { getRollType } from "../death-rule-registry.ts";
import type { D20Roll } from "../dice/dice.ts";
import { replacesDueSave } from "../due-rolls.ts";
import type { HistoryEntry, PendingEntry } from "./history.ts";

export const wasRollDueBefore = ({ before }: HistoryEntry): boolean =>
  isRollDue(unpackCreature(before));

/** Whether `action` assigns HP or a count, which would erase the result of an earlier roll. */
const assignsValues = (action: Action): boolean =>
  action.type === "sync-values"
    ? action.hp !== undefined
    : ["set", "sync-shared", "sync-after-outage"].includes(action.type);

/** Whether a roll that is due after `entry` may be inserted before it. */
export const continuesDueRoll = (entry: HistoryEntry): boolean =>
  !!entry.isSkipped ||
  (wasRollDueBefore(entry) &&
    !assignsValues(entry.action) &&
    !replacesDueSave(unpackCreature(entry.before), entry.action));

/** The entries directly before `entries[index]` that came while one roll was due. */
export function getPrecedingEntriesWhileDue(
  entries: HistoryEntry[],
  index: number,
): HistoryEntry[] {
  let firstIndex = index;
  while (firstIndex > 0 && continuesDueRoll(entries[firstIndex - 1]!)) firstIndex--;
  return entries.slice(firstIndex, index);
}

/**
 * The first of `candidates` that has a free id below its own in `entries`. Ids are consecutive only
 * within one command, where nobody could have rolled.
 */
export const findInsertionPoint = (
  candidates: HistoryEntry[],
  entries: { id: number }[],
): HistoryEntry | undefined =>
  candidates.find((candidate) => !entries.some(({ id }) => id === candidate.id - 1));

/** The entry's own roll, or else the one that it stores for a roll that was due before its action. */
const getFirstRoll = ({ action, rolls }: PendingEntry): D20Roll | undefined =>
  action.type === "roll" ? action.roll : rolls?.[0];

/**
 * An amendment that makes an earlier hit the knock-down makes its roll late. If `replayedEntries`
 * have such a roll, returns `pendingEntries` with that roll moved to where it fell due.
 */
export function moveLateRoll(
  replayedEntries: HistoryEntry[],
  pendingEntries: PendingEntry[],
): PendingEntry[] | undefined {
  for (const [index, { id, action, before, rolls, isSkipped }] of replayedEntries.entries()) {
    const hasRoll = action.type === "roll" || !!rolls?.length;
    if (!hasRoll || isSkipped || !isRollDueAtOnce(unpackCreature(before))) continue;
    // The first entry is the amended one, which stays first.
    const candidates = getPrecedingEntriesWhileDue(replayedEntries, index).filter(
      (entry) =>
        entry !== replayedEntries[0] && !entry.isSkipped && entry.action.type !== "end-turn",
    );
    const next = findInsertionPoint(candidates, pendingEntries);
    const rollEntry = pendingEntries.find((entry) => entry.id === id);
    const roll = rollEntry && getFirstRoll(rollEntry);
    if (!next || !roll) continue;
    const movedEntry: PendingEntry = {
      id: next.id - 1,
      epochId: next.epochId,
      before: next.before,
      action: { type: "roll", rollType: getRollType(unpackCreature(before)), roll },
      dice: action.type === "roll" ? rollEntry.dice : [],
    };
    const remainder =
      action.type === "roll" ? [] : [{ ...rollEntry, rolls: rollEntry.rolls!.slice(1) }];
    return [
      ...pendingEntries.filter((entry) => entry !== rollEntry),
      movedEntry,
      ...remainder,
    ].sort((left, right) => left.id - right.id);
  }
  return undefined;
}
