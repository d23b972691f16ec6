import { isJsonEqual } from "../../util/json.ts";
import type { ActionContext } from "../action-context.ts";
import { type Creature, EMPTY_BOXES, hasCondition } from "../creature.ts";
import { hasEventTrait } from "../rule-event-traits.ts";
import type { RuleEvent } from "../rule-event.ts";
import type { Settings } from "../settings.ts";

/** Whether the creature's save results and counts are hidden from the other players. */
export function hasSecretSaves(creature: Creature, settings: Settings): boolean {
  return creature.secret || settings["secret-saves"] !== "off";
}

/**
 * The creature as other players see it: an `unrevealed` dead or stable hero appears to be dying.
 */
export function getApparentCreature(creature: Creature): Creature {
  if (!creature.unrevealed) return creature;
  const due = creature.decoySave === "due" ? "this-turn" : "no";
  return {
    ...creature,
    condition: { kind: "dying", ...EMPTY_BOXES, due },
    unrevealed: false,
    decoySave: null,
  };
}

/**
 * A coarse classification of the apparent condition. "last-stand" includes "spent" and "fading".
 */
export function getLifeStage(creature: Creature): "up" | "down" | "last-stand" | "dead" {
  const apparent = getApparentCreature(creature);
  if (hasCondition(apparent, "up", "waking")) return "up";
  if (hasCondition(apparent, "dying", "stable", "downed")) return "down";
  return hasCondition(apparent, "dead") ? "dead" : "last-stand";
}

export const isApparentlyDying = (creature: Creature): boolean =>
  hasCondition(getApparentCreature(creature), "dying");

/**
 * The apparent creature without a due secret save, which would disclose that it is still rolling.
 */
export function getPublicCreature(creature: Creature, settings: Settings): Creature {
  const apparent = getApparentCreature(creature);
  const { condition } = apparent;
  const hidesDue =
    hasSecretSaves(creature, settings) &&
    condition.kind === "dying" &&
    condition.due === "this-turn";
  return hidesDue ? { ...apparent, condition: { ...condition, due: "no" } } : apparent;
}

/** Whether only secret state changed, as with a whispered save that leaves the hero dying. */
export function hasOnlySecretChanges(
  before: Creature,
  after: Creature,
  settings: Settings,
): boolean {
  const getPublicState = (creature: Creature): unknown => [
    creature.hp,
    getApparentCreature(creature).condition.kind,
  ];
  return (
    hasSecretSaves(after, settings) &&
    after.hp <= 0 &&
    isJsonEqual(getPublicState(before), getPublicState(after))
  );
}

export function revealSecretOutcome({ creature, events }: ActionContext): void {
  if (!creature.unrevealed) return;
  creature.unrevealed = false;
  creature.decoySave = null;
  events.push({ type: "revealed", isDead: hasCondition(creature, "dead") });
}

/** Sets `visibility` on the non-public events of one action. `before` is the creature before it. */
export function restrictEventVisibility(
  { creature, events, rule, settings }: ActionContext,
  before: Creature,
): void {
  const wasWhispered = events.some((event) => event.type === "rolled" && event.roll.whispered);
  creature.secret ||= wasWhispered;
  if (!hasCondition(creature, "dying", "stable", "dead")) creature.unrevealed = false;
  if (!creature.unrevealed) creature.decoySave = null;
  const isGmOnly = (event: RuleEvent): boolean =>
    (event.type === "rolled" && !!event.roll.isHiddenFromRoller) ||
    (!!rule.saves?.isBlind(creature, settings) && hasEventTrait(event, "die", "third-save"));
  const hidesCounts = hasSecretSaves(before, settings) || creature.secret || creature.unrevealed;
  const isPrivate = (event: RuleEvent): boolean =>
    (hidesCounts && hasEventTrait(event, "count")) ||
    (creature.unrevealed && hasEventTrait(event, "third-save")) ||
    (wasWhispered && hasEventTrait(event, "check"));
  for (const event of events) {
    if (isGmOnly(event)) event.visibility = "gm";
    else if (isPrivate(event)) event.visibility ??= "private";
    // The helper whispered the roll to the GM, and not to the target's player.
    else if (event.type === "medicine" && event.roll.whispered) event.visibility = "gm";
  }
  if (creature.hp > 0) creature.secret = false;
}
