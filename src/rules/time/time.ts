import type { ActionContext } from "../action-context.ts";
import type { ActionOf } from "../action.ts";
import { restoreConsciousness } from "../conditions.ts";
import { getLastStandTurnsLeft, hasCondition, isRollDue, TURN_SECONDS } from "../creature.ts";
import { advanceLastStandTimer, beginFading } from "../last-stand/last-stand.ts";

export function finishWaking({ creature, events }: ActionContext): void {
  if (!hasCondition(creature, "waking")) return;
  creature.condition = { kind: "up" };
  events.push({ type: "awake" });
}

function advanceTimers(context: ActionContext, seconds: number): void {
  const { condition } = context.creature;
  if (condition.kind === "waking") finishWaking(context);
  else if (condition.kind !== "stable") advanceLastStandTimer(context, seconds);
  else if (condition.seconds > seconds) condition.seconds -= seconds;
  else restoreConsciousness(context, 1);
}

/** Stores `turnId` in `latestTurn`, so that `applyAction` ignores a second start of that turn. */
export function startTurn(
  context: ActionContext,
  { turnId, hasSaved }: ActionOf<"start-turn">,
): void {
  const { creature, events, rule } = context;
  endTurn(context);
  const { condition } = creature;
  creature.hasReaction = true;

  creature.latestTurn = { id: turnId, open: true };
  if (hasSaved && !rule.saves?.causesBleeding) return;
  if (condition.kind === "dying" || creature.decoySave) rule.saves?.startDyingTurn(context);
  else if (condition.kind === "spent") beginFading(context);
  else if (isRollDue(creature)) events.push({ type: "check-reminder" });
  else if (condition.kind === "downed" && !condition.isReminded) {
    condition.isReminded = true;
    events.push({ type: "downed-turn", visibility: "player" });
  } else if ("hasTurnBegun" in condition) {
    condition.hasTurnBegun = true;
    const count = getLastStandTurnsLeft(creature);
    events.push(count ? { type: "last-stand-turn", count } : { type: "waking-turn" });
  }
}

export function endTurn(context: ActionContext): void {
  const { condition, latestTurn } = context.creature;
  if (!latestTurn?.open) return;
  latestTurn.open = false;
  context.creature.rest = null;
  // A hero who begins waking, or a Last Stand, in their own turn does not use up that turn.
  const beganDuringTurn =
    "hasTurnBegun" in condition ? !condition.hasTurnBegun : condition.kind === "spent";
  if (!beganDuringTurn) advanceTimers(context, TURN_SECONDS);
}

export function leaveCombat(context: ActionContext): void {
  context.creature.hasReaction = true;
  context.creature.rest = null;
  finishWaking(context);
}

/** No time passes for a hero who is dying, or has a check to roll. */
export function passTime(context: ActionContext, seconds: number): void {
  const { creature, events } = context;
  creature.rest = null;
  creature.hasReaction = true;
  if (hasCondition(creature, "dying")) events.push({ type: "still-dying" });
  else if (isRollDue(creature)) events.push({ type: "check-still-due" });
  else {
    if ("seconds" in creature.condition) events.push({ type: "time-passed", seconds });
    advanceTimers(context, seconds);
  }
}
