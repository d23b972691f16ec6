// Snapshots the tracker at each event and applies it in a job, so two quick Nexts count as two.
import { BROKEN_TRACKER_TEXT } from "../../cards/notices.ts";
import { GM_AUDIENCE } from "../../roll20/chat.ts";
import { scheduleTimeout } from "../../roll20/sandbox.ts";
import {
  getTurnOrderJson,
  isTrackerOpen,
  readTurnOrder,
  type TurnOrderRow,
  writeTurnOrder,
} from "../../roll20/tracker.ts";
import { getOrderFromCurrentTurn, isManualSort } from "../../rules/time/reinforcements.ts";
import type { TrackerState } from "../../state/schema.ts";
import { getTrackerState, restoreTrackerState, setUnsortedChanges } from "../../state/tracker.ts";
import { isJsonEqual } from "../../util/json.ts";
import type { Job } from "../jobs/job.ts";
import { enqueueJob } from "../jobs/queue.ts";
import { getVisibleRows, ROW_CLASSIFIER, toTrackerRows } from "./rows.ts";
import { syncTrackerAtStartup } from "./tracker-startup.ts";
import { syncClosedTracker, syncDeletedRows, syncOpenTracker } from "./tracker-sync.ts";

interface TrackerSnapshot {
  /** Undefined if `turnorder` is malformed. */
  rows: TurnOrderRow[] | undefined;
  isOpen: boolean;
  /** Whether Roll20 raised an event, which it does for a person's change and not for a script's. */
  isUserChange?: boolean;
}

/** Turn scripts rotate the tracker without raising an event, immediately or after a short delay. */
const POLL_DELAYS_MS = [100, 600];

const pendingSnapshots: TrackerSnapshot[] = [];
let lastFingerprint: string | undefined;

const readTrackerFingerprint = (): string => `${isTrackerOpen()} ${getTurnOrderJson()}`;

/**
 * If `rows` are a sort that follows reinforcements, writes them with the current turn on top.
 * Returns whether it did.
 */
function tryKeepCurrentTurn(job: Job, rows: TurnOrderRow[]): boolean {
  const previous = getTrackerState();
  if (previous.phase !== "running" || !previous.unsortedChanges) return false;
  const visibleRows = getVisibleRows(rows);
  const current = toTrackerRows(visibleRows, previous);
  const [, previousTurn] = [...previous.turns.passed].reverse();
  if (!isManualSort(previous, current, previousTurn?.rowKey, ROW_CLASSIFIER)) return false;
  setUnsortedChanges(undefined);
  const order = getOrderFromCurrentTurn(previous, current);
  const isTopRowUnchanged = current.rowKeys[0] === previous.rowKeys[0] && order[0] === 0;
  // A write would overwrite any change that was made after this snapshot.
  const isLatestSnapshot = isJsonEqual(rows, readTurnOrder());
  if (!previous.unsortedChanges.addedRowKeys.length || isTopRowUnchanged || !isLatestSnapshot)
    return false;
  writeTracker(
    job,
    order.map((index) => visibleRows[index]!),
  );
  return true;
}

function applySnapshot(
  job: Job,
  { rows, isOpen, isUserChange }: TrackerSnapshot,
  { isOwnWrite = false } = {},
): void {
  syncDeletedRows(job);
  if (isUserChange && isOpen && rows && tryKeepCurrentTurn(job, rows)) return;
  const current = rows && toTrackerRows(getVisibleRows(rows), getTrackerState());
  if (!isOpen) syncClosedTracker(job, current ?? getTrackerState());
  else if (current) syncOpenTracker(job, current, { isOwnWrite });
}

function applyPendingSnapshots(job: Job): void {
  for (const snapshot of pendingSnapshots.splice(0)) applySnapshot(job, snapshot);
}

export function snapshotTracker({ isUserChange = false } = {}): void {
  const fingerprint = readTrackerFingerprint();
  if (fingerprint === lastFingerprint) return;
  lastFingerprint = fingerprint;
  const rows = readTurnOrder();
  const isOpen = isTrackerOpen();
  pendingSnapshots.push({ rows, isOpen, isUserChange });
  enqueueJob((job) => {
    applyPendingSnapshots(job);
    if (isUserChange && isOpen && !rows)
      job.outbox.addLine([GM_AUDIENCE], "Turn tracker", BROKEN_TRACKER_TEXT);
  });
}

export function pollTrackerBriefly({ isUserChange = false } = {}): void {
  snapshotTracker({ isUserChange });
  for (const delayMs of POLL_DELAYS_MS) scheduleTimeout(delayMs, () => snapshotTracker());
}

export function applyTrackerSnapshots(job: Job): void {
  snapshotTracker();
  applyPendingSnapshots(job);
}

/** Opens the tracker and writes `rows`, if defined. This is applied like a change by the GM. */
export function openTracker(job: Job, rows?: TurnOrderRow[]): void {
  writeTurnOrder(rows);
  applyTrackerSnapshots(job);
}

/** Opens the tracker and writes `rows`, which hold the script's own rolls. No turn passes. */
export function writeTracker(job: Job, rows: TurnOrderRow[], pageId?: string): void {
  writeTurnOrder(rows, pageId);
  lastFingerprint = readTrackerFingerprint();
  applySnapshot(job, { rows, isOpen: true }, { isOwnWrite: true });
}

/** `backupState` is the tracker state from a backup that is newer than `state`. */
export function startWatchingTracker(backupState?: TrackerState): void {
  const rows = readTurnOrder();
  pendingSnapshots.length = 0;
  lastFingerprint = readTrackerFingerprint();
  if (backupState) restoreTrackerState(backupState);
  if (rows) syncTrackerAtStartup(toTrackerRows(getVisibleRows(rows)), { isOpen: isTrackerOpen() });
}
