// Keeps the current turn on top when a person adds rows in mid-combat and then sorts the tracker.
import * as v from "valibot";
import { rotateArray } from "../../util/array.ts";
import { isJsonEqual } from "../../util/json.ts";
import { NonNegativeInteger } from "../creature.ts";
import {
  formatRows,
  getRowsWithNewTotals,
  isBackRotation,
  isNextClick,
  isSortedDescending,
  type RowClassifier,
  type TrackerRows,
} from "./tracker-moves.ts";

/** The changes to the rows of a running combat since its last sort. */
export const UnsortedChanges = v.object({
  /** The rows that were added. Emptied when an older creature's total changes. */
  addedRowKeys: v.array(v.string()),
  /** The epoch in which an older creature's total changed. Rows added in it are not recorded. */
  editEpochId: v.optional(NonNegativeInteger),
});
export type UnsortedChanges = v.InferOutput<typeof UnsortedChanges>;

interface TrackerBeforeChange extends TrackerRows {
  epochId: number;
  unsortedChanges?: UnsortedChanges;
}

/** Returns `before.unsortedChanges`, updated with the change from `before` to `after`. */
export function updateUnsortedChanges(
  before: TrackerBeforeChange,
  after: TrackerRows,
  { isCreature }: RowClassifier,
): UnsortedChanges | undefined {
  const { epochId, unsortedChanges } = before;
  const addedRowKeys = after.rowKeys.filter(
    (key) => !before.rowKeys.includes(key) || unsortedChanges?.addedRowKeys.includes(key),
  );
  const hasOldTotalChanged = getRowsWithNewTotals(before, after).some(
    (key) => !addedRowKeys.includes(key) && isCreature(key),
  );
  if (hasOldTotalChanged || unsortedChanges?.editEpochId === epochId)
    return { addedRowKeys: [], editEpochId: epochId };
  return addedRowKeys.length ? { addedRowKeys } : undefined;
}

/**
 * Whether `after` is `before` sorted highest first, and neither Next nor Back explains it. Back
 * leads to `previousTurnKey`, the row of the previous turn, and so to no other row that was added.
 */
export function isManualSort(
  before: TrackerBeforeChange,
  after: TrackerRows,
  previousTurnKey: string | undefined,
  classifier: RowClassifier,
): boolean {
  const isReordered =
    !isJsonEqual(before.rowKeys, after.rowKeys) &&
    isJsonEqual(formatRows(before).sort(), formatRows(after).sort());
  if (!isReordered || !isSortedDescending(after.totals)) return false;
  if (isNextClick(before.rowKeys, after.rowKeys, classifier)) return false;
  const topRowKey = after.rowKeys[0]!;
  const isTopRowNew =
    topRowKey !== previousTurnKey && !!before.unsortedChanges?.addedRowKeys.includes(topRowKey);
  return isTopRowNew || !isBackRotation(before.rowKeys, after.rowKeys);
}

/**
 * Returns the indexes of `sorted`, rotated so that the top row of `before` is first. Roll20's Sort
 * reverses ties, which could skip or repeat a turn, so tied rows get their order in `before`.
 */
export function getOrderFromCurrentTurn(before: TrackerRows, sorted: TrackerRows): number[] {
  const sortedRows = formatRows(sorted);
  const indexesInTurnOrder: number[] = [];
  for (const row of formatRows(before))
    indexesInTurnOrder.push(
      sortedRows.findIndex((other, index) => other === row && !indexesInTurnOrder.includes(index)),
    );
  // A tied row that does not directly follow the current one has had its turn in this round.
  const tieEndIndex = before.totals.findIndex(
    (total) => total !== null && total !== before.totals[0],
  );
  const remainingIndexes = rotateArray(indexesInTurnOrder, Math.max(0, tieEndIndex));
  const order = sorted.totals.map((total, index) => {
    if (total === null) return index;
    const position = remainingIndexes.findIndex((other) => sorted.totals[other] === total);
    return remainingIndexes.splice(position, 1)[0]!;
  });
  return rotateArray(order, order.indexOf(indexesInTurnOrder[0]!));
}
