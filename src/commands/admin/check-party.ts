// The checks of who is in the party, and of monsters that share HP.
import type { CheckFinding } from "../../cards/menus.ts";
import { getDisplayName, isCreatureInView, isHeroHandle } from "../../engine/creatures/audience.ts";
import { findCharacterHandles, getTokenHandle } from "../../engine/creatures/handles.ts";
import { getTextProperty, type Roll20Object } from "../../roll20/objects.ts";
import { getControlledByIds, isGm, isPartyCharacter } from "../../roll20/players.ts";
import { getTokenCharacterId, hasTokens } from "../../roll20/tokens.ts";
import { findLinkedBar } from "../../sheets/links.ts";

const hasGmController = (character: Roll20Object): boolean =>
  getControlledByIds(character).some(isGm);

/** Finds the non-party characters with a hero's sheet that a GM controls, or that are in view. */
export function checkHeroesOutsideParty(): CheckFinding[] {
  return findCharacterHandles(
    (character) =>
      !isPartyCharacter(character) && (hasGmController(character) || hasTokens(character.id)),
  )
    .filter(({ sheet }) => !sheet.isUnreadable && !sheet.isMonster())
    .filter(
      (handle) =>
        hasGmController(handle.character!) || (isHeroHandle(handle) && isCreatureInView(handle)),
    )
    .map((handle) => ({
      problem: `${getDisplayName(handle)} is not in the party, and so is left out of its rests. If that is wrong, tick Party Member in the character's settings.`,
    }));
}

/** Finds monsters with several linked tokens on one page. One token on each page is no problem. */
export function checkSharedMonsterHp(tokens: Roll20Object[]): CheckFinding[] {
  const seenKeys = new Set<string>();
  const duplicatesByCharacterId = new Map<string, Roll20Object>();
  for (const token of tokens.filter((candidate) => findLinkedBar(candidate, "hp"))) {
    const characterId = getTokenCharacterId(token);
    const key = `${characterId} ${getTextProperty(token, "_pageid")}`;
    if (seenKeys.has(key)) duplicatesByCharacterId.set(characterId, token);
    seenKeys.add(key);
  }
  return [...duplicatesByCharacterId.values()]
    .map(getTokenHandle)
    .filter((handle) => !isHeroHandle(handle))
    .map((handle) => ({
      problem: `Several tokens of ${getDisplayName(handle)} are linked to one sheet's HP, so a hit on one is a hit on all. In each token's settings, set that bar's attribute to None.`,
    }));
}
