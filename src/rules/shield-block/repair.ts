import { normalizeName } from "../../util/text.ts";
import type { ActionContext } from "../action-context.ts";
import type { Shield, ShieldRepairViolation } from "../creature.ts";
import { RuleViolationError } from "../violations.ts";
import { isProficientWithShields } from "./shield.ts";

export function setShieldHp({ creature }: ActionContext, hp: number): void {
  const { shield } = creature;
  if (!shield) throw new RuleViolationError({ reason: "no-shield-to-set" });
  if (hp > shield.maxHp)
    throw new RuleViolationError({ reason: "shield-hp-above-maximum", maxHp: shield.maxHp });
  shield.hp = hp;
  delete shield.excessDamage;
}

export const getRestRepairHp = (proficiencyBonus: number): number => 2 * proficiencyBonus;

function repairShield(
  { events, getProficiencyBonus }: ActionContext,
  shield: Shield,
  maxAmount = getRestRepairHp(getProficiencyBonus()),
): void {
  const amount = Math.min(maxAmount, shield.maxHp - shield.hp);
  shield.hp += amount;
  if (shield.hp === shield.maxHp) delete shield.excessDamage;
  delete shield.repairViolation;
  events.push({ type: "repaired", amount });
}

export function findShieldRepairViolation(
  { creature, gear }: Pick<ActionContext, "creature" | "gear">,
  shield: Shield,
): ShieldRepairViolation | undefined {
  if (shield.hp === 0) return "destroyed";
  if (!isProficientWithShields(creature, gear)) return "no-shield-proficiency";
  const toolStem = normalizeName(shield.tool).replace(/s?(tools?|supplies|kit)$/, "");
  const hasToolOnSheet =
    toolStem !== "" && gear.tools.some((tool) => normalizeName(tool).includes(toolStem));
  if (creature.hasToolProficiency ?? hasToolOnSheet) return undefined;
  return "no-tool-proficiency";
}

/** The damaged shields, except destroyed ones that are stowed. */
function getDamagedShields({ creature, settings }: ActionContext): Shield[] {
  if (settings["shield-block"] === "off") return [];
  const stowed = creature.stowedShields.filter(({ hp }) => hp > 0);
  const shields = creature.shield ? [creature.shield, ...stowed] : stowed;
  return shields.filter(({ hp, maxHp }) => hp < maxHp);
}

export const hasRepairableShield = (context: ActionContext): boolean =>
  getDamagedShields(context).some((shield) => !findShieldRepairViolation(context, shield));

/** A rest `onSheet` gets a card only for a change, so it does not repeat a `repairViolation`. */
export function repairShieldsInRest(
  context: ActionContext,
  { onSheet }: { onSheet: boolean },
): void {
  for (const shield of getDamagedShields(context)) {
    const violation = findShieldRepairViolation(context, shield);
    if (!violation) repairShield(context, shield);
    else if (!onSheet || violation !== shield.repairViolation) {
      shield.repairViolation = violation;
      context.events.push({ type: "not-repaired", violation, tool: shield.tool });
    }
  }
}

/** "full" restores all HP, as a smith or Mending does. "one-rest" restores what a rest would. */
export function repairShieldByGm(context: ActionContext, extent: "full" | "one-rest"): void {
  const { shield } = context.creature;
  if (!shield) throw new RuleViolationError({ reason: "no-shield-to-repair" });
  if (shield.hp === 0 && extent !== "full")
    throw new RuleViolationError({ reason: "rest-repair-of-destroyed-shield" });
  if (shield.hp === shield.maxHp) throw new RuleViolationError({ reason: "shield-undamaged" });
  repairShield(context, shield, extent === "full" ? shield.maxHp : undefined);
}
