import { renderCheckPanel, renderWelcomePanel } from "../cards/menus.ts";
import { BACKUP_READ_FAILURE_TEXTS, renderGmAlert } from "../cards/notices.ts";
import { describeRestoredBackup } from "../commands/admin/backup.ts";
import { checkGameSetup } from "../commands/admin/check.ts";
import { updateHelpHandout } from "../commands/admin/help.ts";
import { applySettings, changeSetting } from "../commands/admin/settings.ts";
import { UserInputError } from "../commands/core/errors.ts";
import { COMMAND_GROUPS } from "../commands/registry.ts";
import { startWatchingTracker } from "../engine/combat/tracker-watcher.ts";
import { evictDeletedCreatures, evictInactiveTokens } from "../engine/creatures/eviction.ts";
import {
  type CreatureHandle,
  findCharacterHandles,
  findManagedHandles,
} from "../engine/creatures/handles.ts";
import { isUnchangedSinceReset } from "../engine/input/external-edits.ts";
import { resumeAfterOutage } from "../engine/input/outage.ts";
import type { Job } from "../engine/jobs/job.ts";
import { enqueueJob, startJobQueue } from "../engine/jobs/queue.ts";
import { GM_AUDIENCE, sendMessage } from "../roll20/chat.ts";
import { isPartyCharacter } from "../roll20/players.ts";
import { getOneClickOptions, withErrorHandler, withTimeout } from "../roll20/sandbox.ts";
import { getAllTokens, hasTokens, indexToken } from "../roll20/tokens.ts";
import { SETTING_KEYS } from "../rules/settings.ts";
import { findLinkedBars } from "../sheets/links.ts";
import { evictAllBars, getSheet } from "../sheets/registry.ts";
import { AUTOMATIC_BACKUP_NAME } from "../state/backup/handouts.ts";
import { loadNewerBackup, mergeLateBackup } from "../state/backup/restore.ts";
import {
  type BackupReadResult,
  type NewerBackup,
  readAutomaticBackups,
  selectStartupBackup,
} from "../state/backup/startup.ts";
import { createBackup } from "../state/backup/writer.ts";
import { loadState, type StateLoadResult } from "../state/load.ts";
import type { Backup } from "../state/schema.ts";
import { getGameMetadata, getSettings, updateGameMetadata } from "../state/settings.ts";
import { cloneJson } from "../util/json.ts";
import { toNumber } from "../util/number.ts";

const BACKUP_TIMEOUT_MS = 5000;
const BACKUP_WARNING_DELAY_MS = 15_000;
const MAX_LISTED_PATH_COUNT = 10;
const MAX_PATH_LIST_LENGTH = 600;

/**
 * Applies the options on Roll20's one-click page that have changed since they were last applied.
 * Returns whether the page has been saved since then.
 */
function applyOneClickOptions(job: Job): boolean {
  const options = getOneClickOptions();
  const savedAt = Number(options.lastsaved);
  if (!Number.isFinite(savedAt) || savedAt <= getGameMetadata().oneClickSavedAt) return false;
  updateGameMetadata({ oneClickSavedAt: savedAt });
  for (const key of SETTING_KEYS) {
    const rawValue = options[key];
    const value = typeof rawValue === "string" ? rawValue : toNumber(rawValue)?.toString();
    if (value === undefined || getGameMetadata().oneClickOptions[key] === value) continue;
    try {
      changeSetting(job, key, value);
      updateGameMetadata({
        oneClickOptions: { ...getGameMetadata().oneClickOptions, [key]: value },
      });
    } catch (error) {
      if (!(error instanceof UserInputError)) throw error;
      job.outbox.addLine([GM_AUDIENCE], "An option was not applied", error.message);
    }
  }
  return true;
}

/** Finds the players' characters and the GM's own heroes. Monsters' tokens are not read. */
function findHeroes(): CreatureHandle[] {
  return findCharacterHandles((character) => {
    if (isPartyCharacter(character)) return true;
    if (!hasTokens(character.id)) return false;
    // `getSheet` also reads a 2024 sheet's HP, the baseline for a linked monster's first hit.
    return !getSheet(character).isMonster() && findLinkedBars(character.id, "hp").length > 0;
  });
}

function reportQuarantinedState(
  job: Job,
  { damagedPaths }: StateLoadResult,
  { isRestored }: { isRestored: boolean },
): void {
  if (!damagedPaths.length) return;
  const suffix = damagedPaths.length > MAX_LISTED_PATH_COUNT ? " and more" : "";
  const pathList = damagedPaths.slice(0, MAX_LISTED_PATH_COUNT).join(", ") + suffix;
  const restoreNotice = isRestored ? " The backup has been loaded in its place." : "";
  const text = `This could not be read, and is kept aside in state.HardKnocks.quarantined: ${pathList.slice(0, MAX_PATH_LIST_LENGTH)}.${restoreNotice}`;
  job.outbox.addLine([GM_AUDIENCE], "Stored state", text);
}

