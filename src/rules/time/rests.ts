import { isJsonEqual } from "../../util/json.ts";
import { sum } from "../../util/number.ts";
import type { ActionContext } from "../action-context.ts";
import type { ActionOf } from "../action.ts";
import { restoreConsciousness } from "../conditions.ts";
import {
  type Creature,
  getOwnedShields,
  getShieldDamage,
  hasCondition,
  hasKnockDownPenalty,
  HOUR_SECONDS,
  isAwaitingHitDice,
  isRollDue,
  type RestSource,
} from "../creature.ts";
import { hasRepairableShield, repairShieldsInRest } from "../shield-block/repair.ts";
import { RuleViolationError } from "../violations.ts";
import { finishWaking, passTime } from "./time.ts";

function clearKnockDownPenalty({ creature, events }: ActionContext): void {
  if (hasKnockDownPenalty(creature))
    events.push({ type: "cleared", count: creature.carriedFailures });
  creature.carriedFailures = 0;
  creature.knockDownCount = 0;
}

/** A stable hero wakes within a long rest, and gets nothing from a short one. */
export function canBenefitFromRest(creature: Creature, { long }: { long: boolean }): boolean {
  if (hasCondition(creature, "stable")) return long;
  return hasCondition(creature, "up", "waking", "downed") && !isRollDue(creature);
}

/**
 * The sources that have already reported this rest. A second click by the same user is a new rest,
 * which has none. The sheet reports the same rest once per Hit Die.
 */
function getPreviousRestSources(
  { rest }: Creature,
  { long, sources }: ActionOf<"rest">,
): RestSource[] {
  const previousSources = rest?.long === long ? rest.sources : [];
  const isNewRest = sources.some(
    (source) => source !== "sheet" && previousSources.includes(source),
  );
  return isNewRest ? [] : previousSources;
}

function recoverInLongRest(
  { creature, events }: ActionContext,
  { clearsTempHp }: { clearsTempHp: boolean },
): void {
  if (hasCondition(creature, "stable", "downed")) events.push({ type: "recovered" });
  // `restoreConsciousness` would add a carried failure and Prone, which a long rest clears.
  creature.condition = { kind: "up" };
  creature.hp = creature.maxHp || Math.max(creature.hp, 1);
  creature.prone = false;
  if (clearsTempHp) creature.tempHp = 0;
}

function applyRestBenefits(context: ActionContext, action: ActionOf<"rest">): void {
  const { creature, events } = context;
  const { long, hitDice, sources } = action;
  const onSheet = sources.includes("sheet");
  const previousSources = getPreviousRestSources(creature, action);
  finishWaking(context);
  // Ending an open turn later would clear `rest`, and the next report would count as a new rest.
  if (creature.latestTurn) creature.latestTurn.open = false;
  // Temporary HP gained after the first click survives a later click for the same rest.
  const clearsTempHp = !onSheet && previousSources.every((source) => source === "sheet");
  if (long) recoverInLongRest(context, { clearsTempHp });
  else if (hasCondition(creature, "downed") && onSheet) events.push({ type: "still-downed" });
  else if (hasCondition(creature, "downed")) restoreConsciousness(context, 1);
  if (long || hitDice) clearKnockDownPenalty(context);
  else if (hasKnockDownPenalty(creature)) events.push({ type: "needs-hit-dice" });
  if (!previousSources.length) repairShieldsInRest(context, { onSheet });
  else if (!onSheet && hasRepairableShield(context)) events.push({ type: "already-repaired" });
  creature.rest = { long, sources: [...new Set([...previousSources, ...sources])] };
  creature.hasReaction = true;
}

export function applyRest(context: ActionContext, action: ActionOf<"rest">): void {
  const { creature, events } = context;
  const { long, sources } = action;
  const onSheet = sources.includes("sheet");
  if (!canBenefitFromRest(creature, { long })) {
    if (onSheet) return;
    if (hasCondition(creature, "dead")) events.push({ type: "dead-cannot-rest" });
    if (hasCondition(creature, "stable")) events.push({ type: "no-benefits" });
    return passTime(context, (long ? 8 : 1) * HOUR_SECONDS);
  }
  const firstEventIndex = events.length;
  const { hp, prone } = creature;
  applyRestBenefits(context, action);
  // A rest on the sheet gets a card only if it changed something.
  const shouldReport =
    !onSheet || events.length > firstEventIndex || creature.prone !== prone || creature.hp !== hp;
  if (shouldReport) events.splice(firstEventIndex, 0, { type: "rested", long, onSheet });
}

/** Whether `before` and `after` differ in a value that a rest restores and that players track. */
export function hasRestEffect(before: Creature, after: Creature): boolean {
  const getRestorableValues = (creature: Creature): unknown[] => [
    creature.hp,
    creature.tempHp,
    creature.condition,
    creature.prone,
    creature.carriedFailures,
    creature.knockDownCount,
    sum(getOwnedShields(creature).map(getShieldDamage)),
  ];
  return !isJsonEqual(getRestorableValues(before), getRestorableValues(after));
}

export function spendHitDice(context: ActionContext): void {
  if (!isAwaitingHitDice(context.creature)) {
    throw new RuleViolationError({ reason: "no-hit-dice-to-spend" });
  }
  clearKnockDownPenalty(context);
}
