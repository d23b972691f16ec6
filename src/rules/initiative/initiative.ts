import * as v from "valibot";
import { Integer } from "../creature.ts";

/** The sort key of a tracker row. A counter, or a row with no number, has none. */
export const InitiativeRank = v.object({ total: Integer, bonus: Integer, hero: v.boolean() });
export type InitiativeRank = v.InferOutput<typeof InitiativeRank>;

type RankGetter<Row> = (row: Row) => InitiativeRank | undefined;

/** Negative when `a` goes first. Ruling: ties go to the higher bonus, then to heroes. */
function compareRanks(a: InitiativeRank | undefined, b: InitiativeRank | undefined): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return b.total - a.total || b.bonus - a.bonus || Number(b.hero) - Number(a.hero);
}

export function sortRowsByInitiative<Row>(rows: Row[], getRank: RankGetter<Row>): Row[] {
  return [...rows].sort((a, b) => compareRanks(getRank(a), getRank(b)));
}

/** Inserts `row` into rotated `rows`. In 12, 8, 20, 15, a 10 follows the 12, and a 17 the 20. */
export function insertRowMidRound<Row>(rows: Row[], row: Row, getRank: RankGetter<Row>): Row[] {
  const currentRank = rows[0] && getRank(rows[0]);
  const newRank = getRank(row);
  /** 1 if `rank` next acts in the following round, and 0 if it acts in this one. */
  const getRoundOffset = (rank: InitiativeRank | undefined): number =>
    currentRank && compareRanks(rank, currentRank) < 0 ? 1 : 0;
  const insertionIndex = rows.findIndex((existingRow, index) => {
    const rank = getRank(existingRow);
    if (index === 0 || !rank) return false;
    const roundDifference = getRoundOffset(newRank) - getRoundOffset(rank);
    return (roundDifference || compareRanks(newRank, rank)) < 0;
  });
  if (insertionIndex < 0) return [...rows, row];
  return [...rows.slice(0, insertionIndex), row, ...rows.slice(insertionIndex)];
}
