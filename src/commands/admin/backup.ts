import {
  renderBold,
  renderButton,
  renderButtonRow,
  renderLine,
  renderListItem,
  renderPanel,
  renderSmallText,
} from "../../cards/components.ts";
import type { Html } from "../../cards/html.ts";
import { BACKUP_READ_FAILURE_TEXTS } from "../../cards/notices.ts";
import { getDisplayName } from "../../engine/creatures/audience.ts";
import { evictDeletedCreatures } from "../../engine/creatures/eviction.ts";
import { getHandlesById } from "../../engine/creatures/handles.ts";
import type { Job } from "../../engine/jobs/job.ts";
import { claimTickedBoxes, hasUncountedLoss } from "../../engine/output/boxes.ts";
import { getAllHandouts } from "../../roll20/journal.ts";
import { getTextProperty, type Roll20Object } from "../../roll20/objects.ts";
import { withTimeout } from "../../roll20/sandbox.ts";
import { hasLossesSince } from "../../rules/creature-fields.ts";
import { getActiveDeathRule } from "../../rules/death-rule-registry.ts";
import { evictAllBars } from "../../sheets/registry.ts";
import {
  AUTOMATIC_BACKUP_NAME,
  type BackupReadFailure,
  findBackupHandouts,
  findGmOnlyHandouts,
  MANUAL_BACKUP_NAME,
  readBackup,
} from "../../state/backup/handouts.ts";
import { matchBackupCreatures, restoreBackup } from "../../state/backup/restore.ts";
import { isAutomaticBackup, writeManualBackup } from "../../state/backup/writer.ts";
import { getCreatureRecord } from "../../state/creatures.ts";
import type { Backup } from "../../state/schema.ts";
import { getSettings, getUnlinkedHpBar } from "../../state/settings.ts";
import { normalizeName, pluralize } from "../../util/text.ts";
import type { CommandContext } from "../core/command-context.ts";
import type { CommandGroup } from "../core/command-definition.ts";
import { UserInputError } from "../core/errors.ts";
import { applySettings, getManagedAndPlayerHandles } from "./settings.ts";

const BACKUP_READ_TIMEOUT_MS = 60_000;
/** For a handout that is probably not a backup. */
const PROBE_READ_TIMEOUT_MS = 2000;
const MAX_LISTED_BACKUPS = 12;
const MAX_LISTED_CREATURES = 12;
const MAX_HANDOUT_NAME_LENGTH = 80;
const MAX_MISSING_NAMES_LENGTH = 600;

/** A handout that was read. */
interface BackupCandidate<Content = Backup | BackupReadFailure> {
  id: string;
  name: string;
  backup: Content;
}

export function runBackupCommand(context: CommandContext): void {
  const countText = pluralize(writeManualBackup(), "creature");
  context.replyWithLine(
    "Backup",
    `The settings and ${countText} are in the handout "${MANUAL_BACKUP_NAME}". !hk restore goes back to them.`,
  );
}

const formatBackupDate = ({ savedAt }: Backup): string =>
  savedAt
    ? `saved ${new Date(savedAt).toISOString().slice(0, 16).replace("T", " ")} UTC`
    : "undated";

export function describeRestoredBackup(name: string, backup: Backup): string {
  const { matches, missingNames } = matchBackupCreatures(backup);
  const summary = `Restored the settings and ${pluralize(matches.length, "creature")} from "${name}", ${formatBackupDate(backup)}.`;
  if (!missingNames.length) return summary;
  const namesText = missingNames.join(", ").slice(0, MAX_MISSING_NAMES_LENGTH);
  return `${summary} Not found in this game: ${namesText}. The handout still holds them. Once each name is that of one character, type !hk restore.`;
}

function promptToConfirmRestore(
  context: CommandContext,
  { id, name, backup }: BackupCandidate<Backup>,
  refundedIds: string[],
): void {
  const names = refundedIds
    .slice(0, MAX_LISTED_CREATURES)
    .flatMap((creatureId) => getHandlesById(creatureId).slice(0, 1).map(getDisplayName));
  context.replyWithLine("Restore?", [
    `"${name}", ${formatBackupDate(backup)}, is from before a loss, such as a Death Save, a failure or shield damage. It would give it back to: ${[...new Set(names)].join(", ")}. Undo cannot take a restore back.`,
    renderButtonRow(
      renderButton("Restore anyway", `!hk restore ${id} --confirm`, { isPrimary: true }),
    ),
  ]);
}

/**
 * Replaces the settings and the records of `creatureIds` with those in `backup`. The HP on the bar
 * or sheet is kept, and the condition is derived from it where the two disagree. A displayed 0 may
 * stand for a negative HP, which is then taken from a record: the 2024 sheet clamps HP at 0, and so
 * does the death rule with which a new game starts. The caller must first commit `job`.
 */
function applyBackup(job: Job, backup: Backup, creatureIds: string[]): void {
  const previousHpBar = getUnlinkedHpBar();
  const wasNegativeHpTracked = !!getActiveDeathRule(getSettings()).saves?.causesBleeding;
  const previousHpById = new Map(creatureIds.map((id) => [id, getCreatureRecord(id).creature.hp]));
  const replacedIds = restoreBackup(backup);
  if (getUnlinkedHpBar() !== previousHpBar) evictAllBars();
  for (const handle of replacedIds.flatMap(getHandlesById)) {
    const recordedHp = wasNegativeHpTracked
      ? previousHpById.get(handle.id)
      : getCreatureRecord(handle.id).creature.hp;
    const isAtZero = handle.hitPoints.read().hp === 0;
    handle.hitPoints.resetBaseline();
    if (isAtZero)
      job
        .loadCreature(handle)
        ?.applyAction({ type: "sync-values", hp: Math.min(0, recordedHp ?? 0) });
  }
  evictDeletedCreatures();
}

