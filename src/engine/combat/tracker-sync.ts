// Infers from the tracker's rows what the GM has done: Next, Back, or starting or ending a combat.
import { CLOSED_TRACKER_TEXT } from "../../cards/notices.ts";
import { GM_AUDIENCE } from "../../roll20/chat.ts";
import { TtlMap } from "../../roll20/ttl-map.ts";
import { isHero } from "../../rules/creature.ts";
import { updateUnsortedChanges } from "../../rules/time/reinforcements.ts";
import {
  areMostRowsRerolled,
  areRowsEqual,
  classifyTrackerMove,
  filterRows,
  getRowsWithNewTotals,
  getSkippedRows,
  isBackRotation,
  isRotation,
  type TrackerRows,
} from "../../rules/time/tracker-moves.ts";
import {
  getRecentInitiativeRolls,
  getTrackerState,
  recordInitiativeRolls,
  recordTrackerReopened,
  setClosedTrackerWarned,
  setTrackerRows,
  setTurnLog,
  setUnsortedChanges,
} from "../../state/tracker.ts";
import { getLast } from "../../util/array.ts";
import { findManagedHandles } from "../creatures/handles.ts";
import type { Job } from "../jobs/job.ts";
import { reportHeroesWithoutRows } from "./missing-rows.ts";
import { beginCombat, endCombat } from "./phases.ts";
import { getTrackerHandles, isCreatureRow, isDeletedRow, ROW_CLASSIFIER } from "./rows.ts";
import {
  advanceTurn,
  beginProvisionalFirstTurn,
  createTurnInProgress,
  revertTurn,
} from "./turns.ts";

const REPLACED_TOTAL_TTL_MS = 5000;

/** By token id, the total that a new one has just replaced. Null if it was not from this combat. */
export const recentlyReplacedTotals = new TtlMap<number | null | undefined>(REPLACED_TOTAL_TTL_MS);

/** The longest delay between a macro's roll and its row, in either order. */
export const MACRO_ROW_TIMEOUT_MS = 2000;

/** The keys of the creature rows that have just received a new total. */
export const recentlyChangedRows = new TtlMap(MACRO_ROW_TIMEOUT_MS);

/** Applies the external edits that raised no event or are still queued, before the turn changes. */
function applyPendingEdits(job: Job): void {
  const managedHandles = findManagedHandles(
    (creature, history) => isHero(creature) || history.length > 0,
  );
  const handlesById = new Map(
    [...managedHandles, ...getTrackerHandles()].map((handle) => [handle.id, handle]),
  );
  job.loadCreatures([...handlesById.values()].filter(({ hitPoints }) => hitPoints.detectChanges()));
}

/** Returns the keys of the creature rows whose total in `current` differs from the stored one. */
const getRolledRowKeys = (current: TrackerRows): string[] =>
  getRowsWithNewTotals(getTrackerState(), current).filter(isCreatureRow);

const getRowTotal = ({ rowKeys, totals }: TrackerRows, rowKey: string): number | null | undefined =>
  totals[rowKeys.indexOf(rowKey)];

/** Stores `current`, and records each new total as an initiative roll. */
function recordRowsAndRolls(current: TrackerRows): void {
  const previous = getTrackerState();
  const rolledRowKeys = getRolledRowKeys(current);
  for (const rowKey of rolledRowKeys) {
    const hadRolled = rowKey in previous.initiativeRollIds;
    recentlyReplacedTotals.set(rowKey, hadRolled ? getRowTotal(previous, rowKey) : null);
    recentlyChangedRows.set(rowKey, true);
  }
  if (previous.phase === "running")
    setUnsortedChanges(updateUnsortedChanges(previous, current, ROW_CLASSIFIER));
  // Roll20's Add Turn creates a row with a total of 0, whose initiative is still to be rolled.
  recordInitiativeRolls(rolledRowKeys.filter((rowKey) => getRowTotal(current, rowKey) !== 0));
  setTrackerRows(current);
}

/** Updates the current turn after the rows have changed without a Next or Back. */
function syncTopRow(job: Job, { hasNewTotals }: { hasNewTotals: boolean }): void {
  const { phase, rowKeys, turns } = getTrackerState();
  const topRowKey = rowKeys[0]!;
  const isNewTop = topRowKey !== getLast(turns.passed)?.rowKey;
  // While rolls still arrive, the first turn is provisional, unless Back has returned to it.
  const isStillRolling =
    hasNewTotals && !turns.upcoming.some(({ previousTracker }) => previousTracker);
  if (phase === "rolling" && (isNewTop || isStillRolling))
    beginProvisionalFirstTurn(job, topRowKey);
  else if (isNewTop) setTurnLog({ ...turns, passed: [createTurnInProgress(topRowKey)] });
}

