// A hero's unlinked tokens are separate creatures that share some fields, such as carried failures
// and the shield. The record under the character's id holds the latest values.
import { getCharacterTokens } from "../../roll20/tokens.ts";
import { getSharedFieldChanges } from "../../rules/creature-fields.ts";
import {
  type Creature,
  DEFAULT_CREATURE,
  isHero,
  type PackedCreature,
} from "../../rules/creature.ts";
import { recordSharedFields } from "../../rules/history/history.ts";
import { getCreatureRecord, hasCreatureRecord, saveCreatureRecord } from "../../state/creatures.ts";
import { getLatestId } from "../../state/ids.ts";
import { type CreatureHandle, getTokenHandle } from "./handles.ts";

/** Returns the shared fields that another token has changed since `lastSaved`, if there are any. */
export function findSiblingChanges(
  { character }: CreatureHandle,
  lastSaved: Creature,
): PackedCreature | undefined {
  if (!character || !hasCreatureRecord(character.id)) return undefined;
  return getSharedFieldChanges(lastSaved, getCreatureRecord(character.id).creature);
}

/** Saves the shared fields that differ from `lastSaved` to the character. True if any differ. */
export function publishSharedFields(
  { character, usesSheetHp }: CreatureHandle,
  lastSaved: Creature,
  creature: Creature,
): boolean {
  if (!character) return false;
  // A new hero, or one from a backup, publishes all its values.
  const hasPublished = isHero(lastSaved) && hasCreatureRecord(character.id);
  const changes = getSharedFieldChanges(hasPublished ? lastSaved : DEFAULT_CREATURE, creature);
  if (changes && !usesSheetHp) {
    const record = recordSharedFields(getCreatureRecord(character.id), changes, getLatestId());
    saveCreatureRecord(character.id, record);
  }
  return !!changes;
}

/** Returns the handles of these characters' tokens that have a stored record. */
export function findStoredSiblings(characterIds: string[]): CreatureHandle[] {
  return [...new Set(characterIds)]
    .flatMap(getCharacterTokens)
    .map(getTokenHandle)
    .filter(({ id }) => hasCreatureRecord(id));
}
