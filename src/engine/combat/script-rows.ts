// Keeps each row that belongs to another script under the row that it follows.
import { isScriptRow, type TurnOrderRow } from "../../roll20/tracker.ts";
import {
  type InitiativeRank,
  insertRowMidRound,
  sortRowsByInitiative,
} from "../../rules/initiative/initiative.ts";
import { getLast, rotateArray } from "../../util/array.ts";

type RankGetter = (row: TurnOrderRow) => InitiativeRank | undefined;

/** A row, and the script rows directly under it. */
type RowGroup = [TurnOrderRow, ...TurnOrderRow[]];

/** Script rows at the top of `rows` form a group of their own. */
function groupRows(rows: TurnOrderRow[]): RowGroup[] {
  const groups: RowGroup[] = [];
  for (const row of rows) {
    if (isScriptRow(row) && groups.length) getLast(groups)!.push(row);
    else groups.push([row]);
  }
  return groups;
}

/** Sorts `rows` by initiative. Script rows at the top follow no row, and stay there. */
export function sortRows(rows: TurnOrderRow[], getRank: RankGetter): TurnOrderRow[] {
  const groups = groupRows(rows);
  const topGroups = rows[0] && isScriptRow(rows[0]) ? groups.splice(0, 1) : [];
  return [...topGroups, ...sortRowsByInitiative(groups, ([row]) => getRank(row))].flat();
}

interface RowUpdate {
  newRow: TurnOrderRow;
  /** The row that `newRow` replaces, if any. The script rows under it move with it. */
  previousRow?: TurnOrderRow;
}

function splitGroups(
  rows: TurnOrderRow[],
  { newRow, previousRow }: RowUpdate,
): { newGroup: RowGroup; otherGroups: RowGroup[] } {
  const groups = groupRows(rows);
  const scriptRows = groups.find(([row]) => row === previousRow)?.slice(1) ?? [];
  return {
    newGroup: [newRow, ...scriptRows],
    otherGroups: groups.filter(([row]) => row !== previousRow),
  };
}

/** Puts the new row last, for a tracker that is yet to be sorted. */
export function appendRow(rows: TurnOrderRow[], update: RowUpdate): TurnOrderRow[] {
  const { newGroup, otherGroups } = splitGroups(rows, update);
  return [...otherGroups, newGroup].flat();
}

/** Inserts the new row into a running combat. The top row stays on top. */
export function insertRow(
  rows: TurnOrderRow[],
  update: RowUpdate,
  getRank: RankGetter,
): TurnOrderRow[] {
  // A script row on top has rotated away from its group, which is then last. That group is current.
  const offset = rows[0] && isScriptRow(rows[0]) ? getLast(groupRows(rows))!.length : 0;
  const rotatedRows = rotateArray(rows, -offset);
  const { newGroup, otherGroups } = splitGroups(rotatedRows, update);
  const groups =
    rotatedRows[0] === update.previousRow
      ? [newGroup, ...otherGroups]
      : insertRowMidRound(otherGroups, newGroup, ([row]) => getRank(row));
  return rotateArray(groups.flat(), offset);
}
