// The only writer of the combat state. rules/time/combat-phase.ts defines the phase transitions.
import {
  type CombatTransition,
  getNextPhase,
  getPreviousPhase,
  isCombatPhaseActive,
} from "../rules/time/combat-phase.ts";
import type { TrackerRows } from "../rules/time/tracker-moves.ts";
import { EMPTY_TURN_LOG, type TrackerTurn, type TurnLog } from "../rules/time/turn-log.ts";
import { allocateId, getLatestId } from "./ids.ts";
import type { TrackerState } from "./schema.ts";
import { storedState } from "./stored.ts";

export const getTrackerState = (): Readonly<TrackerState> => storedState.tracker;

export const isCombatActive = (): boolean => isCombatPhaseActive(getTrackerState().phase);

/** True while a call for initiative is active, and from the first row until the first Next. */
export const isInitiativeOpen = (): boolean =>
  getTrackerState().initiativeCallId > 0 || getTrackerState().phase === "rolling";

type TrackerChanges = Partial<Omit<TrackerState, "phase">>;

function updateTrackerState(changes: TrackerChanges, phase = getTrackerState().phase): void {
  storedState.tracker = { ...storedState.tracker, ...changes, phase };
}

const applyCombatTransition = (transition: CombatTransition, changes: TrackerChanges): void =>
  updateTrackerState(
    { interrupted: undefined, ...changes },
    getNextPhase(getTrackerState().phase, transition),
  );

/** Allocates a new `epochId`, which separates later history entries from the last turn. */
export const beginNewEpoch = (): void => updateTrackerState({ epochId: allocateId() });

export const setTrackerRows = ({ rowKeys, totals }: TrackerRows): void =>
  updateTrackerState({ rowKeys, totals });
export const setTurnLog = (turns: TurnLog): void => updateTrackerState({ turns });
export const setClosedTrackerWarned = (hasWarnedOfClosedTracker: boolean): void =>
  updateTrackerState({ hasWarnedOfClosedTracker });
export const setUnsortedChanges = (unsortedChanges: TrackerState["unsortedChanges"]): void =>
  updateTrackerState({ unsortedChanges });
export const setInitiativeRanks = (ranks: TrackerState["ranks"]): void =>
  updateTrackerState({ ranks });

/**
 * Records that `tokenIds` have rolled initiative in this combat. An `id` of 0 means that the time
 * of the rolls is unknown.
 */
export function recordInitiativeRolls(
  tokenIds: string[],
  id = tokenIds.length ? allocateId() : 0,
): void {
  updateTrackerState({
    initiativeRollIds: {
      ...getTrackerState().initiativeRollIds,
      ...Object.fromEntries(tokenIds.map((tokenId) => [tokenId, id])),
    },
  });
}

/** Returns the ids of the tokens that rolled after `sinceId`, by default after the last Next. */
export const getRecentInitiativeRolls = (sinceId = getTrackerState().epochId): string[] =>
  Object.entries(getTrackerState().initiativeRollIds).flatMap(([tokenId, id]) =>
    id > sinceId ? tokenId : [],
  );

/**
 * Starts a combat, which retains the recent initiative rolls. An active call for initiative ends if
 * `phase` was "running".
 */
export function recordCombatStart(): void {
  const { phase, initiativeCallId, ranks } = getTrackerState();
  const recentTokenIds = getRecentInitiativeRolls();
  const retainedRanks = Object.entries(ranks).filter(
    ([id]) => isCombatPhaseActive(phase) && recentTokenIds.includes(id),
  );
  applyCombatTransition("initiative", {
    epochId: allocateId(),
    initiativeCallId: phase === "running" ? 0 : initiativeCallId,
    initiativeRollIds: {},
    ranks: Object.fromEntries(retainedRanks),
    turns: EMPTY_TURN_LOG,
    unsortedChanges: undefined,
  });
  recordInitiativeRolls(recentTokenIds);
}

export function recordInitiativeCall(): void {
  const recentTokenIds = getRecentInitiativeRolls();
  updateTrackerState({ initiativeRollIds: {} });
  recordInitiativeRolls(recentTokenIds);
  updateTrackerState({ initiativeCallId: allocateId() });
}

export function recordTurnAdvance(epochId: number): void {
  const previous = getTrackerState();
  // A combat is confirmed only by the first Next, but its start is the epoch of the first roll.
  const combatStartId = previous.phase === "rolling" ? previous.epochId : getLatestId();
  applyCombatTransition("next", {
    epochId,
    ...(previous.phase !== "running" && { combatStartId }),
  });
}

/**
 * Reverts the Next that began the turn `id`, for Back. A later rest or end of combat is not
 * reverted.
 */
export function recordTurnRevert({ id, previousTracker }: TrackerTurn): void {
  const { phase, epochId } = getTrackerState();
  if (!previousTracker || id !== epochId) return;
  updateTrackerState(
    { epochId: previousTracker.epochId },
    getPreviousPhase(phase, "next", previousTracker.phase),
  );
}

/** Records that the GM called a rest or advanced time, in the undo group `undoGroupId`. */
export function recordCombatInterruption(undoGroupId: number): void {
  const { phase, initiativeCallId, interrupted } = getTrackerState();
  applyCombatTransition("rest", {
    initiativeCallId: 0,
    timeAdvanceId: getLatestId(),
    interrupted: isCombatPhaseActive(phase)
      ? { phase, initiativeCallId, undoGroupId }
      : interrupted,
  });
}

export function revertCombatInterruption({
  phase,
  initiativeCallId,
}: NonNullable<TrackerState["interrupted"]>): void {
  updateTrackerState(
    { initiativeCallId, interrupted: undefined },
    getPreviousPhase(getTrackerState().phase, "rest", phase),
  );
}

/** Records that the tracker was closed or cleared. */
export function recordCombatEnd({ keepsCall = false } = {}): void {
  applyCombatTransition("close", {
    epochId: allocateId(),
    ...(!keepsCall && { initiativeCallId: 0, combatEndId: getLatestId() }),
  });
}

/** Records that the tracker was opened with the previous combat's rows. */
export const recordTrackerReopened = (): void => applyCombatTransition("open", {});

/** Restores the combat state from a backup that is newer than the stored state. */
export function restoreTrackerState(savedTracker: TrackerState): void {
  storedState.tracker = { ...savedTracker, epochId: allocateId() };
}
