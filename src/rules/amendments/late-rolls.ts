// A late roll is inserted into the history where it fell due, and all that followed is replayed.
import { getLast } from "../../util/array.ts";
import type { Action } from "../action.ts";
import { isRollDue, packCreature, unpackCreature } from "../creature.ts";
import { getRollType, hasBlindSaves } from "../death-rule-registry.ts";
import { hasSecretSaves } from "../display/secrets.ts";
import { isRollOvertaken } from "../due-rolls.ts";
import type { HistoryWindow } from "../history/history-window.ts";
import { getAllEntries, type HistoryEntry } from "../history/history.ts";
import {
  continuesDueRoll,
  findInsertionPoint,
  getPrecedingEntriesWhileDue,
  wasRollDueBefore,
} from "../history/roll-timing.ts";
import { hasEvent, type RuleEvent } from "../rule-event.ts";
import {
  type Amendment,
  type AmendmentContext,
  findEntryOrLatest,
  type ReplayPlan,
  requireFound,
} from "./amendment.ts";
import type { AmendmentProposal } from "./registry.ts";

/** Whether `entry` overtook a roll, which was then never made. */
export function overtookRoll(historyWindow: HistoryWindow, entry: HistoryEntry): boolean {
  if (entry.rolls || !wasRollDueBefore(entry)) return false;
  return isRollOvertaken(
    unpackCreature(entry.before),
    entry.action,
    historyWindow.getCreatureAfter(entry),
  );
}

/**
 * The entries up to `lastEntry` that came while one roll was due. They include skipped entries,
 * which the roll may make applicable again.
 */
function getEntriesWhileDue(
  { entries, record }: HistoryWindow,
  lastEntry: HistoryEntry,
): HistoryEntry[] {
  const allEntries = getAllEntries(record.history).filter(({ id }) => id >= entries[0]!.id);
  return [...getPrecedingEntriesWhileDue(allEntries, allEntries.indexOf(lastEntry)), lastEntry];
}

/** Inserts `action` as early among `entriesWhileDue` as their ids allow. */
function planInsertion(
  { historyWindow, settings }: AmendmentContext,
  entriesWhileDue: HistoryEntry[],
  action: Action,
): ReplayPlan | undefined {
  const { creature, history } = historyWindow.record;
  const allEntries = getAllEntries(history);
  const next = findInsertionPoint(entriesWhileDue, allEntries);
  if (!next) return undefined;
  // The `before` of a skipped entry is that of an earlier replay.
  const before =
    historyWindow.unbounded.entries.find(({ id }) => id >= next.id)?.before ??
    packCreature(creature);
  const inserted = {
    id: next.id - 1,
    epochId:
      getLast(allEntries.filter(({ id, epochId }) => id < next.id && epochId))?.epochId ??
      next.epochId,
    // A tick is relative to the boxes that the sheet shows now.
    before: action.type === "boxes" ? packCreature(creature) : before,
    action,
    dice: [],
  };
  const initialCreature = unpackCreature(before);
  const leadingEvents: RuleEvent[] = [];
  if (action.type === "roll" && hasBlindSaves(creature, settings))
    leadingEvents.push({ type: "rolled-blind", visibility: "player" });
  leadingEvents.push({
    type: "late-roll",
    visibility: hasSecretSaves(creature, settings) ? "private" : undefined,
  });
  return {
    initialCreature,
    pendingEntries: [inserted, next, ...historyWindow.getPendingEntriesAfter(next)],
    leadingEvents,
  };
}

/** Empty if no roll is due, or if nothing that could depend on it has happened since it fell due. */
export function getEntriesSinceRollFellDue({ unbounded }: HistoryWindow): HistoryEntry[] {
  const lastEntry = getLast(getAllEntries(unbounded.record.history));
  if (!lastEntry || !isRollDue(unbounded.record.creature) || !continuesDueRoll(lastEntry))
    return [];
  const entries = getEntriesWhileDue(unbounded, lastEntry);
  return entries.every(({ action }) => action.type === "end-turn") ? [] : entries;
}

/** For `action`, which makes the roll that is due now. Undefined if the roll is not late. */
export function proposeDueRoll(
  context: AmendmentContext,
  action: Action,
): AmendmentProposal | undefined {
  const entries = getEntriesSinceRollFellDue(context.historyWindow);
  const plan = planInsertion(context, entries, action);
  return plan && { ...plan, amendmentId: "late-roll", entry: getLast(entries)! };
}

/** Makes a roll that was overtaken. Its entry is the one that overtook the roll. */
export const lateRollAmendment: Amendment = {
  rollsDie: true,
  requiredFeature: "saves",
  requiredRole: "controller",
  findEntry({ historyWindow }, id) {
    const entries = historyWindow.entries.filter((entry) => overtookRoll(historyWindow, entry));
    return requireFound(findEntryOrLatest(entries, id), { reason: "no-overtaken-roll" });
  },
  planReplay(context, entry, { roll, face }) {
    const rollType = getRollType(unpackCreature(entry.before));
    const die = face === undefined ? undefined : ({ face, source: "typed" } as const);
    const action: Action = {
      type: "roll",
      rollType,
      roll: roll ?? context.rollSave(rollType, context.rollDie, { die }),
    };
    const plan = planInsertion(
      context,
      getEntriesWhileDue(context.historyWindow.unbounded, entry),
      action,
    );
    return requireFound(plan, { reason: "no-overtaken-roll" });
  },
  isOfferedWith: (events) => hasEvent(events, "roll-overtaken"),
};
