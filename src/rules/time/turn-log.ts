import * as v from "valibot";
import { getLast } from "../../util/array.ts";
import { NonNegativeInteger, unpackCreature } from "../creature.ts";
import { getApparentCreature } from "../display/secrets.ts";
import { isRollOrTick } from "../history/history-window.ts";
import { type CreatureRecord, getEffectiveEntries, type HistoryEntry } from "../history/history.ts";
import { CombatPhase } from "./combat-phase.ts";

// The tracker's passed and upcoming turns. A creature stores the id of its latest turn in
// `latestTurn`, so that no turn start is applied twice.

const MAX_LOGGED_TURNS = 40;

const TrackerTurn = v.object({
  rowKey: v.string(),
  id: NonNegativeInteger,
  /**
   * The turn's start (a save, bleeding) is not applied yet. The Next that reaches or leaves the
   * turn applies it.
   */
  isStartPending: v.boolean(),
  /** The creature's condition as the turn began. A hero who goes down in it owes no save for it. */
  conditionAtStart: v.string(),
  /** Sides and face of each die that its start rolled, so that Back and Next roll nothing new. */
  dice: v.array(v.tuple([NonNegativeInteger, NonNegativeInteger])),
  /** These fields of the stored tracker before the Next that began it. Back restores them. */
  previousTracker: v.optional(v.object({ epochId: NonNegativeInteger, phase: CombatPhase })),
  /** With two rows, Next and Back look alike, so the Next that began it may have been a Back. */
  mayBeBack: v.optional(v.boolean()),
  /**
   * That Next left a turn whose start had been undone. Back followed by Next must not apply that
   * start either.
   */
  skipsStart: v.optional(v.boolean()),
});
export type TrackerTurn = v.InferOutput<typeof TrackerTurn>;

export const TurnLog = v.object({
  /** The last element is the current turn. */
  passed: v.array(TrackerTurn),
  /** Turns to come that have an id already: after Back, a delay, or a save rolled early. */
  upcoming: v.array(TrackerTurn),
});
export type TurnLog = v.InferOutput<typeof TurnLog>;

export const EMPTY_TURN_LOG: TurnLog = { passed: [], upcoming: [] };

const getEntriesSinceTurn = ({ history }: CreatureRecord, turn: TrackerTurn): HistoryEntry[] =>
  getEffectiveEntries(history).filter(({ id }) => id > turn.id);

/** Whether `turn` has started, or the hero rolled or ticked its death save before the prompt. */
export function hasStartedOrSavedForTurn(record: CreatureRecord, turn: TrackerTurn): boolean {
  if ((record.creature.latestTurn?.id ?? 0) >= turn.id) return true;
  return getEntriesSinceTurn(record, turn).some(({ action, before, isOutOfCombat }) => {
    const { condition } = getApparentCreature(unpackCreature(before));
    const wasUnprompted = condition.kind === "dying" && condition.due === "no";
    // Out of combat a hero may roll at any time, and that roll belongs to no turn.
    return wasUnprompted && !isOutOfCombat && isRollOrTick(action);
  });
}

/**
 * Whether the missed start of `turn` can still be applied: not if the condition has changed since.
 */
export function canStartTurnLate(record: CreatureRecord, turn: TrackerTurn): boolean {
  const states = [
    ...getEntriesSinceTurn(record, turn).map(({ before }) => unpackCreature(before)),
    record.creature,
  ];
  return (
    states.every((state) => getApparentCreature(state).condition.kind === turn.conditionAtStart) &&
    !hasStartedOrSavedForTurn(record, turn)
  );
}

/** The next upcoming turn of `rowKey`. After Back over two rounds, it is the earlier round's. */
export function findUpcomingTurn({ upcoming }: TurnLog, rowKey: string): TrackerTurn | undefined {
  return getLast(upcoming.filter((turn) => turn.rowKey === rowKey));
}

export function withCurrentTurn({ passed, upcoming }: TurnLog, turn: TrackerTurn): TurnLog {
  return {
    passed: [...passed, turn].slice(-MAX_LOGGED_TURNS),
    upcoming: upcoming.filter(({ id }) => id !== turn.id),
  };
}

/** Moves the current turn from `passed` to `upcoming`, for Back or a delay. */
export function deferCurrentTurn(
  { passed, upcoming }: TurnLog,
  updatedFields: Partial<TrackerTurn> = {},
): TurnLog {
  const deferredTurns = passed.slice(-1).map((turn) => ({ ...turn, ...updatedFields }));
  return {
    passed: passed.slice(0, -1),
    upcoming: [...upcoming, ...deferredTurns].slice(-MAX_LOGGED_TURNS),
  };
}
