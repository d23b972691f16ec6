import * as v from "valibot";
import { getChangedFields, isJsonEqual } from "../util/json.ts";
import { SheetWriteRecord, type TokenDisplay } from "./schema.ts";
import { storedState } from "./stored.ts";

// Records what the script has written to tokens and sheets, so that it can be reverted.

function setOrDelete<Value>(
  record: Record<string, Value>,
  id: string,
  value: Value | undefined,
): void {
  if (value === undefined) delete record[id];
  else record[id] = value;
}

export const getTokenDisplay = (tokenId: string): Readonly<TokenDisplay> | undefined =>
  storedState.tokenDisplays[tokenId];
export const setTokenDisplay = (tokenId: string, display?: TokenDisplay): void =>
  setOrDelete(storedState.tokenDisplays, tokenId, display);

const DEFAULT_SHEET_RECORD: SheetWriteRecord = v.getDefaults(SheetWriteRecord);

export const getSheetWriteRecord = (characterId: string): SheetWriteRecord => ({
  ...DEFAULT_SHEET_RECORD,
  ...storedState.sheets[characterId],
});

/** Default values are not stored, so that rewriting empty boxes does not trigger a new backup. */
export function updateSheetWriteRecord(
  characterId: string,
  changes: Partial<SheetWriteRecord>,
): void {
  const nonDefaultFields = getChangedFields(
    { ...getSheetWriteRecord(characterId), ...changes },
    DEFAULT_SHEET_RECORD,
  );
  setOrDelete(
    storedState.sheets,
    characterId,
    isJsonEqual(nonDefaultFields, {}) ? undefined : nonDefaultFields,
  );
}

/** Returns the HP that a 2024 sheet still shows while the script's write is pending. */
export const getStaleSheetHp = (characterId: string): number | undefined =>
  storedState.staleSheetHp[characterId];

export function setStaleSheetHp(characterId: string, hp?: number): void {
  setOrDelete(storedState.staleSheetHp, characterId, hp);
}

export const getWrittenObjectIds = (): string[] =>
  [storedState.tokenDisplays, storedState.sheets, storedState.staleSheetHp].flatMap((record) =>
    Object.keys(record),
  );

export function deleteWriteRecords(id: string): void {
  for (const record of [storedState.tokenDisplays, storedState.sheets, storedState.staleSheetHp])
    delete record[id];
}
