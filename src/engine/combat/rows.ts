// Read-only queries about the turn tracker's rows and their creatures.
import { doesTurnScriptSkipHiddenRows } from "../../roll20/conflicting-scripts.ts";
import type { Roll20Object } from "../../roll20/objects.ts";
import { getToken, getTokenCharacterId, isTokenHidden } from "../../roll20/tokens.ts";
import { isCustomRow, isScriptRow, type TurnOrderRow } from "../../roll20/tracker.ts";
import { DEFAULT_CREATURE, isRollDue } from "../../rules/creature.ts";
import { getApparentCreature } from "../../rules/display/secrets.ts";
import type { CreatureRecord } from "../../rules/history/history.ts";
import {
  ROUND_MARKER_KEY,
  type RowClassifier,
  type TrackerRows,
} from "../../rules/time/tracker-moves.ts";
import { canStartTurnLate } from "../../rules/time/turn-log.ts";
import type { RuleViolation } from "../../rules/violations.ts";
import { getCreatureRecord } from "../../state/creatures.ts";
import { getTrackerState, isCombatActive } from "../../state/tracker.ts";
import { getLast } from "../../util/array.ts";
import { toNumber } from "../../util/number.ts";
import { type CreatureHandle, getTokenHandle } from "../creatures/handles.ts";

/** A custom row's key is this prefix followed by the row's name. */
const CUSTOM_KEY_PREFIX = "-1 ";

const isCustomRowKey = (rowKey: string): boolean => rowKey.startsWith(CUSTOM_KEY_PREFIX);

export const getRowToken = (rowKey: string): Roll20Object | undefined =>
  isCustomRowKey(rowKey) ? undefined : getToken(rowKey);

export function getRowHandle(rowKey: string): CreatureHandle | undefined {
  const token = getRowToken(rowKey);
  return token && getTokenHandle(token);
}

export function getTrackerHandles(
  predicate: (rowKey: string) => boolean = () => true,
): CreatureHandle[] {
  return getTrackerState()
    .rowKeys.filter((rowKey) => predicate(rowKey))
    .flatMap((rowKey) => getRowHandle(rowKey) ?? []);
}

export function getRowRecord(rowKey: string): CreatureRecord {
  const handle = getRowHandle(rowKey);
  return handle ? getCreatureRecord(handle.id) : { creature: DEFAULT_CREATURE, history: [] };
}

export const getRowCondition = (rowKey: string): string =>
  getApparentCreature(getRowRecord(rowKey).creature).condition.kind;

export function isCreatureRow(rowKey: string): boolean {
  const token = getRowToken(rowKey);
  if (!token) return false;
  return !!getTokenCharacterId(token) || !!getTokenHandle(token).hitPoints.read().maxHp;
}

/** Whether `rowKey` is a creature's row that has no initiative roll in this combat. */
export const isRowFromEarlierCombat = (rowKey: string): boolean =>
  !(rowKey in getTrackerState().initiativeRollIds) && isCreatureRow(rowKey);

export const isDeletedRow = (rowKey: string): boolean =>
  !isCustomRowKey(rowKey) && !getToken(rowKey);

/** Roll20 hides a deleted token's row, but leaves it in `turnorder` until the next move. */
export const getVisibleRows = (rows: TurnOrderRow[]): TurnOrderRow[] =>
  rows.filter((row) => isCustomRow(row) || getToken(row.id));

export const ROW_CLASSIFIER: RowClassifier = {
  isCreature: isCreatureRow,
  isSkipped(rowKey) {
    const token = getRowToken(rowKey);
    return (
      rowKey === ROUND_MARKER_KEY ||
      (doesTurnScriptSkipHiddenRows() && (!token || isTokenHidden(token)))
    );
  },
};

const isRoundMarker = (row: TurnOrderRow): boolean =>
  !isCustomRow(row) && toNumber(row.pr) === -1 && !isCreatureRow(row.id);

function getRowKey(row: TurnOrderRow): string {
  // Digits are dropped, since a counter may keep its count in its name, as "Round 2" does.
  if (isCustomRow(row)) return CUSTOM_KEY_PREFIX + String(row.custom).replace(/\d/g, "");
  return isRoundMarker(row) ? ROUND_MARKER_KEY : String(row.id);
}

/**
 * Converts `rows` to keys and totals. While a round marker is on top, returns `previous` if that
 * has as many rows, and otherwise rotates the marker to the bottom.
 */
export function toTrackerRows(rows: TurnOrderRow[], previous?: TrackerRows): TrackerRows {
  const [topRow, ...otherRows] = rows;
  if (topRow && isRoundMarker(topRow)) {
    const hasSameRowCount = previous?.rowKeys.length === rows.length;
    if (hasSameRowCount) return { rowKeys: previous.rowKeys, totals: previous.totals };
    return toTrackerRows(otherRows.every(isRoundMarker) ? [] : [...otherRows, topRow]);
  }
  const rowKeys = rows.map(getRowKey);
  const totals = rows.map((row, index) =>
    row.formula || isScriptRow(row) || rowKeys[index] === ROUND_MARKER_KEY
      ? null
      : (toNumber(row.pr) ?? null),
  );
  return { rowKeys, totals };
}

/** Whether a combat is active and the creature has a row in it. */
export const isInCombat = ({ tokens }: CreatureHandle): boolean =>
  isCombatActive() && tokens.some(({ id }) => getTrackerState().rowKeys.includes(id));

/** Returns the creature's row key if its row is the first creature row below the top row. */
export function findRowIfNext({ tokens }: CreatureHandle): string | undefined {
  const nextRowKey = getTrackerState().rowKeys.slice(1).find(isCreatureRow);
  return tokens.find(({ id }) => id === nextRowKey)?.id;
}

/** In combat, a player may roll a save only if one is due, or this turn's is yet to be prompted. */
export function findSaveTimingViolation(
  loaded: CreatureRecord & { handle: CreatureHandle },
): RuleViolation | undefined {
  const turn = getLast(getTrackerState().turns.passed);
  if (isRollDue(loaded.creature) || !isInCombat(loaded.handle)) return undefined;
  const isOnTop = loaded.handle.tokens.some(({ id }) => id === getTrackerState().rowKeys[0]);
  if (turn && isOnTop && canStartTurnLate(loaded, turn)) return undefined;
  return { reason: "no-save-due" };
}

export const hasRolledInitiative = ({ tokens }: CreatureHandle): boolean =>
  tokens.some(({ id }) => id in getTrackerState().initiativeRollIds);

export const findRow = ({ tokens }: CreatureHandle): string | undefined =>
  getTrackerState().rowKeys.find((rowKey) => tokens.some(({ id }) => id === rowKey));

/** Next does not change a tracker that has only one row. */
export const hasTrackerTurns = (handle: CreatureHandle): boolean =>
  isInCombat(handle) && getTrackerState().rowKeys.length > 1;
