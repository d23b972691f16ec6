import { cloneJson, isJsonEqual } from "../util/json.ts";
import type { ActionContext } from "./action-context.ts";
import type { ActionOf } from "./action.ts";
import { isAtNegativeMaximum, killCreature, restoreConsciousness } from "./conditions.ts";
import { type BoxCounts, hasCondition } from "./creature.ts";
import { rollHighestFace } from "./dice/dice.ts";
import { getApparentCreature, isApparentlyDying } from "./display/secrets.ts";

// To sync a value is to copy it from the game, without treating it as damage or healing.

/** Call after `hp` or `maxHp` is set directly. Under "last-stand", a hero at -30 of 30 dies. */
export function deriveConditionOrDie(context: ActionContext): void {
  const { creature, rule } = context;
  rule.deriveCondition(context);
  if (rule.saves && isAtNegativeMaximum(creature) && !hasCondition(creature, "dead"))
    killCreature(context, "minus-maximum");
}

/**
 * Whether setting the HP to `newHp` can change the condition. A 0 that stays 0 cannot: it may be a
 * monster's damage, counted up from 0.
 */
function canHpAffectCondition(oldHp: number, newHp: number | undefined): boolean {
  return newHp !== undefined && Math.min(oldHp, newHp) <= 0 && (newHp !== 0 || oldHp !== 0);
}

export function applyHpValuesWithoutDamage(
  context: ActionContext,
  action: ActionOf<"sync-values">,
): void {
  const { hp, maxHp, drained = false, tempHp } = action;
  const { creature, rule } = context;
  const isMaximumLowered = maxHp !== undefined && maxHp < creature.maxHp;
  const mayChangeCondition = canHpAffectCondition(creature.hp, hp);
  creature.hp = hp ?? creature.hp;
  creature.maxHp = maxHp ?? creature.maxHp;
  creature.tempHp = tempHp ?? creature.tempHp;
  if (maxHp !== undefined) creature.drained = drained;
  if (drained && creature.hp <= 0 && rule.saves && !hasCondition(creature, "dead"))
    killCreature(context, "drained");
  // Lowering `maxHp` to 10 kills at -12 HP. No other change of `maxHp` affects the condition.
  else if (isMaximumLowered && isAtNegativeMaximum(creature)) deriveConditionOrDie(context);
  else if (mayChangeCondition) rule.deriveCondition(context);
}

/**
 * Applies a manual edit of the sheet's boxes. An edit that refunds a carried failure or a lost
 * Death Save is reverted unless the GM has `accepted` it.
 */
export function applyBoxEdit(
  context: ActionContext,
  boxes: BoxCounts,
  { accepted }: { accepted: boolean },
): void {
  const { creature, events, rule, settings } = context;
  if (!accepted && rule.saves?.wouldRefund(creature, boxes, settings)) {
    events.push({ type: "boxes-reverted", boxes, visibility: "gm" });
    return;
  }
  const before = cloneJson(creature);
  const firstEventIndex = events.length;
  rule.saves?.applyBoxes(context, boxes);
  if (!isJsonEqual(before, creature))
    events.splice(firstEventIndex, 0, { type: "boxes-synced", boxes, visibility: "private" });
  if (hasCondition(getApparentCreature(before), "stable") && isApparentlyDying(creature))
    events.push({ type: "dying-again" });
}

function syncHpAfterOutage(context: ActionContext, hp: number, boxes: BoxCounts | undefined): void {
  const { creature, rule } = context;
  const wasUp = hasCondition(creature, "up", "waking");
  const wasDown = hasCondition(creature, "dying", "stable", "downed", "dead");
  const staysAboveZero = Math.min(creature.hp, hp) > 0;
  creature.hp = hp;
  if (staysAboveZero) return;
  if (wasUp && hp <= 0) rule.saves?.applyKnockDownInOutage(context, boxes);
  else if (wasDown && hp > 0) {
    restoreConsciousness(context, hp, { isResurrection: hasCondition(creature, "dead") });
    // The hero is assumed to have stood up during the outage.
    creature.prone = false;
  }
  rule.deriveCondition(context);
}

/** Syncs the values that changed during an outage. Rolls no die, and lost HP kills no hero. */
export function syncAfterOutage(
  baseContext: ActionContext,
  { hp, maxHp, tempHp, boxes }: ActionOf<"sync-after-outage">,
): void {
  const context = { ...baseContext, rollDie: rollHighestFace };
  const { creature, events, rule, settings } = context;
  const wasDown = creature.hp <= 0;
  const isRefund = boxes && rule.saves?.wouldRefund(creature, boxes, settings);
  if (hp !== creature.hp) events.push({ type: "hp-synced", from: creature.hp, to: hp });
  if (tempHp !== creature.tempHp)
    events.push({ type: "temp-hp-synced", from: creature.tempHp, to: tempHp });
  creature.tempHp = tempHp;
  creature.maxHp = maxHp;
  creature.drained &&= maxHp === 0;

  if (hp !== creature.hp) syncHpAfterOutage(context, hp, boxes);

  // A hero who got up during the outage may have stale ticks, which are not carried failures.
  const areBoxesStale = wasDown && hp > 0 && !rule.saves?.boxesArePool;
  if (boxes && (isRefund || !areBoxesStale)) applyBoxEdit(context, boxes, { accepted: !isRefund });
  for (const event of events) event.visibility = "gm";
}
