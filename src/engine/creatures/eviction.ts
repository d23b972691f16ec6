import { getCharacter } from "../../roll20/characters.ts";
import { filterOnPlayersPage, getToken } from "../../roll20/tokens.ts";
import { hasCondition, isHero } from "../../rules/creature.ts";
import { evictSheetOrBar } from "../../sheets/registry.ts";
import { deleteCreatureRecord, getAllCreatureRecords } from "../../state/creatures.ts";
import { deleteWriteRecords, getWrittenObjectIds } from "../../state/write-records.ts";
import { clearTokenDisplay } from "../output/write-creature.ts";
import { findManagedHandles, getCharacterHandles } from "./handles.ts";

export function evictCreature(id: string): void {
  deleteCreatureRecord(id);
  deleteWriteRecords(id);
  evictSheetOrBar(id);
}

export function evictDeletedCreatures(): void {
  const recordIds = getAllCreatureRecords().map((record) => record.id);
  for (const id of new Set([...recordIds, ...getWrittenObjectIds()])) {
    if (!getToken(id) && !getCharacter(id)) evictCreature(id);
  }
}

/**
 * Evicts heroes' unlinked tokens on pages that the party has left. The character's record keeps the
 * shared fields.
 */
export function evictInactiveTokens(): void {
  const candidates = findManagedHandles(
    (creature, history) =>
      isHero(creature) && !creature.role && !history.length && !hasCondition(creature, "dead"),
  );
  for (const { id, character, usesSheetHp, tokens } of candidates) {
    if (usesSheetHp || !character || filterOnPlayersPage(tokens).length) continue;
    const [primaryHandle] = getCharacterHandles(character);
    if (!filterOnPlayersPage(primaryHandle.tokens).length) continue;
    tokens.forEach(clearTokenDisplay);
    evictCreature(id);
  }
}
