import { getAllCharacters, getCharacter } from "../../roll20/characters.ts";
import type { Roll20Object } from "../../roll20/objects.ts";
import { isPartyCharacter } from "../../roll20/players.ts";
import {
  getCharacterTokens,
  getToken,
  getTokenCharacterId,
  isTokenHidden,
  preferPlayersPage,
  readBar,
} from "../../roll20/tokens.ts";
import { type Creature, isManaged } from "../../rules/creature.ts";
import {
  type CreatureRecord,
  getLatestUndoGroupId,
  type UndoGroup,
} from "../../rules/history/history.ts";
import { findLinkedBar, getBarLink } from "../../sheets/links.ts";
import { NULL_HIT_POINTS } from "../../sheets/null-sheet.ts";
import { findResolvedSheet, getBarHitPoints, getSheet } from "../../sheets/registry.ts";
import type { HitPointsSource, Sheet } from "../../sheets/sheet.ts";
import { getAllCreatureRecords, getCreatureRecord } from "../../state/creatures.ts";
import { getUnlinkedHpBar } from "../../state/settings.ts";

/** Refers to one creature: a character and its linked tokens, or one unlinked token. */
export interface CreatureHandle {
  readonly id: string;
  readonly character?: Roll20Object;
  readonly sheet: Sheet;
  readonly hitPoints: HitPointsSource;
  /** Whether the HP is stored on the sheet, as opposed to an unlinked bar. */
  readonly usesSheetHp: boolean;
  readonly tokens: Roll20Object[];
}

/** Returns the number of the HP bar of `token`, or 0 if `hp-bar` is linked to another attribute. */
export function getHpBar(token: Roll20Object, sheet: Sheet): number {
  const link = getBarLink(token, getUnlinkedHpBar());
  const linkedBar = findLinkedBar(token, "hp");
  if (linkedBar) return linkedBar;
  // An unsupported sheet may store its HP under any attribute name.
  const holdsHp = link === "none" || (link === "other" && !sheet.hasHp());
  return holdsHp ? getUnlinkedHpBar() : 0;
}

/** A party character's token with no HP bar uses the sheet's HP too. */
function doesTokenUseSheetHp(token: Roll20Object, character: Roll20Object, sheet: Sheet): boolean {
  return findLinkedBar(token, "hp") > 0 || (!getHpBar(token, sheet) && isPartyCharacter(character));
}

export function createSheetHandle(
  character: Roll20Object,
  sheet = getSheet(character),
): CreatureHandle {
  let tokens: Roll20Object[] | undefined;
  return {
    id: character.id,
    character,
    sheet,
    hitPoints: sheet.hitPoints,
    usesSheetHp: true,
    // Computed lazily, so that one event from each of 100 linked tokens stays cheap.
    get tokens() {
      return (tokens ??= getCharacterTokens(character.id).filter((token) =>
        doesTokenUseSheetHp(token, character, sheet),
      ));
    },
  };
}

export function getTokenHandle(token: Roll20Object): CreatureHandle {
  const characterId = getTokenCharacterId(token);
  const character = characterId ? getCharacter(characterId) : undefined;
  const sheet = getSheet(character);
  if (character && doesTokenUseSheetHp(token, character, sheet))
    return createSheetHandle(character, sheet);
  const hitPoints = getHpBar(token, sheet)
    ? getBarHitPoints(token, getUnlinkedHpBar)
    : NULL_HIT_POINTS;
  return { id: token.id, character, sheet, hitPoints, usesSheetHp: false, tokens: [token] };
}

function hasHpBarValue(token: Roll20Object, sheet: Sheet): boolean {
  const bar = getHpBar(token, sheet);
  return !!bar && (readBar(token, bar) ?? readBar(token, bar, "max")) !== undefined;
}

const getTokenRevision = ({ id }: Roll20Object): number =>
  getLatestUndoGroupId(getCreatureRecord(id).history);

/** Sorts visible tokens first, and then the most recently changed. */
const compareTokenPriority = (a: Roll20Object, b: Roll20Object): number =>
  Number(isTokenHidden(a)) - Number(isTokenHidden(b)) || getTokenRevision(b) - getTokenRevision(a);

/** Returns the sheet's handle, or one for each token if they are unlinked, the primary first. */
export function getCharacterHandles(
  character: Roll20Object,
  sheet = getSheet(character),
): [CreatureHandle, ...CreatureHandle[]] {
  const sheetHandle = createSheetHandle(character, sheet);
  if (sheetHandle.tokens.length) return [sheetHandle];
  const tokens = getCharacterTokens(character.id).filter((token) => hasHpBarValue(token, sheet));
  const [primaryHandle = sheetHandle, ...otherHandles] = preferPlayersPage(tokens, character)
    .sort(compareTokenPriority)
    .map(getTokenHandle);
  return [primaryHandle, ...otherHandles];
}

/** Whether the sheet's boxes show this creature. Of several unlinked tokens, one is primary. */
export const isPrimaryHandle = ({ id, character, usesSheetHp }: CreatureHandle): boolean =>
  usesSheetHp || (!!character && getCharacterHandles(character)[0].id === id);

/** `id` is a token's or a character's. */
export function getHandlesById(id: string): CreatureHandle[] {
  const token = getToken(id);
  if (token) return [getTokenHandle(token)];
  const character = getCharacter(id);
  return character ? getCharacterHandles(character) : [];
}

/** Returns the handle for the edited sheet or bar `id`. Reuses the sheet its event resolved. */
export function getEditedHandle(id: string): CreatureHandle | undefined {
  const sheet = findResolvedSheet(id);
  const character = sheet && getCharacter(id);
  return character ? getCharacterHandles(character, sheet)[0] : getHandlesById(id)[0];
}

export const doesCreatureExist = ({ id, usesSheetHp }: CreatureHandle): boolean =>
  !!(usesSheetHp ? getCharacter(id) : getToken(id));

/** Omits archived characters, and blank ones that only hold macros. */
export function findCharacterHandles(
  predicate: (character: Roll20Object) => boolean,
): CreatureHandle[] {
  return getAllCharacters()
    .filter((character) => predicate(character) && !character.get("archived"))
    .map((character) => getCharacterHandles(character)[0])
    .filter(
      ({ sheet, tokens, hitPoints }) =>
        tokens.length || sheet.isUnreadable || hitPoints.read().hp !== undefined,
    );
}

/** Returns a handle for each character that passes `isPartyCharacter`, hero or not. */
export function getPlayerHandles(): CreatureHandle[] {
  return findCharacterHandles(isPartyCharacter);
}

export function findStoredHandles(
  predicate: (record: CreatureRecord) => boolean,
): CreatureHandle[] {
  return getAllCreatureRecords()
    .filter(predicate)
    .flatMap(({ id }) => getHandlesById(id).filter((handle) => handle.id === id));
}

export type CreaturePredicate = (creature: Creature, history: UndoGroup[]) => boolean;

/** As `findStoredHandles`, but only for managed creatures. */
export function findManagedHandles(predicate: CreaturePredicate = () => true): CreatureHandle[] {
  return findStoredHandles(
    ({ creature, history }) => isManaged(creature) && predicate(creature, history),
  );
}