function syncNewCombat(job: Job, current: TrackerRows): void {
  beginCombat(job);
  recordRowsAndRolls(current);
  syncTopRow(job, { hasNewTotals: true });
}

/** For a tracker that was just opened or got its first row. Unchanged old rows begin no combat. */
function syncTrackerOpening(job: Job, current: TrackerRows): void {
  if (!current.rowKeys.length) return;
  applyPendingEdits(job);
  const isNewCombat =
    !getTrackerState().rowKeys.length ||
    getRolledRowKeys(current).length > 0 ||
    getRecentInitiativeRolls().length > 0;
  if (isNewCombat) return syncNewCombat(job, current);
  setTrackerRows(current);
  recordTrackerReopened();
  syncTopRow(job, { hasNewTotals: false });
}

const getUnskippedRowKeys = ({ rowKeys }: TrackerRows): string[] =>
  rowKeys.filter((rowKey) => !ROW_CLASSIFIER.isSkipped(rowKey));

/** Advances through each creature row that was skipped, and then to the top row of `current`. */
function advanceToTopRow(
  job: Job,
  previous: TrackerRows,
  current: TrackerRows,
  { isDelay }: { isDelay: boolean },
): void {
  const isFirstNext = getTrackerState().phase === "rolling";
  const skippedRowKeys = getSkippedRows(previous.rowKeys, current.rowKeys).filter(isCreatureRow);
  for (const rowKey of skippedRowKeys) advanceTurn(job, rowKey);
  const mayBeBack = isBackRotation(getUnskippedRowKeys(previous), getUnskippedRowKeys(current));
  advanceTurn(job, current.rowKeys[0]!, { isDelay, mayBeBack });
  if (isFirstNext) reportHeroesWithoutRows(job);
}

/** For an open tracker that had rows and still has some. */
function syncTrackerMove(
  job: Job,
  current: TrackerRows,
  { isOwnWrite }: { isOwnWrite: boolean },
): void {
  const previous = getTrackerState();
  const { phase } = previous;
  const hasNewTotals = getRolledRowKeys(current).length > 0;
  const isRerolled =
    phase === "over" ? hasNewTotals : phase === "running" && areMostRowsRerolled(previous, current);
  if (isRerolled && !isOwnWrite) return syncNewCombat(job, current);
  const move = isOwnWrite ? "other" : classifyTrackerMove(previous, current, phase, ROW_CLASSIFIER);
  if (move !== "other") applyPendingEdits(job);
  recordRowsAndRolls(current);
  if (move === "other") syncTopRow(job, { hasNewTotals });
  else if (move === "back") revertTurn(job, current.rowKeys[0]!);
  else advanceToTopRow(job, previous, current, { isDelay: move === "delay" });
}

/** With `isOwnWrite`, no turn passes, and `current` counts as a roll even if no total differs. */
export function syncOpenTracker(job: Job, current: TrackerRows, { isOwnWrite = false } = {}): void {
  if (getTrackerState().hasWarnedOfClosedTracker) setClosedTrackerWarned(false);
  if (getTrackerState().phase === "none") return syncTrackerOpening(job, current);
  if (!isOwnWrite && areRowsEqual(current, getTrackerState())) return;
  if (current.rowKeys.length) return syncTrackerMove(job, current, { isOwnWrite });
  applyPendingEdits(job);
  setTrackerRows(current);
  endCombat(job, "cleared");
}

export function syncClosedTracker(job: Job, current: TrackerRows): void {
  const { phase, initiativeCallId, rowKeys, hasWarnedOfClosedTracker } = getTrackerState();
  if (phase !== "none" || initiativeCallId) {
    applyPendingEdits(job);
    endCombat(job, "closed");
  }
  // What Jumpgate reports in `initiativepage` is unknown, so a "closed" tracker may be in use.
  if (!hasWarnedOfClosedTracker && isRotation(rowKeys, current.rowKeys)) {
    job.outbox.addLine([GM_AUDIENCE], "Turn tracker", CLOSED_TRACKER_TEXT);
    setClosedTrackerWarned(true);
  }
  // CombatMaster's Hold removes the rows as it closes the tracker, and restores them later.
  if (current.rowKeys.length) recordRowsAndRolls(current);
}

/** Deleting the top row's token starts the next turn, although `turnorder` does not change. */
export function syncDeletedRows(job: Job): void {
  if (getTrackerState().phase === "none") return;
  const remainingRows = filterRows(getTrackerState(), (rowKey) => !isDeletedRow(rowKey));
  syncOpenTracker(job, remainingRows);
}
