import type { ActionContext } from "./action-context.ts";
import type { Action, ActionOf, DamageAction, SurvivalKind, TypedChange } from "./action.ts";
import {
  becomeStable,
  isMassiveDamage,
  killCreature,
  recordKnockDown,
  restoreConsciousness,
} from "./conditions.ts";
import { type Creature, hasCondition, isHero } from "./creature.ts";
import type { DeathRule } from "./death-rule.ts";
import { revealSecretOutcome } from "./display/secrets.ts";
import type { Settings } from "./settings.ts";
import { applyShieldBlock } from "./shield-block/block.ts";
import { RuleViolationError } from "./violations.ts";

/** Whether typed healing may take `creature` above its `maxHp`. */
export const mayOverheal = (creature: Creature, settings: Settings): boolean =>
  !isHero(creature) || settings.overheal === "on";

/** Converts a manual edit of the HP into an action. */
export function convertHpEditToAction(
  { hp, maxHp }: Creature,
  typed: TypedChange,
  { allowsOverheal = false } = {},
): Action {
  const { from, to } = typed;
  const isToMaximum = maxHp > 0 && to === maxHp;
  // Lowering HP from above `maxHp` to `maxHp` is not damage.
  if (isToMaximum && Math.min(from, hp) > maxHp) return { type: "sync-values", hp: to };
  if (to < from) return { type: "damage", amount: from - to, typed };
  // At -3 of 30 the 2024 sheet shows 0, and typing 30 there heals 33.
  const amount = to - (isToMaximum ? Math.min(from, hp) : from);
  return { type: "heal", amount, typed, ...(allowsOverheal && to > maxHp && { isOverheal: true }) };
}

function applySurvival(context: ActionContext, amount: number, survival: SurvivalKind): void {
  const { creature, events, rule } = context;
  const from = creature.hp;
  if (survival === "stay-up") {
    events.push({ type: "stayed-up", amount, from });
    return rule.applyDamage(context, from - 1, { isCritical: false });
  }
  events.push({ type: "knocked-down", amount, from }, { type: "knocked-out" });
  recordKnockDown(context);
  becomeStable(context);
}

/** The damage of a hit after halving, ignoring any block. */
export const getUnblockedDamage = ({ amount, isHalved }: DamageAction): number =>
  isHalved ? Math.floor(amount / 2) : amount;

/** Whether the rules reject this damage or healing, so that the HP is reverted. */
export function doesConditionRejectHpChange(
  creature: Creature,
  { type }: Action,
  rule: DeathRule,
): boolean {
  if (!rule.saves) return false;
  if (type === "heal") return hasCondition(creature, "dead", "spent", "fading");
  return type === "damage" && hasCondition(creature, "dead") && !creature.unrevealed;
}

/** Returns the damage that remains after `hit.block` and `hit.isHalved`. */
function applyBlockAndHalving(context: ActionContext, hit: DamageAction): number {
  if (!hit.block) return getUnblockedDamage(hit);
  return applyShieldBlock(context, hit.amount, {
    ...hit.block,
    resist: hit.block.resist || !!hit.isHalved,
  });
}

/** Massive damage would visibly kill the hero, so it reveals the secret outcome. */
function applyDamageToSecretlyDead(context: ActionContext, amount: number): void {
  if (isMassiveDamage(context.creature, amount)) revealSecretOutcome(context);
  else if (context.creature.decoySave && amount > 0)
    context.events.push({ type: "already-over", visibility: "gm" });
}

/** Applies an `amount` that takes the creature from above 0 HP to 0 or less. */
function applyKnockDownDamage(context: ActionContext, amount: number, hit: DamageAction): void {
  const { creature, events, rule } = context;
  if (hit.survival) return applySurvival(context, amount, hit.survival);
  if (creature.drained && rule.saves) {
    events.push({ type: "knocked-down", amount, from: creature.hp });
    return killCreature(context, "drained");
  }
  rule.applyDamage(context, amount, { isCritical: Boolean(hit.critical) });
  if (hit.isLowerBound && rule.saves && !hasCondition(creature, "dead"))
    events.push({ type: "damage-is-lower-bound" });
}

/** Applies the `amount` that remains after the shield and temporary HP. */
function applyHpDamage(context: ActionContext, amount: number, hit: DamageAction): void {
  const { creature, rule } = context;
  if (rule.saves && hasCondition(creature, "dead")) applyDamageToSecretlyDead(context, amount);
  else if (creature.hp > 0 && amount >= creature.hp) applyKnockDownDamage(context, amount, hit);
  else rule.applyDamage(context, amount, { isCritical: Boolean(hit.critical) });
}

export function applyDamage(context: ActionContext, hit: DamageAction): void {
  const { creature, events, rule, settings } = context;
  const amount = applyBlockAndHalving(context, hit);
  const absorbed = settings["temp-hp"] === "on" ? Math.min(creature.tempHp, amount) : 0;
  const isRejected = doesConditionRejectHpChange(creature, hit, rule);
  if (hit.amount > 0) creature.rest = null;
  if (hit.hadRested) Object.assign(creature, { carriedFailures: 0, knockDownCount: 0 });
  if (!isRejected || hit.includesTempHp) creature.tempHp -= absorbed;
  if (amount === 0 || isRejected) return;

  // A user who lowered the temporary HP manually already knows what it absorbed.
  const isAbsorptionKnown = hit.includesTempHp && !hit.block && !hasCondition(creature, "spent");
  if (absorbed > 0 && isHero(creature) && !isAbsorptionKnown)
    events.push({ type: "absorbed", amount, absorbed, visibility: "player" });
  applyHpDamage(context, amount - absorbed, hit);
}

export function applyHealing(context: ActionContext, action: ActionOf<"heal">): void {
  const { amount, isOverheal } = action;
  const { creature, events, rule, settings } = context;
  if (amount === 0) return;
  if (doesConditionRejectHpChange(creature, action, rule)) {
    if (hasCondition(creature, "dead"))
      events.push({ type: "dead-not-healed", visibility: "private" });
    else events.push({ type: "spent-not-healed" });
    return;
  }
  if (rule.saves && settings.healing === "from-zero") creature.hp = Math.max(creature.hp, 0);
  const { hp, maxHp } = creature;
  const maxHealing = isOverheal || maxHp === 0 ? amount : maxHp - hp;
  if (maxHealing > 0) rule.applyHealing(context, Math.min(amount, maxHealing));
  else if (!mayOverheal(creature, settings))
    events.push({ type: "already-at-maximum", visibility: "private" });
}

export function resurrectCreature(context: ActionContext, hp: number): void {
  const { creature } = context;
  if (!hasCondition(creature, "dead")) throw new RuleViolationError({ reason: "not-dead" });
  if (creature.hadLastStand) {
    throw new RuleViolationError({ reason: "resurrection-after-last-stand" });
  }
  const cappedHp = creature.maxHp > 0 ? Math.min(hp, creature.maxHp) : hp;
  restoreConsciousness(context, cappedHp, { isResurrection: true });
}