/** Restores `candidate`. If that would refund a loss, requires `--confirm` first. */
function restoreOrPrompt(
  context: CommandContext,
  candidate: BackupCandidate<Backup>,
  commandGroups: CommandGroup[],
): void {
  const { name, backup } = candidate;
  context.job.loadCreatures(getManagedAndPlayerHandles());
  const { matches } = matchBackupCreatures(backup);
  const uncountedIds = matches
    .filter(([id, , creature]) =>
      getHandlesById(id).some((handle) => hasUncountedLoss(handle, creature, backup.settings)),
    )
    .map(([id]) => id);
  const refundedIds = matches
    .filter(
      ([id, , creature]) =>
        uncountedIds.includes(id) || hasLossesSince(getCreatureRecord(id).creature, creature),
    )
    .map(([id]) => id);
  if (refundedIds.length && !context.flags.has("confirm"))
    return promptToConfirmRestore(context, candidate, refundedIds);
  const creatureIds = matches.map(([id]) => id);
  context.job.commit();
  uncountedIds.flatMap(getHandlesById).forEach(claimTickedBoxes);
  applyBackup(context.job, backup, creatureIds);
  applySettings(context.job, commandGroups);
  context.replyWithLine("Backup", describeRestoredBackup(name, backup));
}

/** `query` is a handout's name or, from a button, its id. If empty, matches the backup handouts. */
function findMatchingHandouts(query: string): Roll20Object[] {
  if (!query) return findBackupHandouts();
  return getAllHandouts().filter(
    (handout) =>
      handout.id === query ||
      normalizeName(getTextProperty(handout, "name")) === normalizeName(query),
  );
}

async function readCandidate(handout: Roll20Object, timeoutMs: number): Promise<BackupCandidate> {
  const name = getTextProperty(handout, "name").slice(0, MAX_HANDOUT_NAME_LENGTH);
  const backup = await withTimeout(timeoutMs, readBackup(handout));
  return { id: handout.id, name, backup: backup ?? "timeout" };
}

/** Reads all of `matchingHandouts`, and those of `otherHandouts` that contain a renamed backup. */
async function readCandidates(
  matchingHandouts: Roll20Object[],
  otherHandouts: Roll20Object[],
): Promise<BackupCandidate[]> {
  const [matching, probed] = await Promise.all([
    Promise.all(matchingHandouts.map((handout) => readCandidate(handout, BACKUP_READ_TIMEOUT_MS))),
    Promise.all(otherHandouts.map((handout) => readCandidate(handout, PROBE_READ_TIMEOUT_MS))),
  ]);
  const candidates = [...matching, ...probed.filter(({ backup }) => typeof backup !== "string")];
  // The automatic backup holds the current state, so it is offered only if it is the sole one.
  const automaticId = matchingHandouts.find(isAutomaticBackup)?.id;
  return candidates.length > 1 ? candidates.filter(({ id }) => id !== automaticId) : candidates;
}

function renderCandidateRow({ id, name, backup }: BackupCandidate): Html {
  if (typeof backup === "string")
    return renderListItem([renderBold(name), renderSmallText(BACKUP_READ_FAILURE_TEXTS[backup])]);
  const countText = pluralize(Object.keys(backup.creatures).length, "creature");
  const restoreButton = renderButton("Restore", `!hk restore ${id}`);
  return renderListItem([
    renderBold(name),
    renderSmallText(`${countText}, ${formatBackupDate(backup)}`),
    restoreButton,
  ]);
}

/** Lists `candidates`, newest first and unreadable last. */
function renderCandidatesPanel(candidates: BackupCandidate[]): Html {
  const getSortKey = ({ backup }: BackupCandidate): number =>
    typeof backup === "string" ? -1 : (backup.savedAt ?? 0);
  const rows = candidates
    .sort((a, b) => getSortKey(b) - getSortKey(a))
    .slice(0, MAX_LISTED_BACKUPS)
    .map(renderCandidateRow);
  const overflowHint =
    candidates.length > MAX_LISTED_BACKUPS &&
    renderLine("For an older one, type !hk restore NAME.");
  return renderPanel("Restore which backup?", [rows, overflowHint]);
}

export function runRestoreCommand(context: CommandContext, commandGroups: CommandGroup[]): void {
  const query = context.words.join(" ");
  const matchingHandouts = findMatchingHandouts(query);
  const otherHandouts = query
    ? []
    : findGmOnlyHandouts().filter(({ id }) => !matchingHandouts.some((match) => match.id === id));
  context.continueAfter(readCandidates(matchingHandouts, otherHandouts), (candidates) => {
    if (!candidates.length)
      throw new UserInputError(
        `There is no handout "${query || AUTOMATIC_BACKUP_NAME}". Nothing was changed.`,
      );
    if (candidates.length > 1) return context.reply(renderCandidatesPanel(candidates));
    const { id, name, backup } = candidates[0]!;
    if (typeof backup === "string")
      throw new UserInputError(
        `The backup in "${name}" is ${BACKUP_READ_FAILURE_TEXTS[backup]}. Nothing was changed.`,
      );
    restoreOrPrompt(context, { id, name, backup }, commandGroups);
  });
}
