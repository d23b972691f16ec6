import { getLast, rotateArray } from "../../util/array.ts";
import { isJsonEqual } from "../../util/json.ts";
import type { CombatPhase } from "./combat-phase.ts";

/** The key of the row that a turn script puts last in the round. It is nobody's turn. */
export const ROUND_MARKER_KEY = "-1 -1";

export interface TrackerRows {
  rowKeys: string[];
  totals: (number | null)[];
}

/** "delay" swaps the top two rows: the second creature goes now, and the first after it. */
type TrackerMove = "forward" | "back" | "delay" | "other";

/** Predicates on a row's key. */
export interface RowClassifier {
  isCreature: (key: string) => boolean;
  /** Whether a turn script skips the row automatically, so that one Next rotates several rows. */
  isSkipped: (key: string) => boolean;
}

/** Whether Back would turn `before` into `after`. With two rows, Next does the same. */
export const isBackRotation = (before: string[], after: string[]): boolean =>
  before.length > 1 && isJsonEqual(after, rotateArray(before, -1));

export const isRotation = (before: string[], after: string[]): boolean =>
  !isJsonEqual(before, after) &&
  before.some((_, offset) => isJsonEqual(after, rotateArray(before, offset)));

/** Whether the top row, and perhaps others, were removed. */
function isTopRowRemoved(before: string[], after: string[]): boolean {
  const remainingKeys = before.filter((key) => after.includes(key));
  return (
    isJsonEqual(after, before.slice(1)) ||
    (remainingKeys[0] !== before[0] && isJsonEqual(after, remainingKeys))
  );
}

function matchSimpleMove(before: string[], after: string[]): TrackerMove | undefined {
  if (isJsonEqual(before, after)) return undefined;
  if (isJsonEqual(after, rotateArray(before, 1)) || isTopRowRemoved(before, after))
    return "forward";
  if (isBackRotation(before, after)) return "back";
  return isJsonEqual(after, [before[1], before[0], ...before.slice(2)]) ? "delay" : undefined;
}

/** Whether the rows have rotated to the first later row for which `predicate` is false. */
function isRotationPastRows(
  before: string[],
  after: string[],
  predicate: (key: string) => boolean,
): boolean {
  const nextIndex = before.findIndex((key, index) => index > 0 && !predicate(key));
  return nextIndex > 0 && isJsonEqual(after, rotateArray(before, nextIndex));
}

function classifyKeyMove(
  before: string[],
  after: string[],
  { isCreature, isSkipped }: RowClassifier,
): TrackerMove {
  if (isRotationPastRows(before, after, isSkipped)) return "forward";
  const simpleMove = matchSimpleMove(before, after);
  if (simpleMove && simpleMove !== "delay") return simpleMove;
  if (!before.length || before[0] === after[0]) return "other";
  // Other turn scripts skip non-creature rows, and may move their own rows.
  if (isRotationPastRows(before, after, (key) => !isCreature(key))) return "forward";
  if (!isCreature(before[0]!) || !isCreature(after[0]!)) return "other";
  return (
    simpleMove ?? matchSimpleMove(before.filter(isCreature), after.filter(isCreature)) ?? "other"
  );
}

/** At the end of a round, CombatMaster passes its marker and sorts the rows in one change. */
function isSortForNewRound(before: string[], after: string[], classifier: RowClassifier): boolean {
  const markerIndex = before.indexOf(ROUND_MARKER_KEY);
  const wasMarkerNext =
    markerIndex > 0 && !before.slice(1, markerIndex).some(classifier.isCreature);
  if (!wasMarkerNext || markerIndex === before.length - 1 || getLast(after) !== ROUND_MARKER_KEY)
    return false;
  return !isJsonEqual(before, after) && !isRotation(before, after);
}

/** Whether one click on Next turns `before` into `after`, with a known turn script or none. */
export const isNextClick = (
  before: string[],
  after: string[],
  classifier: RowClassifier,
): boolean =>
  isRotationPastRows(before, after, classifier.isSkipped) ||
  isJsonEqual(after, rotateArray(before, 1)) ||
  isSortForNewRound(before, after, classifier);

/** Whether `move`, made before the first Next, may be the GM sorting the rows. */
function mayBeManualSort(before: TrackerRows, after: TrackerRows, move: TrackerMove): boolean {
  const wasSorted = isSortedDescending(before.totals);
  const isSorted = isSortedDescending(after.totals);
  if (move === "delay") return !wasSorted || isSorted;
  return before.rowKeys.length === after.rowKeys.length && !wasSorted && isSorted;
}

/**
 * Roll20 does not say which button was clicked, so rows that rotate by one are Next or Back. Before
 * the first Next, sorting the rows is neither. Removing the top row is Next only while turns pass.
 */
export function classifyTrackerMove(
  before: TrackerRows,
  after: TrackerRows,
  phase: CombatPhase,
  classifier: RowClassifier,
): TrackerMove {
  const isRunning = phase === "running";
  const isSameSize = before.rowKeys.length === after.rowKeys.length;
  if (!after.rowKeys.length || (!isRunning && after.rowKeys.length < before.rowKeys.length))
    return "other";
  if (isRunning && isSameSize && isSortForNewRound(before.rowKeys, after.rowKeys, classifier)) {
    const isDelay = !isSortedDescending(after.totals) && after.rowKeys[1] === before.rowKeys[0];
    return isDelay ? "delay" : "forward";
  }
  const move = classifyKeyMove(before.rowKeys, after.rowKeys, classifier);
  return phase === "rolling" && mayBeManualSort(before, after, move) ? "other" : move;
}

/** The rows that a forward move has passed over. */
export function getSkippedRows(before: string[], after: string[]): string[] {
  const offset = before.indexOf(after[0]!, 1);
  return isJsonEqual(after, rotateArray(before, offset)) ? before.slice(1, offset) : [];
}

export function filterRows(
  { rowKeys, totals }: TrackerRows,
  predicate: (key: string) => boolean,
): TrackerRows {
  const isKept = rowKeys.map(predicate);
  return {
    rowKeys: rowKeys.filter((_, index) => isKept[index]),
    totals: totals.filter((_, index) => isKept[index]),
  };
}

export const areRowsEqual = (a: TrackerRows, b: TrackerRows): boolean =>
  isJsonEqual([a.rowKeys, a.totals], [b.rowKeys, b.totals]);

/** Highest first. Rows with no number are ignored. */
export function isSortedDescending(totals: (number | null)[]): boolean {
  const numbers = totals.filter((total) => total !== null);
  return numbers.every((total, index) => total <= (numbers[index - 1] ?? total));
}

/** Formats each row as its key and total: "KEY 17". */
export const formatRows = ({ rowKeys, totals }: TrackerRows): string[] =>
  rowKeys.map((key, index) => `${key} ${totals[index]}`);

/** The keys of the rows in `after` whose total is not in `before`. */
export function getRowsWithNewTotals(before: TrackerRows, after: TrackerRows): string[] {
  const oldRows = new Set(formatRows(before));
  const newRows = formatRows(after);
  return after.rowKeys.filter(
    (_, index) => after.totals[index] !== null && !oldRows.has(newRows[index]!),
  );
}

/** Whether most rows received a new total in one change. */
export function areMostRowsRerolled(before: TrackerRows, after: TrackerRows): boolean {
  const rerolledCount = getRowsWithNewTotals(before, after).filter((key) =>
    before.rowKeys.includes(key),
  ).length;
  return rerolledCount > 1 && rerolledCount > before.rowKeys.length / 2;
}
