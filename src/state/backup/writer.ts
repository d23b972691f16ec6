import { getCharacter } from "../../roll20/characters.ts";
import { getTextProperty, type Roll20Object } from "../../roll20/objects.ts";
import { packCreature } from "../../rules/creature.ts";
import { getLast } from "../../util/array.ts";
import { getAllPersistentFields, getCreatureRecord } from "../creatures.ts";
import { type Backup, FORMAT_VERSION } from "../schema.ts";
import { storedState } from "../stored.ts";
import {
  AUTOMATIC_BACKUP_NAME,
  getOrCreateBackupHandout,
  MANUAL_BACKUP_NAME,
  writeBackup,
} from "./handouts.ts";

// Writes the automatic and the manual backup, only ever to handouts that the script created.

const handoutIds: { automatic?: string; manual?: string } = {};
/** The result of `getBackupFingerprint` when the automatic backup was last written. */
let lastWrittenFingerprint = "";
/** Blocks writes until the automatic backup has been read, since it may be newer than the state. */
let isAwaitingRead = true;

/**
 * Serializes the data whose change requires a new backup. An ordinary hit or turn does not change
 * the result.
 */
export function getBackupFingerprint(): string {
  const creatures = getAllPersistentFields();
  const { settings, sheets, tokenDisplays, metadata, tracker } = storedState;
  // The current turn is relevant only while a turn can affect some creature.
  const isTurnRelevant = creatures.some(
    ([, { condition }]) => condition && condition.kind !== "dead",
  );
  const { phase, initiativeCallId, timeAdvanceId, turns } = tracker;
  const combat = [
    phase,
    initiativeCallId,
    timeAdvanceId,
    isTurnRelevant && [getLast(turns.passed), turns.upcoming],
  ];
  return JSON.stringify([settings, creatures, sheets, tokenDisplays, metadata, combat]);
}

export function createBackup(): Backup {
  const { backupRevision, latestId, settings, sheets, tokenDisplays, metadata, tracker } =
    storedState;
  const creatures: Backup["creatures"] = {};
  const characterNames: Backup["characterNames"] = {};
  for (const [id] of getAllPersistentFields()) {
    creatures[id] = packCreature({ ...getCreatureRecord(id).creature, rest: null });
    const character = getCharacter(id);
    if (character) characterNames[id] = getTextProperty(character, "name");
  }
  return {
    version: FORMAT_VERSION,
    savedAt: Date.now(),
    backupRevision,
    latestId,
    settings,
    creatures,
    sheets,
    tokenDisplays,
    metadata,
    tracker,
    characterNames,
  };
}

/** Writes the automatic backup if the fingerprint has changed since the last write. */
export function updateAutomaticBackup(): void {
  const fingerprint = getBackupFingerprint();
  if (isAwaitingRead || fingerprint === lastWrittenFingerprint) return;
  const notes = "HardKnocks keeps this current, and loads it in a copy of the game.";
  const handout = getOrCreateBackupHandout(handoutIds.automatic, AUTOMATIC_BACKUP_NAME, notes);
  storedState.backupRevision++;
  writeBackup(handout, {
    ...createBackup(),
    handoutId: handout.id,
    manualHandoutId: handoutIds.manual,
  });
  handoutIds.automatic = handout.id;
  lastWrittenFingerprint = fingerprint;
}

/**
 * Enables `updateAutomaticBackup`, which continues from `backupRevision`. `currentBackup` is the
 * automatic backup whose handout is reused, if any, and `fingerprint` its fingerprint, if known.
 */
export function enableAutomaticBackup(
  backupRevision: number,
  currentBackup?: Backup,
  fingerprint = "",
): void {
  storedState.backupRevision = backupRevision;
  handoutIds.automatic = currentBackup?.handoutId;
  handoutIds.manual ??= currentBackup?.manualHandoutId;
  lastWrittenFingerprint = handoutIds.manual === currentBackup?.manualHandoutId ? fingerprint : "";
  isAwaitingRead = false;
}

export const isAutomaticBackup = ({ id }: Roll20Object): boolean => id === handoutIds.automatic;

/**
 * If the deleted or renamed `handout` is the automatic backup, the next `updateAutomaticBackup`
 * creates a new one.
 */
export function handleHandoutRemoval(handout: Roll20Object): void {
  if (isAutomaticBackup(handout)) lastWrittenFingerprint = "";
}

/** Writes the snapshot that `!hk restore` loads. Returns the number of creatures in it. */
export function writeManualBackup(): number {
  const handout = getOrCreateBackupHandout(
    handoutIds.manual,
    MANUAL_BACKUP_NAME,
    "Type !hk restore to go back to this.",
  );
  const backup = createBackup();
  writeBackup(handout, backup);
  // Forces a new automatic backup, which stores `manualHandoutId` for the next start-up.
  if (handout.id !== handoutIds.manual) lastWrittenFingerprint = "";
  handoutIds.manual = handout.id;
  return Object.keys(backup.creatures).length;
}
