import type { ActionContext } from "../action-context.ts";
import type { ShieldBlockOptions } from "../action.ts";
import { canAct, type Creature } from "../creature.ts";
import type { RuleViolation } from "../violations.ts";
import { type Gear, isProficientWithShields } from "./shield.ts";

export function findBlockViolation(
  creature: Creature,
  gear: Gear,
  { requiresReaction }: { requiresReaction: boolean },
): RuleViolation | undefined {
  if (!creature.shield) return { reason: "not-wielding-shield" };
  if (creature.shield.hp === 0) return { reason: "shield-destroyed" };
  if (!isProficientWithShields(creature, gear)) return { reason: "no-shield-proficiency" };
  if (!canAct(creature)) return { reason: "incapacitated" };
  if (requiresReaction && !creature.hasReaction) return { reason: "no-reaction" };
  return undefined;
}

/** Returns the damage that reaches the wielder. */
export function applyShieldBlock(
  context: ActionContext,
  amount: number,
  options: ShieldBlockOptions,
): number {
  const { creature, events, settings } = context;
  const { shield } = creature;
  const applyResistance = (damage: number): number =>
    options.resist ? Math.floor(damage / 2) : damage;
  // In a replay, the shield may have been destroyed, or the wielder may be down, before this hit.
  const isPossible = shield?.hp !== 0 && canAct(creature);
  if (!shield || !(isPossible || options.forced)) return applyResistance(amount);

  const dr = Math.min(shield.dr, amount);
  const round = settings["odd-point"] === "shield" ? Math.ceil : Math.floor;
  const shieldDamage = Math.min(shield.hp, round((amount - dr) / 2));
  const wielderDamage = amount - dr - shieldDamage;
  shield.hp -= shieldDamage;

  if (options.spendsReaction) creature.hasReaction = false;
  events.push({
    type: "blocked",
    amount,
    dr,
    shield: shieldDamage,
    wielder: wielderDamage,
    taken: applyResistance(wielderDamage),
  });
  if (shieldDamage > 0 && shield.hp === 0) events.push({ type: "shield-destroyed" });
  return applyResistance(wielderDamage);
}
