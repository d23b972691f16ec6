// Condition transitions that all death rules share.
import type { ActionContext } from "./action-context.ts";
import { type BoxCounts, type Creature, EMPTY_BOXES, HOUR_SECONDS } from "./creature.ts";
import type { DeathCause } from "./rule-event.ts";

export function killCreature(
  { creature, events }: ActionContext,
  cause: DeathCause,
  boxes: BoxCounts = EMPTY_BOXES,
): void {
  creature.hp = Math.min(creature.hp, 0);
  creature.condition = { kind: "dead", successes: boxes.successes, failures: boxes.failures };
  events.push({ type: "died", cause });
}

export function restoreConsciousness(
  context: ActionContext,
  hp: number,
  { isResurrection = false }: { isResurrection?: boolean } = {},
): void {
  const { creature, events, rule } = context;
  creature.hp = hp;
  creature.condition = { kind: "up" };
  creature.prone = rule.saves !== null;
  events.push({ type: isResurrection ? "resurrected" : "got-up" });
  rule.applyRecoveryCost(context, { isResurrection });
}

export function becomeStable({ creature, rollDie, events, rule }: ActionContext): void {
  const hours = rollDie(rule.stableHoursDieSides);
  creature.condition = { kind: "stable", seconds: hours * HOUR_SECONDS };
  events.push({ type: "stable" }, { type: "wakes-in", count: hours });
}

/** False if `maxHp` is 0 (unknown), since every hit would otherwise kill. */
export function isMassiveDamage({ maxHp }: Creature, amount: number): boolean {
  return maxHp > 0 && amount >= maxHp;
}

/** Whether `hp <= -maxHp`, such as -30 of 30. Only "last-stand" lets a hero's HP go so low. */
export const isAtNegativeMaximum = (creature: Creature): boolean =>
  isMassiveDamage(creature, -creature.hp);

export function recordKnockDown({ creature, rule }: ActionContext): void {
  creature.hp = 0;
  if (rule.saves?.carriesFailures) creature.knockDownCount++;
}
