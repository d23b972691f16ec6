// Maintains the turn log, and decides which turns start and end.
import { renderRollPrompt } from "../../cards/prompts.ts";
import { hasCondition } from "../../rules/creature.ts";
import { canRollSave } from "../../rules/death-rule-registry.ts";
import { isApparentlyDying } from "../../rules/display/secrets.ts";
import { getEffectiveEntries } from "../../rules/history/history.ts";
import {
  deferCurrentTurn,
  findUpcomingTurn,
  hasStartedOrSavedForTurn,
  type TrackerTurn,
  withCurrentTurn,
} from "../../rules/time/turn-log.ts";
import { allocateId } from "../../state/ids.ts";
import { getSettings } from "../../state/settings.ts";
import {
  getTrackerState,
  recordTurnAdvance,
  recordTurnRevert,
  setTurnLog,
} from "../../state/tracker.ts";
import { getLast } from "../../util/array.ts";
import { getPrivateAudience, getPromptAudience } from "../creatures/audience.ts";
import type { Job } from "../jobs/job.ts";
import { createCreatureView } from "../messages/creature-view.ts";
import { getRowCondition, getRowRecord } from "./rows.ts";
import {
  applyLateTurnStart,
  applyTurnStart,
  endOpenTurns,
  loadRowCreature,
  revertEntriesInScope,
} from "./turn-effects.ts";

/** The `conditionAtStart` of a placeholder turn, whose start is never applied. */
const PLACEHOLDER_CONDITION = "";

const getCurrentTurn = (): TrackerTurn | undefined => getLast(getTrackerState().turns.passed);

const isTurnTaken = (turn: TrackerTurn): boolean =>
  hasStartedOrSavedForTurn(getRowRecord(turn.rowKey), turn);

export function createTurn(rowKey: string, { isStartPending = true } = {}): TrackerTurn {
  return {
    rowKey,
    id: allocateId(),
    isStartPending,
    conditionAtStart: getRowCondition(rowKey),
    dice: [],
  };
}

/** For a row that reaches the top mid-combat without a Next, as by a sort. No start is applied. */
export function createTurnInProgress(rowKey: string): TrackerTurn {
  const { latestTurn } = getRowRecord(rowKey).creature;
  const turn = createTurn(rowKey, { isStartPending: false });
  return latestTurn?.open ? { ...turn, id: latestTurn.id } : turn;
}

const createPlaceholderTurn = (rowKey: string): TrackerTurn => ({
  ...createTurn(rowKey, { isStartPending: false }),
  conditionAtStart: PLACEHOLDER_CONDITION,
});

/**
 * Returns whether the save of the coming turn of `rowKey` may be rolled early. If so, that turn
 * will not prompt for the save again.
 */
export function reserveNextTurnSave(rowKey: string | undefined): boolean {
  if (!rowKey) return false;
  const { turns } = getTrackerState();
  const upcomingTurn = findUpcomingTurn(turns, rowKey);
  if (upcomingTurn) return upcomingTurn.isStartPending && !isTurnTaken(upcomingTurn);
  setTurnLog({ ...turns, upcoming: [...turns.upcoming, createTurn(rowKey)] });
  return true;
}

/** Applies Next. With `isDelay`, the current turn stays open until its row is on top again. */
export function advanceTurn(
  job: Job,
  rowKey: string,
  { isDelay = false, mayBeBack = false } = {},
): void {
  const { epochId, phase, turns } = getTrackerState();
  const { passed, upcoming } = isDelay ? deferCurrentTurn(turns) : turns;
  const nextTurn = findUpcomingTurn(turns, rowKey) ?? createTurn(rowKey);
  const outgoingTurn = getLast(turns.passed);
  const skipsStart = !!outgoingTurn && !outgoingTurn.isStartPending && !isTurnTaken(outgoingTurn);
  recordTurnAdvance(nextTurn.id);
  // Apply the missed starts, and an undone start in a Last Stand, or that would last 3 turns.
  const startedTurns = passed.map((turn) =>
    turn.isStartPending || turn.conditionAtStart === "last-stand"
      ? applyLateTurnStart(job, turn)
      : turn,
  );
  endOpenTurns(job, upcoming);
  const incomingTurn = { ...nextTurn, previousTracker: { epochId, phase }, mayBeBack, skipsStart };
  const currentTurn = nextTurn.isStartPending ? applyTurnStart(job, incomingTurn) : incomingTurn;
  setTurnLog(withCurrentTurn({ passed: startedTurns, upcoming }, currentTurn));
}

