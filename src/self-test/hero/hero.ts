import { getCharacter } from "../../roll20/characters.ts";
import { getTextProperty, type Roll20Object } from "../../roll20/objects.ts";
import { getAllTokens, getToken, indexToken } from "../../roll20/tokens.ts";
import { findLinkedBar, invalidateBarLinks } from "../../sheets/links.ts";
import { TestSheet2014 } from "./sheet-2014.ts";
import { readStore, TestSheet2024 } from "./sheet-2024.ts";
import type { TestSheet } from "./sheet.ts";

/** The hero under test. */
export interface HeroReference {
  characterId: string;
  /** The token that the GM selected. */
  tokenId: string;
  /** The number of that token's bar that is linked to HP. */
  bar: number;
  name: string;
}

const MAX_NAME_LENGTH = 80;

export const getCharacterName = (character: Roll20Object): string =>
  Array.from(getTextProperty(character, "name")).slice(0, MAX_NAME_LENGTH).join("");

export function getSheetName(characterId: string): string {
  const character = getCharacter(characterId);
  return character ? getTextProperty(character, "charactersheetname") : "";
}

/** `charactersheetname` can be blank until the sheet has run. */
export function createTestSheet(characterId: string): TestSheet {
  const sheetName = getSheetName(characterId);
  const is2024 = sheetName ? sheetName === "dnd2024byroll20" : !!readStore(characterId);
  return is2024 ? new TestSheet2024(characterId) : new TestSheet2014(characterId);
}

/** Returns the number of the bar that is linked to the HP of `token`'s character, or 0. */
export function findHpBar(token: Roll20Object): number {
  // The self-test does not follow the events that keep these two caches current.
  indexToken(token);
  invalidateBarLinks(token.id);
  return findLinkedBar(token, "hp");
}

export const findLinkedTokens = (characterId: string): Roll20Object[] =>
  getAllTokens().filter((token) => token.get("represents") === characterId && findHpBar(token));

/** Returns `undefined` unless `tokenId` is a token with a bar linked to its character's HP. */
export function findHero(tokenId: string): HeroReference | undefined {
  const token = getToken(tokenId);
  const character = token && getCharacter(getTextProperty(token, "represents"));
  if (!character) return undefined;
  const bar = findHpBar(token);
  if (!bar) return undefined;
  return { characterId: character.id, tokenId, bar, name: getCharacterName(character) };
}