/**
 * Returns the ids of the replaced creatures. A copied game's own backup is restored without a
 * message.
 */
function restoreBackup(job: Job, { backup, reusesHandout: isKept }: NewerBackup): string[] {
  if (!isKept)
    job.outbox.addLine(
      [GM_AUDIENCE],
      "Backup",
      describeRestoredBackup(AUTOMATIC_BACKUP_NAME, backup),
    );
  if (backup.settings["hp-bar"] !== getSettings()["hp-bar"]) evictAllBars();
  return loadNewerBackup(backup);
}

/** Initializes the game from the stored state, or from `newerBackup` if there is one. */
function initializeGame(
  job: Job,
  newerBackup: NewerBackup | undefined,
  { isFirstStart = false } = {},
): void {
  const restoredIds = newerBackup ? restoreBackup(job, newerBackup) : [];
  evictDeletedCreatures();
  resumeAfterOutage(job, findManagedHandles(), restoredIds);
  job.commit();
  const hasNewOptions = applyOneClickOptions(job);
  if (isFirstStart) {
    job.outbox.addPanel([GM_AUDIENCE], renderWelcomePanel(getSettings()));
    job.outbox.addPanel([GM_AUDIENCE], renderCheckPanel(checkGameSetup(job)));
  }
  const heroes = findHeroes().filter((handle) => !isUnchangedSinceReset(handle));
  for (const { handle } of job.loadCreatures(heroes)) handle.sheet.detectChanges();
  if (hasNewOptions) applySettings(job, COMMAND_GROUPS);
  else updateHelpHandout(COMMAND_GROUPS);
  job.commit();
  evictInactiveTokens();
  startWatchingTracker(newerBackup?.backup.tracker);
}

function runStartupJob(
  job: Job,
  loadResult: StateLoadResult,
  backups: BackupReadResult | undefined,
): void {
  const newerBackup = backups && selectStartupBackup(backups, loadResult.status);
  initializeGame(job, newerBackup, { isFirstStart: loadResult.status === "new" && !newerBackup });
  reportQuarantinedState(job, loadResult, { isRestored: !!newerBackup });
  if (loadResult.status === "valid" || newerBackup || !backups?.readFailure) return;
  const text = `The handout "${AUTOMATIC_BACKUP_NAME}" is ${BACKUP_READ_FAILURE_TEXTS[backups.readFailure]}, and is left as it is.`;
  job.outbox.addLine([GM_AUDIENCE], "Backup", text);
}

function applyLateBackup(job: Job, backups: BackupReadResult, startupSnapshot: Backup): void {
  const newerBackup = selectStartupBackup(backups, "valid");
  if (!newerBackup) return;
  initializeGame(job, {
    ...newerBackup,
    backup: mergeLateBackup(newerBackup.backup, backups.initialState.backup, startupSnapshot),
  });
}

async function warnIfBackupIsOverdue(
  backupsPromise: Promise<BackupReadResult>,
  loadResult: StateLoadResult,
): Promise<void> {
  if (await withTimeout(BACKUP_WARNING_DELAY_MS, backupsPromise)) return;
  const consequence =
    loadResult.status === "valid" ? "the backup is not kept current" : "HardKnocks does nothing";
  const text = `Roll20 has not yet sent the handout "${AUTOMATIC_BACKUP_NAME}". Until it does, ${consequence}. To go on without it, rename the handout and restart the sandbox.`;
  sendMessage(GM_AUDIENCE, renderGmAlert("Waiting for the backup", "warning", text));
}

/**
 * With a valid state, the script starts after `BACKUP_TIMEOUT_MS` even if the backup has not been
 * read. Otherwise it waits for the backup: default settings would write 0 to the bar of a hero
 * Downed at -3.
 */
export async function startScript(): Promise<void> {
  const loadResult = loadState();
  getAllTokens().forEach(indexToken);
  const backupsPromise = readAutomaticBackups();
  withErrorHandler(warnIfBackupIsOverdue)(backupsPromise, loadResult);
  const backups = await (loadResult.status === "valid"
    ? withTimeout(BACKUP_TIMEOUT_MS, backupsPromise)
    : backupsPromise);
  startJobQueue((job) => runStartupJob(job, loadResult, backups));
  if (backups) return;
  const startupSnapshot = await new Promise<Backup>((resolve) =>
    enqueueJob(() => resolve(cloneJson(createBackup()))),
  );
  const lateBackups = await backupsPromise;
  enqueueJob((job) => applyLateBackup(job, lateBackups, startupSnapshot));
}