/** The dice in the history entry for the start of `turn`. An amendment may have added to them. */
function findTurnDice({ id, rowKey }: TrackerTurn): TrackerTurn["dice"] | undefined {
  // A turn starts a second time if a rest ended it, and Back and Next then return to it.
  const starts = getEffectiveEntries(getRowRecord(rowKey).history).filter(
    ({ action }) => action.type === "start-turn" && action.turnId === id,
  );
  return getLast(starts)?.dice;
}

/** Applies Back. `rowKey` is the new top row. */
export function revertTurn(job: Job, rowKey: string): void {
  const { epochId, phase, turns } = getTrackerState();
  const [outgoingTurn, previousTurn] = [...turns.passed].reverse();
  // The first turn of a combat began without a Next, and so has no epoch of its own.
  if (phase === "rolling") revertEntriesInScope(job, { epochId, actionTypes: ["start-turn"] });
  const dice = outgoingTurn && findTurnDice(outgoingTurn);
  if (outgoingTurn) {
    revertEntriesInScope(job, {
      epochId: outgoingTurn.id,
      actionTypes: ["end-turn", "start-turn"],
      previousEpochId: outgoingTurn.previousTracker?.epochId,
    });
    recordTurnRevert(outgoingTurn);
  }
  const { passed, upcoming } = deferCurrentTurn(turns, {
    isStartPending: outgoingTurn?.conditionAtStart !== PLACEHOLDER_CONDITION,
    ...(dice && { dice }),
  });
  if (previousTurn?.rowKey === rowKey) {
    const resumedTurn = { ...previousTurn, isStartPending: !outgoingTurn?.skipsStart };
    setTurnLog({ passed: [...passed.slice(0, -1), resumedTurn], upcoming });
  } else {
    // Back has gone past the first logged turn.
    setTurnLog({ passed: [createPlaceholderTurn(rowKey)], upcoming });
  }
}

/**
 * Treats the latest tracker move as Back. `cardTurnId` is the turn on whose card the GM clicked:
 * the current turn, or the previous one if the move produced no card. Returns false if the move can
 * no longer be reinterpreted.
 */
export function reinterpretMoveAsBack(job: Job, cardTurnId: number): boolean {
  const turn = getCurrentTurn();
  if (!turn?.mayBeBack || getTrackerState().epochId !== turn.id) return false;
  if (![turn.id, turn.previousTracker?.epochId].includes(cardTurnId)) return false;
  // Revert the mistaken Next, and continue to the previous turn of the same row.
  do {
    const [, previousTurn] = [...getTrackerState().turns.passed].reverse();
    revertTurn(job, previousTurn?.rowKey ?? turn.rowKey);
  } while (getCurrentTurn()?.rowKey !== turn.rowKey);
  return true;
}

/**
 * Before the first Next, a later roll may still displace the top row `rowKey`. So a harmless turn
 * start is applied and may be reverted, while a save is prompted for but is not yet due.
 */
export function beginProvisionalFirstTurn(job: Job, rowKey: string): void {
  const { epochId, turns } = getTrackerState();
  const previousTurn = getLast(turns.passed);
  if (previousTurn && previousTurn.rowKey !== rowKey)
    revertEntriesInScope(job, { epochId, actionTypes: ["start-turn"] }, { isTopRowChanged: true });
  const retainedTurns = turns.passed.filter(
    (turn) => turn.conditionAtStart !== "up" && (isTurnTaken(turn) || turn.dice.length > 0),
  );
  const turnLog = { passed: [], upcoming: [...turns.upcoming, ...retainedTurns] };
  const turn = {
    ...(findUpcomingTurn(turnLog, rowKey) ?? createTurn(rowKey)),
    conditionAtStart: getRowCondition(rowKey),
  };
  setTurnLog(withCurrentTurn(turnLog, turn));

  const loaded = loadRowCreature(job, rowKey);
  if (!loaded || isTurnTaken(turn)) return;
  const { creature } = loaded;
  if (!canRollSave(creature) && !isApparentlyDying(creature) && !hasCondition(creature, "spent"))
    applyTurnStart(job, turn);
  const hasTurnChanged =
    previousTurn?.rowKey !== rowKey || previousTurn.conditionAtStart !== turn.conditionAtStart;
  // The GM gets the prompt too, to roll for an absent player.
  if (hasTurnChanged && getSettings().rolls === "ask" && canRollSave(creature))
    job.outbox.addPanel(
      [...getPromptAudience(loaded.handle), ...getPrivateAudience(loaded.handle)],
      renderRollPrompt(createCreatureView(loaded)),
    );
}
