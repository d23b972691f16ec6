import { findHandoutsByName } from "../../roll20/journal.ts";
import { getLast } from "../../util/array.ts";
import { cloneJson } from "../../util/json.ts";
import type { StateLoadResult } from "../load.ts";
import type { Backup } from "../schema.ts";
import { storedState } from "../stored.ts";
import { AUTOMATIC_BACKUP_NAME, type BackupReadFailure, readBackup } from "./handouts.ts";
import { matchBackupCreatures } from "./restore.ts";
import { createBackup, enableAutomaticBackup, getBackupFingerprint } from "./writer.ts";

// Selects the backup to use at start-up, and decides whether its handout may be overwritten.

interface BackupCandidate {
  backup: Backup;
  /** False if the backup is in a copy of its handout, such as one imported from another game. */
  isInOriginalHandout: boolean;
}

export interface BackupReadResult {
  /** Sorted by ascending `backupRevision`. */
  candidates: BackupCandidate[];
  readFailure?: BackupReadFailure;
  /** A snapshot of the state from before the handouts were read. */
  initialState: { backup: Backup; fingerprint: string };
}

/** Reads every handout named `AUTOMATIC_BACKUP_NAME`, with no timeout. */
export async function readAutomaticBackups(): Promise<BackupReadResult> {
  const before = { backup: cloneJson(createBackup()), fingerprint: getBackupFingerprint() };
  const handouts = findHandoutsByName(AUTOMATIC_BACKUP_NAME);
  const backups = await Promise.all(handouts.map(readBackup));
  const candidates = backups.flatMap((backup, index) =>
    typeof backup === "string"
      ? []
      : { backup, isInOriginalHandout: backup.handoutId === handouts[index]!.id },
  );
  candidates.sort((a, b) => a.backup.backupRevision - b.backup.backupRevision);
  return {
    candidates,
    readFailure: backups.find((backup) => typeof backup === "string"),
    initialState: before,
  };
}

/**
 * Selects the latest backup if `stateStatus` is "new" or "unreadable". Otherwise selects the oldest
 * one whose `backupRevision` is at least the state's.
 */
function selectCandidate(
  candidates: BackupCandidate[],
  stateStatus: StateLoadResult["status"],
): BackupCandidate | undefined {
  const originals = candidates.filter(({ isInOriginalHandout }) => isInOriginalHandout);
  if (stateStatus === "new" || stateStatus === "unreadable")
    return getLast(originals) ?? getLast(candidates);
  return originals.find(({ backup }) => backup.backupRevision >= storedState.backupRevision);
}

export interface NewerBackup {
  backup: Backup;
  /** Whether the backup's handout remains the automatic backup. */
  reusesHandout: boolean;
}

/** Enables the automatic backup. Returns the backup to load, if one supersedes the state. */
export function selectStartupBackup(
  { candidates, initialState: before }: BackupReadResult,
  stateStatus: StateLoadResult["status"],
): NewerBackup | undefined {
  const { backup, isInOriginalHandout } = selectCandidate(candidates, stateStatus) ?? {};
  if (!backup) {
    enableAutomaticBackup(storedState.backupRevision);
    return undefined;
  }
  if (stateStatus === "valid" && backup.backupRevision === storedState.backupRevision) {
    enableAutomaticBackup(storedState.backupRevision, backup, before.fingerprint);
    return undefined;
  }
  // Overwriting the handout would lose the characters not yet imported into this game.
  const isKept = !!isInOriginalHandout && !matchBackupCreatures(backup).missingNames.length;
  enableAutomaticBackup(backup.backupRevision, isKept ? backup : undefined);
  return { backup, reusesHandout: isKept };
}
