import { readSheetItem } from "../../roll20/characters.ts";
import { withTimeout } from "../../roll20/sandbox.ts";
import { SheetTimeoutError } from "../sheet.ts";
import { SHEET_TIMEOUTS_MS } from "./sync/timings.ts";

// The sheet computes its items asynchronously, and a read may never resolve.

/** Resolves to `undefined` if the read times out. */
export function tryReadNamedSheetValue(
  characterId: string,
  name: string,
): Promise<string | undefined> {
  const toItemText = (value: unknown): string =>
    typeof value === "object" || value === undefined ? "" : `${value as string}`;
  return withTimeout(
    SHEET_TIMEOUTS_MS.readTimeout,
    readSheetItem(characterId, name).then(toItemText),
  );
}

export async function readNamedSheetValue(characterId: string, name: string): Promise<string> {
  const value = await tryReadNamedSheetValue(characterId, name);
  if (value === undefined) throw new SheetTimeoutError();
  return value;
}
