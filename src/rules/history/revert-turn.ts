// Back removes the entries of one Next from a creature's record. Later entries are kept as if they
// had preceded that Next: a hit that the GM entered late becomes the last of the previous turn.
import type { RuleEnvironment } from "../action-context.ts";
import type { Action } from "../action.ts";
import { hasCondition, isRollDue, isRollDueAtOnce, unpackCreature } from "../creature.ts";
import { ignoreViolation } from "../violations.ts";
import { isRollOrTick } from "./history-window.ts";
import {
  type CreatureRecord,
  getAllEntries,
  getEffectiveEntries,
  type HistoryEntry,
  recordEntry,
  type UndoGroup,
} from "./history.ts";
import { adaptEntryForReplay, replayHistory } from "./replay.ts";

/** Selects the entries with one of `actionTypes` in the epoch `epochId`. */
export interface RevertScope {
  epochId: number;
  actionTypes: Action["type"][];
  /** The preceding epoch, to which the remaining entries of `epochId` move. */
  previousEpochId?: number;
}

const isInScope = (entry: HistoryEntry, { epochId, actionTypes }: RevertScope): boolean =>
  entry.epochId === epochId && actionTypes.includes(entry.action.type);

export const getEntriesInScope = (
  { history }: CreatureRecord,
  scope: RevertScope,
): HistoryEntry[] => getEffectiveEntries(history).filter((entry) => isInScope(entry, scope));

/**
 * Whether a later entry would change its meaning without `turnStart`: a block would have no
 * reaction to spend, or the turn's save would count as one that was due before the turn.
 */
function dependsOnTurnStart(
  turnStart: HistoryEntry,
  { id, action, before }: HistoryEntry,
): boolean {
  if (id <= turnStart.id) return false;
  const creatureAtStart = unpackCreature(turnStart.before);
  if (action.type === "damage") return !!action.block && !creatureAtStart.hasReaction;
  const isTurnSave = isRollOrTick(action) && !isRollDueAtOnce(unpackCreature(before));
  return isTurnSave && isRollDue(creatureAtStart);
}

/** Applies the entries of an undo group on top of `record`. */
function replayGroup(
  record: CreatureRecord,
  { id: groupId, entries, amendment }: UndoGroup,
  environment: RuleEnvironment,
): CreatureRecord {
  const pendingEntries = amendment ? entries.filter(({ isImplicit }) => !isImplicit) : [];
  const [firstAmended] = pendingEntries;
  if (amendment && firstAmended) {
    const firstSuperseded = getAllEntries(record.history).find(({ id }) => id >= firstAmended.id);
    const initialCreature = firstSuperseded
      ? unpackCreature(firstSuperseded.before)
      : record.creature;
    const replay = { amendmentId: amendment.id, initialCreature, pendingEntries };
    record = replayHistory(record, replay, groupId, environment);
  }
  for (const entry of entries.slice(pendingEntries.length)) {
    const [creature, pendingEntry] = adaptEntryForReplay(record.creature, entry, environment);
    const targetGroupId = entry.isImplicit ? entry.id : groupId;
    record = recordEntry({ ...record, creature }, pendingEntry, targetGroupId, environment);
  }
  return record;
}

/** Replays `record` from `firstEntry` on, omitting `revertedEntries`. */
function replayWithoutEntries(
  record: CreatureRecord,
  firstEntry: HistoryEntry,
  revertedEntries: HistoryEntry[],
  environment: RuleEnvironment,
): CreatureRecord {
  const isFirstEntry = ({ id }: HistoryEntry): boolean => id === firstEntry.id;
  const groupIndex = record.history.findIndex(({ entries }) => entries.some(isFirstEntry));
  const splitGroup = record.history[groupIndex]!;
  const entryIndex = splitGroup.entries.findIndex(isFirstEntry);

  const retainedGroups = record.history.slice(0, groupIndex);
  if (entryIndex > 0)
    retainedGroups.push({ ...splitGroup, entries: splitGroup.entries.slice(0, entryIndex) });
  const remainder = splitGroup.entries.slice(entryIndex).filter(({ isSkipped }) => !isSkipped);
  const replayedGroups: UndoGroup[] = [
    { id: splitGroup.id, entries: remainder },
    ...record.history.slice(groupIndex + 1),
  ];

  let result: CreatureRecord = {
    creature: unpackCreature(splitGroup.entries[entryIndex]!.before),
    history: retainedGroups,
  };
  for (const group of replayedGroups) {
    const entries = group.entries.filter(
      ({ id }) => !revertedEntries.some((entry) => entry.id === id),
    );
    result = replayGroup(result, { ...group, entries }, environment);
  }
  return result;
}

const mapEntries = (
  history: UndoGroup[],
  transform: (entry: HistoryEntry) => HistoryEntry,
): UndoGroup[] => history.map((group) => ({ ...group, entries: group.entries.map(transform) }));

/**
 * A creature with an empty history has no entry for a turn that had no effect on it. If it was
 * "up", that turn cost it nothing, so `latestTurn` is cleared to let the turn start again.
 */
function revertUnrecordedTurn(
  { creature, history }: CreatureRecord,
  epochId: number,
): CreatureRecord {
  // A combat's first turn has no epoch of its own, so its entries are found by `latestTurn`.
  const firstEntry = getEffectiveEntries(history).find(
    ({ before }) => before.latestTurn?.id === epochId,
  );
  const creatureAtStart = unpackCreature(firstEntry?.before ?? creature);
  if (creatureAtStart.latestTurn?.id !== epochId || !hasCondition(creatureAtStart, "up"))
    return { creature, history };
  const clearLatestTurn = (entry: HistoryEntry): HistoryEntry => ({
    ...entry,
    before: { ...entry.before, latestTurn: null },
  });
  return {
    creature: { ...creature, latestTurn: null },
    history: mapEntries(history, clearLatestTurn),
  };
}

function moveToPreviousEpoch(
  { creature, history }: CreatureRecord,
  { epochId, previousEpochId = epochId }: RevertScope,
): CreatureRecord {
  const moveEntry = (entry: HistoryEntry): HistoryEntry =>
    entry.epochId === epochId ? { ...entry, epochId: previousEpochId } : entry;
  return { creature, history: mapEntries(history, moveEntry) };
}

/** Reverts the entries in `scope`. Returns undefined if a later entry depends on them. */
export function revertEntries(
  record: CreatureRecord,
  scope: RevertScope,
  environment: RuleEnvironment,
): CreatureRecord | undefined {
  const revertedEntries = getEntriesInScope(record, scope);
  const turnStart = revertedEntries.find(({ action }) => action.type === "start-turn");
  if (
    turnStart &&
    getEffectiveEntries(record.history).some((entry) => dependsOnTurnStart(turnStart, entry))
  )
    return undefined;
  const [firstEntry] = revertedEntries;
  const revertedRecord = firstEntry
    ? ignoreViolation(() => replayWithoutEntries(record, firstEntry, revertedEntries, environment))
    : revertUnrecordedTurn(record, scope.epochId);
  return revertedRecord && moveToPreviousEpoch(revertedRecord, scope);
}
