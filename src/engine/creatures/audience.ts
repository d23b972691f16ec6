// Decides who may read messages about a creature, and which name they show.
import { type Audience, GM_AUDIENCE, PUBLIC_AUDIENCE } from "../../roll20/chat.ts";
import { getTextProperty, type Roll20Object } from "../../roll20/objects.ts";
import { getControllingPlayers, isPartyCharacter } from "../../roll20/players.ts";
import {
  filterOnPlayersPage,
  getCharacterTokens,
  isTokenHidden,
  preferPlayersPage,
} from "../../roll20/tokens.ts";
import { type Creature, isHero, isManaged } from "../../rules/creature.ts";
import { hasRestEffect } from "../../rules/time/rests.ts";
import { getCreatureRecord } from "../../state/creatures.ts";
import type { CreatureHandle } from "./handles.ts";
import type { LoadedCreature } from "./loaded-creature.ts";

const MAX_NAME_LENGTH = 80;

/** Prefers a token on the players' page, and then one that is not hidden. */
export function getPrimaryToken({ tokens, character }: CreatureHandle): Roll20Object | undefined {
  const candidates = preferPlayersPage(tokens, character);
  return candidates.find((token) => !isTokenHidden(token)) ?? candidates[0];
}

/** Prefers the token's name, which may be the only name that the players know. */
export function getDisplayName(handle: CreatureHandle): string {
  const names = [getPrimaryToken(handle), handle.character].map(
    (object) => object && getTextProperty(object, "name").trim(),
  );
  const name = names.find(Boolean) ?? "Unnamed token";
  // Truncate by code points, so that no surrogate pair is split.
  const codePoints = Array.from(name.slice(0, 2 * MAX_NAME_LENGTH));
  return codePoints.slice(0, MAX_NAME_LENGTH).join("");
}

export function getCreatureControllers({ character, tokens }: CreatureHandle): string[] {
  const owner = character ?? tokens[0];
  return owner ? getControllingPlayers(owner) : [];
}

/** Whether a player controls the creature, or its character has the Party Member box ticked. */
export const isPartyHandle = (handle: CreatureHandle): boolean =>
  handle.character ? isPartyCharacter(handle.character) : getCreatureControllers(handle).length > 0;

/** If this is true, the sheet's `isMonster` decides whether the creature is a hero. */
export const mayBeHero = (handle: CreatureHandle): boolean =>
  !!handle.character && (handle.usesSheetHp || isPartyHandle(handle));

/** Whether the creature has a token on the GM layer, and no visible one on the players' page. */
export function isCreatureHidden(handle: CreatureHandle): boolean {
  const { character, usesSheetHp, tokens } = handle;
  if (!usesSheetHp && tokens.some(isTokenHidden)) return true;
  const allTokens =
    character && !usesSheetHp && isPartyHandle(handle) ? getCharacterTokens(character.id) : tokens;
  return allTokens.some(isTokenHidden) && filterOnPlayersPage(allTokens).every(isTokenHidden);
}

/** Whether the creature has a token on the players' page that is not on a hidden layer. */
export function isCreatureInView({ character, tokens }: CreatureHandle): boolean {
  const allTokens = character ? getCharacterTokens(character.id) : tokens;
  return filterOnPlayersPage(allTokens).some((token) => !isTokenHidden(token));
}

export function isPartyMember({ handle, creature }: LoadedCreature): boolean {
  const countsAsHero = isManaged(creature) ? isHero(creature) : !handle.sheet.isMonster();
  return countsAsHero && isPartyHandle(handle) && !handle.character?.get("archived");
}

/** Whether messages about `loaded` may go to public chat. */
export const isPublicCreature = (loaded: LoadedCreature): boolean =>
  isPartyMember(loaded) && !isCreatureHidden(loaded.handle);

/**
 * Whether other players may read the hero's name in a rest's card, or in that of its Undo. A hero
 * who is out of view, and whose state is unchanged from `otherState`, may be a secret replacement.
 */
export const isRestPublic = ({ handle, creature }: LoadedCreature, otherState: Creature): boolean =>
  hasRestEffect(otherState, creature) || isCreatureInView(handle);

/** Returns the creature's controllers, or an empty array while it is hidden. */
export function getPlayerAudience(handle: CreatureHandle): Audience[] {
  const players = getCreatureControllers(handle);
  return players.length && isCreatureHidden(handle) ? [] : players;
}

export const getPrivateAudience = (handle: CreatureHandle): Audience[] => [
  GM_AUDIENCE,
  ...getPlayerAudience(handle),
];

/** Returns who rolls and blocks for the creature: its player audience, or else the GM. */
export function getPromptAudience(handle: CreatureHandle): Audience[] {
  const players = getPlayerAudience(handle);
  return players.length ? players : [GM_AUDIENCE];
}

export const getDefaultAudience = (loaded: LoadedCreature): Audience[] =>
  isPublicCreature(loaded) ? [PUBLIC_AUDIENCE] : getPrivateAudience(loaded.handle);

/** An unmanaged creature is classified by its sheet and controllers. */
export function isHeroHandle(handle: CreatureHandle): boolean {
  const { creature } = getCreatureRecord(handle.id);
  if (isManaged(creature)) return isHero(creature);
  return mayBeHero(handle) && !handle.sheet.isMonster();
}
