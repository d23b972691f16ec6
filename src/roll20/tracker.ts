import { isJsonObject, parseJson } from "../util/json.ts";
import { getTextProperty, type PropertyWrites, setProperties } from "./objects.ts";

/** Other scripts add keys of their own, which must survive a rewrite. */
export interface TurnOrderRow {
  id: string;
  pr?: unknown;
  custom?: string;
  formula?: string;
  _pageid?: string;
}

export const isCustomRow = (row: TurnOrderRow): boolean => String(row.id) === "-1";

const ROLL20_ROW_KEYS = ["id", "pr", "custom", "formula", "_pageid"];

/**
 * Whether `row` is a custom row with a key that Roll20 does not define. It belongs to another
 * script, and its `pr` is no initiative: Condition Tracker's is the number of rounds left.
 */
export const isScriptRow = (row: TurnOrderRow): boolean =>
  isCustomRow(row) && Object.keys(row).some((key) => !ROLL20_ROW_KEYS.includes(key));

export const getTurnOrderJson = (): string =>
  getTextProperty(Campaign(), "turnorder").trim() || "[]";

/** Returns `undefined` if `turnorder` is not a JSON array of rows. */
export function readTurnOrder(): TurnOrderRow[] | undefined {
  const rows = parseJson(getTurnOrderJson());
  const isRow = (row: unknown): boolean => isJsonObject(row) && "id" in row;
  return Array.isArray(rows) && rows.every(isRow) ? (rows as TurnOrderRow[]) : undefined;
}

export const isTrackerOpen = (): boolean => Boolean(Campaign().get("initiativepage"));

/** Opens the tracker on `pageId` if it is closed, and writes `rows` if it is defined. */
export function writeTurnOrder(
  rows?: TurnOrderRow[],
  pageId = getTextProperty(Campaign(), "playerpageid"),
): void {
  const writes: PropertyWrites = {
    ...(rows && { turnorder: JSON.stringify(rows) }),
    ...(!isTrackerOpen() && { initiativepage: pageId || true }),
  };
  if (Object.keys(writes).length) setProperties(Campaign(), writes);
}
