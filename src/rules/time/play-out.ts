import { sum } from "../../util/number.ts";
import type { ActionContext } from "../action-context.ts";
import { type Creature, hasCondition, isRollDue } from "../creature.ts";
import { RuleViolationError } from "../violations.ts";

/** One hour of turns. Without a limit, a hero with no `maxHp` would bleed forever. */
const MAX_PLAY_OUT_TURNS = 600;

export function autoRollDueSave(context: ActionContext): void {
  const { saves } = context.rule;
  if (saves && isRollDue(context.creature))
    saves.applyRoll(context, context.rollSave(saves.rollType, context.rollDie));
}

export const canBePlayedOut = (creature: Creature): boolean =>
  hasCondition(creature, "dying") || isRollDue(creature);

/** Simulates a dying hero's turns, without help, until the hero is stable, up or dead. */
export function playOutDyingTurns(context: ActionContext): void {
  const { creature, events, rule } = context;
  if (!canBePlayedOut(creature)) throw new RuleViolationError({ reason: "not-dying" });
  autoRollDueSave(context);
  for (
    let turnCount = 0;
    hasCondition(creature, "dying") && turnCount < MAX_PLAY_OUT_TURNS;
    turnCount++
  ) {
    rule.saves?.startDyingTurn(context);
    autoRollDueSave(context);
  }
  // All "bled" events are summarized in one "bled-out" event.
  const bleedingAmounts = events.flatMap((event) => (event.type === "bled" ? event.amount : []));
  context.events = events.filter(
    ({ type }) => !["bled", "absorbed", "save-due", "rolled-blind"].includes(type),
  );
  if (bleedingAmounts.length)
    context.events.unshift({
      type: "bled-out",
      amount: sum(bleedingAmounts),
      turns: bleedingAmounts.length,
    });
}
