import { getTextProperty, type Roll20Object } from "../roll20/objects.ts";
import { createBarHitPoints } from "./direct-hit-points.ts";
import * as kinds from "./kinds.ts";
import { NULL_SHEET } from "./null-sheet.ts";
import type { HitPointsSource, Sheet, SheetKind } from "./sheet.ts";

export const SHEET_KINDS = Object.values(kinds);

// Sheets and bar HP sources store the last observed values, so each id has a single instance.

const sheetsByCharacterId = new Map<string, { name: string; kind: SheetKind; sheet: Sheet }>();
const hitPointsByTokenId = new Map<string, HitPointsSource>();

function detectSheetKind(characterId: string, sheetName: string): SheetKind {
  const match = SHEET_KINDS.find((kind) =>
    sheetName ? kind.name === sheetName : kind.hasSheetData?.(characterId),
  );
  return match ?? kinds.SHEET_2014;
}

/**
 * `charactersheetname` can be blank until the sheet has run. While it is blank, `hasNewData`
 * repeats the detection from the character's attributes.
 */
export function getSheet(character: Roll20Object | undefined, { hasNewData = false } = {}): Sheet {
  if (!character) return NULL_SHEET;
  const { id } = character;
  const name = getTextProperty(character, "charactersheetname");
  const cached = sheetsByCharacterId.get(id);
  if (cached?.name === name && (name || !hasNewData)) return cached.sheet;
  const kind = detectSheetKind(id, name);
  const sheet = cached?.kind === kind ? cached.sheet : kind.create(id);
  sheetsByCharacterId.set(id, { name, kind, sheet });
  return sheet;
}

/** Returns the last result of `getSheet` for `id`, or `undefined` if `id` is not a character's. */
export const findResolvedSheet = (id: string): Sheet | undefined =>
  sheetsByCharacterId.get(id)?.sheet;

export function getBarHitPoints(token: Roll20Object, getBarNumber: () => number): HitPointsSource {
  if (!hitPointsByTokenId.has(token.id))
    hitPointsByTokenId.set(token.id, createBarHitPoints(token, getBarNumber));
  return hitPointsByTokenId.get(token.id)!;
}

export function evictSheetOrBar(id: string): void {
  sheetsByCharacterId.delete(id);
  hitPointsByTokenId.delete(id);
}

/** Call when `hp-bar` changes: the old bar's value is not a valid baseline for the new bar. */
export function evictAllBars(): void {
  // A running job may still reference one of these instances.
  for (const hitPoints of hitPointsByTokenId.values()) hitPoints.resetBaseline();
  hitPointsByTokenId.clear();
}

export const isWatchedAttribute = (name: string): boolean =>
  SHEET_KINDS.some((kind) => kind.watchesAttribute(name));
