// Applies the start and end of a turn, and the end of a combat, to the creatures.
import { renderPlayOutPrompt } from "../../cards/prompts.ts";
import { describeUndoneAction } from "../../cards/undo-descriptions.ts";
import { GM_AUDIENCE } from "../../roll20/chat.ts";
import type { Action } from "../../rules/action.ts";
import { type Creature, hasCondition, isManaged, unpackCreature } from "../../rules/creature.ts";
import { getApparentCreature } from "../../rules/display/secrets.ts";
import {
  getEffectiveEntries,
  type HistoryEntry,
  type UndoGroup,
} from "../../rules/history/history.ts";
import {
  getEntriesInScope,
  revertEntries,
  type RevertScope,
} from "../../rules/history/revert-turn.ts";
import { canBePlayedOut } from "../../rules/time/play-out.ts";
import {
  canStartTurnLate,
  hasStartedOrSavedForTurn,
  type TrackerTurn,
} from "../../rules/time/turn-log.ts";
import { allocateId } from "../../state/ids.ts";
import { getLast } from "../../util/array.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import { revertToRecord } from "../creatures/undo.ts";
import type { Job } from "../jobs/job.ts";
import { getRowCondition, getRowHandle, getRowRecord } from "./rows.ts";

/** Returns undefined for an unmanaged creature, on which a turn has no effect. */
export function loadRowCreature(job: Job, rowKey: string): LoadedCreature | undefined {
  const handle = isManaged(getRowRecord(rowKey).creature) ? getRowHandle(rowKey) : undefined;
  return handle && job.loadCreature(handle);
}

/** Returns the updated `turn`, to be stored in the turn log. */
export function applyTurnStart(job: Job, turn: TrackerTurn): TrackerTurn {
  const loaded = loadRowCreature(job, turn.rowKey);
  const startedTurn = {
    ...turn,
    isStartPending: false,
    conditionAtStart: getRowCondition(turn.rowKey),
  };
  if (!loaded) return startedTurn;
  const hasSaved = hasStartedOrSavedForTurn(loaded, turn);
  const undoGroupId = allocateId();
  const action: Action = { type: "start-turn", turnId: turn.id, ...(hasSaved && { hasSaved }) };
  loaded.applyAction(action, undoGroupId, turn.dice);
  return loaded.revision === undoGroupId
    ? { ...startedTurn, dice: getLast(loaded.historyWindow.entries)!.dice }
    : startedTurn;
}

/** Starts a `turn` that the tracker has already left, such as the first of a combat. */
export function applyLateTurnStart(job: Job, turn: TrackerTurn): TrackerTurn {
  const loaded = turn.conditionAtStart === "up" ? undefined : loadRowCreature(job, turn.rowKey);
  if (!loaded || !canStartTurnLate(loaded, turn)) return { ...turn, isStartPending: false };
  const firstEventIndex = loaded.events.length;
  const startedTurn = applyTurnStart(job, turn);
  const firstEvent = loaded.events[firstEventIndex];
  if (firstEvent)
    loaded.addEvent({ type: "late-turn", visibility: firstEvent.visibility }, firstEventIndex);
  return startedTurn;
}

/** Ends every open turn that is not in `deferredTurns`, including one whose end was undone. */
export function endOpenTurns(job: Job, deferredTurns: TrackerTurn[] = []): void {
  const hasTurnToEnd = ({ latestTurn }: Creature): boolean =>
    !!latestTurn?.open && !deferredTurns.some(({ id }) => id === latestTurn.id);
  for (const loaded of job.loadManagedCreatures(hasTurnToEnd))
    loaded.applyAction({ type: "end-turn" });
}

const wasReportedOnCard = ({ isImplicit, before }: HistoryEntry): boolean =>
  !isImplicit && !hasCondition(getApparentCreature(unpackCreature(before)), "up", "dead");

/** Returns the action to name when `scope` is reverted, or undefined if no card reported one. */
function findReportedAction(loaded: LoadedCreature, scope: RevertScope): Action | undefined {
  const action = getEntriesInScope(loaded, scope).find(wasReportedOnCard)?.action;
  if (!action) return undefined;
  return action.type === "start-turn" ? action : { type: "end-turn" };
}

/** Reverts each creature's history entries in `scope`: those of one Next, or of an undone rest. */
export function revertEntriesInScope(
  job: Job,
  scope: RevertScope,
  { isTopRowChanged = false } = {},
): void {
  const isAffected = (creature: Creature, history: UndoGroup[]): boolean =>
    creature.latestTurn?.id === scope.epochId ||
    getEffectiveEntries(history).some(({ epochId }) => epochId === scope.epochId);
  for (const loaded of job.loadManagedCreatures(isAffected)) {
    const action = findReportedAction(loaded, scope);
    const revertedRecord = revertEntries(loaded, scope, loaded.environment);
    if (revertedRecord) {
      revertToRecord(loaded, revertedRecord, action && { action, isTopRowChanged });
    } else if (action) {
      const text = `${loaded.name} has acted since, so ${describeUndoneAction({ action })} stands.`;
      job.outbox.addLine([GM_AUDIENCE], "Not taken back", text);
    }
  }
}

/** Restores reactions, wakes the heroes who are due to wake, and reveals secret outcomes. */
export function applyCombatEnd(job: Job, undoGroupId = allocateId()): void {
  for (const loaded of job.loadManagedCreatures())
    loaded.applyAction({ type: "end-combat" }, undoGroupId);
}

/** Reports to the GM the creatures that still need turns, once the tracker no longer passes any. */
export function offerPlayOut(job: Job): void {
  const isInLastStand = (creature: Creature): boolean => hasCondition(creature, "last-stand");
  for (const loaded of job.loadManagedCreatures(isInLastStand))
    loaded.addEvent({ type: "no-tracker", visibility: "gm" });
  const heroes = job.loadManagedCreatures(canBePlayedOut);
  if (heroes.length) job.outbox.addPanel([GM_AUDIENCE], renderPlayOutPrompt(heroes));
}
