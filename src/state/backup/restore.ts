import { getAllCharacters, getCharacter } from "../../roll20/characters.ts";
import { getTextProperty } from "../../roll20/objects.ts";
import { getToken, getTokenCharacterId } from "../../roll20/tokens.ts";
import {
  type Creature,
  DEFAULT_CREATURE,
  isHero,
  packCreature,
  type PackedCreature,
  unpackCreature,
} from "../../rules/creature.ts";
import { cloneJson, getChangedFields, isJsonEqual } from "../../util/json.ts";
import {
  deleteCreatureRecord,
  getAllPersistentFields,
  getCreatureRecord,
  getPersistentFields,
  hasCreatureRecord,
  saveCreatureRecord,
} from "../creatures.ts";
import { advanceIdCounterTo, IDS_PER_SESSION } from "../ids.ts";
import type { Backup } from "../schema.ts";
import { replaceSettings, updateGameMetadata } from "../settings.ts";
import {
  deleteWriteRecords,
  getSheetWriteRecord,
  getWrittenObjectIds,
  setTokenDisplay,
  updateSheetWriteRecord,
} from "../write-records.ts";
import { createBackup } from "./writer.ts";

// Applies the contents of a backup to the stored state.

/** `id` is the creature's id in this game, and `backupId` its id in the backup. */
type MatchedCreature = [id: string, backupId: string, creature: Creature];

/** Returns `backupId` if that object exists, or else the id of the only character named `name`. */
function resolveCreatureId(backupId: string, name: string | undefined): string | undefined {
  if (getToken(backupId) ?? getCharacter(backupId)) return backupId;
  if (!name) return undefined;
  const matches = getAllCharacters().filter(
    (character) => getTextProperty(character, "name") === name,
  );
  return matches.length === 1 ? matches[0]!.id : undefined;
}

/**
 * Matches the creatures of `backup` to this game's tokens and characters. `missing` lists the
 * names that match no character, or several.
 */
export function matchBackupCreatures(backup: Backup): {
  matches: MatchedCreature[];
  missingNames: string[];
} {
  const matches: MatchedCreature[] = [];
  const missingNames: string[] = [];
  for (const [backupId, packed] of Object.entries(backup.creatures)) {
    const name = backup.characterNames[backupId];
    const id = resolveCreatureId(backupId, name);
    if (id) matches.push([id, backupId, unpackCreature(packed)]);
    else if (name) missingNames.push(name);
  }
  return { matches, missingNames };
}

/**
 * Replaces each creature whose persistent fields differ from the backup's, and returns their ids.
 * The other creatures keep their history.
 */
function replaceCreatures(matches: MatchedCreature[]): string[] {
  const replacedIds: string[] = [];
  for (const [id, , creature] of matches) {
    const currentFields = getPersistentFields(getCreatureRecord(id).creature);
    if (isJsonEqual(getPersistentFields(creature), currentFields)) continue;
    saveCreatureRecord(id, { creature, history: [] });
    replacedIds.push(id);
  }
  return replacedIds;
}

/** Replaces an older state with `backup`. Returns the ids of the replaced creatures. */
export function loadNewerBackup(backup: Backup): string[] {
  const matches = matchBackupCreatures(backup).matches;
  const matchedIds = new Set(matches.map(([id]) => id));
  replaceSettings(backup.settings);
  // Buttons in chat may carry ids allocated after `backup.latestId`, which must not be reused.
  advanceIdCounterTo(backup.latestId + IDS_PER_SESSION);
  if (backup.metadata) updateGameMetadata(backup.metadata);
  for (const [id] of getAllPersistentFields()) if (!matchedIds.has(id)) deleteCreatureRecord(id);
  getWrittenObjectIds().forEach(deleteWriteRecords);
  for (const [id, display] of Object.entries(backup.tokenDisplays)) setTokenDisplay(id, display);
  for (const [sheetId, sheetRecord] of Object.entries(backup.sheets)) {
    const match = matches.find(([, backupId]) => backupId === sheetId);
    updateSheetWriteRecord(match?.[0] ?? sheetId, sheetRecord);
  }
  return replaceCreatures(matches);
}

/** Returns `saved`, overwritten with each field in which `current` differs from `baseline`. */
function mergeCreature(saved: Creature, baseline: Creature, current: Creature): PackedCreature {
  // `baseline.savesLost` was read from the sheet's boxes, and `saved.savesLost` may exceed it.
  const savesLost = Math.max(saved.savesLost, current.savesLost);
  return packCreature({ ...saved, ...getChangedFields(current, baseline), savesLost });
}

const getBackedUpFields = ({ creatures }: Backup, id: string): PackedCreature =>
  getPersistentFields(unpackCreature(creatures[id]));

/**
 * Merges a `backup` that arrived after start-up with the changes made since. `initial` is the state
 * as it was loaded, and `baseline` the state once bars and sheets had been read.
 */
export function mergeLateBackup(backup: Backup, initial: Backup, baseline: Backup): Backup {
  const merged = cloneJson(backup);
  const current = createBackup();
  if (isJsonEqual(backup.settings, initial.settings)) merged.settings = current.settings;
  for (const [id, creature] of Object.entries(current.creatures)) {
    const isBackupRedundant = isJsonEqual(
      getBackedUpFields(backup, id),
      getBackedUpFields(initial, id),
    );
    merged.creatures[id] = isBackupRedundant
      ? creature
      : mergeCreature(
          unpackCreature(backup.creatures[id]),
          unpackCreature(baseline.creatures[id]),
          unpackCreature(creature),
        );
  }
  for (const [id, display] of Object.entries(current.tokenDisplays)) {
    const markers = new Set([...display.markers, ...(backup.tokenDisplays[id]?.markers ?? [])]);
    merged.tokenDisplays[id] = { ...display, markers: [...markers] };
  }
  // The boxes come from `current`. The overrides in `backup` take precedence, because they hold the
  // original AC.
  for (const id of Object.keys({ ...current.sheets, ...backup.sheets })) {
    const overrides = { ...current.sheets[id]?.overrides, ...backup.sheets[id]?.overrides };
    merged.sheets[id] = { ...current.sheets[id], overrides };
  }
  return merged;
}

/**
 * Restores the settings and creatures of `backup`, and returns the ids of the replaced creatures.
 * The current state takes precedence for what is written on tokens and sheets.
 */
export function restoreBackup(backup: Backup): string[] {
  const matches = matchBackupCreatures(backup).matches;
  replaceSettings(backup.settings);
  advanceIdCounterTo(backup.latestId);
  for (const [id, backupId, creature] of matches) {
    updateSheetWriteRecord(id, {
      overrides: { ...backup.sheets[backupId]?.overrides, ...getSheetWriteRecord(id).overrides },
    });
    // If `backup` has a hero's token but not its character, the character had no persistent fields
    // then, so its record is reset.
    const token = getToken(id);
    const characterId = token && isHero(creature) ? getTokenCharacterId(token) : "";
    if (characterId && hasCreatureRecord(characterId) && !(characterId in backup.creatures))
      saveCreatureRecord(characterId, { creature: DEFAULT_CREATURE, history: [] });
  }
  return replaceCreatures(matches);
}
