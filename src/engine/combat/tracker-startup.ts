// Reconciles the stored tracker state with the turn order that is found at start-up.
import {
  getRowsWithNewTotals,
  isSortedDescending,
  type TrackerRows,
} from "../../rules/time/tracker-moves.ts";
import type { TrackerState } from "../../state/schema.ts";
import {
  getTrackerState,
  recordCombatEnd,
  recordCombatStart,
  recordInitiativeRolls,
  recordTrackerReopened,
  recordTurnAdvance,
  setTrackerRows,
  setTurnLog,
} from "../../state/tracker.ts";
import { isJsonEqual } from "../../util/json.ts";
import { getRowRecord } from "./rows.ts";
import { createTurn, createTurnInProgress } from "./turns.ts";

/** Whether turns have passed in `current`, which has at least one row. */
function isMidRound(previous: Readonly<TrackerState>, current: TrackerRows): boolean {
  // The oldest backups have no tracker state, so only an open turn shows that a combat is running.
  const hasOpenTurn =
    !previous.epochId && !!getRowRecord(current.rowKeys[0]!).creature.latestTurn?.open;
  const isSameOrder = isJsonEqual(current.rowKeys, previous.rowKeys);
  return hasOpenTurn || (!isSameOrder && !isSortedDescending(current.totals));
}

/** Makes the top row of `current` the only passed turn, without applying its start. */
function resetTurnLog(previous: Readonly<TrackerState>, current: TrackerRows): void {
  const topRowKey = current.rowKeys[0]!;
  if (isMidRound(previous, current) && getTrackerState().phase === "rolling")
    recordTurnAdvance(getTrackerState().epochId);
  const turn =
    getTrackerState().phase === "rolling" ? createTurn(topRowKey) : createTurnInProgress(topRowKey);
  const isSameOrder = isJsonEqual(current.rowKeys, previous.rowKeys);
  setTurnLog({ passed: [turn], upcoming: isSameOrder ? previous.turns.upcoming : [] });
}

/** For a tracker that is open and has at least one row. */
function syncActiveTracker(previous: Readonly<TrackerState>, current: TrackerRows): void {
  const wasOpen = previous.phase !== "none";
  const rolledRowKeys = getRowsWithNewTotals(previous, current);
  setTrackerRows(current);
  if (!wasOpen) {
    if (previous.rowKeys.length && !rolledRowKeys.length) recordTrackerReopened();
    else recordCombatStart();
  }
  // With the roll id 0, totals from the outage stay valid until the GM calls for initiative.
  recordInitiativeRolls(rolledRowKeys, 0);
  if (!wasOpen || current.rowKeys[0] !== previous.rowKeys[0]) resetTurnLog(previous, current);
}

/** Stores `current` as it is, and applies none of the turns that passed during the outage. */
export function syncTrackerAtStartup(current: TrackerRows, { isOpen }: { isOpen: boolean }): void {
  const previous = getTrackerState();
  const hasRows = current.rowKeys.length > 0;
  if (hasRows && isOpen) return syncActiveTracker(previous, current);
  const wasOpen = previous.phase !== "none";
  if (hasRows || (wasOpen && isOpen)) setTrackerRows(current);
  if (wasOpen || (previous.initiativeCallId && !isOpen)) recordCombatEnd();
}
