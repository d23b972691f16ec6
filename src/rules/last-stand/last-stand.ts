import type { ActionContext } from "../action-context.ts";
import { killCreature } from "../conditions.ts";
import { type Creature, hasCondition, TURN_SECONDS } from "../creature.ts";
import {
  type D20Roll,
  type DieRoller,
  rollD20,
  rollMaximizedD20,
  type RollModifier,
  type RollOptions,
} from "../dice/dice.ts";
import { RuleViolationError } from "../violations.ts";

export const LAST_STAND_DC = 30;
const LAST_STAND_TURN_COUNT = 2;
export const MINUTES_AFTER_LAST_STAND = 5;

export function beginLastStand({ creature, events }: ActionContext): void {
  creature.hp = creature.maxHp || 1;
  creature.tempHp = 0;
  creature.prone = false;
  creature.hadLastStand = true;
  creature.condition = {
    kind: "last-stand",
    seconds: LAST_STAND_TURN_COUNT * TURN_SECONDS,
    hasTurnBegun: false,
  };
  events.push({ type: "last-stand" });
}

export function beginFading({ creature, events }: ActionContext): void {
  if (creature.condition.kind !== "spent") return;
  creature.hp = Math.min(creature.hp, 0);
  creature.condition = { ...creature.condition, kind: "fading" };
  events.push({ type: "fading" });
}

/** Subtracts `seconds` from the Last Stand's turns, and then from `MINUTES_AFTER_LAST_STAND`. */
export function advanceLastStandTimer(context: ActionContext, seconds: number): void {
  const { creature, events } = context;
  const { condition } = creature;
  if (!("seconds" in condition)) return;
  const remainingSeconds = condition.seconds - seconds;
  if (condition.kind !== "last-stand") {
    if (remainingSeconds <= 0) return killCreature(context, "faded");
    condition.seconds = remainingSeconds;
    beginFading(context);
  } else if (remainingSeconds > 0)
    creature.condition = { ...condition, seconds: remainingSeconds, hasTurnBegun: false };
  else {
    creature.condition = { kind: "spent", seconds: MINUTES_AFTER_LAST_STAND * 60 };
    events.push({ type: "spent" });
    if (creature.hp <= 0) beginFading(context);
    if (remainingSeconds < 0) advanceLastStandTimer(context, -remainingSeconds);
  }
}

export function passAway(context: ActionContext): void {
  if (!hasCondition(context.creature, "spent", "fading")) {
    throw new RuleViolationError({ reason: "not-spent" });
  }
  killCreature(context, "passed-away");
}

export function rollD20ForCreature(
  creature: Creature,
  rollDie: DieRoller,
  modifier: RollModifier,
  options: RollOptions,
): D20Roll {
  return hasCondition(creature, "last-stand")
    ? rollMaximizedD20(modifier, options)
    : rollD20(rollDie, modifier, options);
}
