import { cloneJson } from "../util/json.ts";
import type { ActionContext, RuleEnvironment } from "./action-context.ts";
import type { Action, ActionOf } from "./action.ts";
import { becomeStable, killCreature } from "./conditions.ts";
import { applySharedFields } from "./creature-fields.ts";
import {
  type Creature,
  type DeathRuleName,
  DEFAULT_CREATURE,
  hasCondition,
  isHero,
  isRollDue,
  isRollDueAtOnce,
} from "./creature.ts";
import { getDeathRule, getRollType } from "./death-rule-registry.ts";
import { MEDICINE_DC } from "./death-rule.ts";
import { getRollTotal } from "./dice/dice.ts";
import { restrictEventVisibility, revealSecretOutcome } from "./display/secrets.ts";
import { isRollOvertaken, limitTickToOneRoll } from "./due-rolls.ts";
import { applyDamage, applyHealing, resurrectCreature } from "./hit-points.ts";
import { passAway } from "./last-stand/last-stand.ts";
import type { RuleEvent } from "./rule-event.ts";
import { repairShieldByGm, setShieldHp } from "./shield-block/repair.ts";
import { equipShield, unequipShield } from "./shield-block/shield.ts";
import {
  applyBoxEdit,
  applyHpValuesWithoutDamage,
  deriveConditionOrDie,
  syncAfterOutage,
} from "./sync-values.ts";
import { autoRollDueSave, playOutDyingTurns } from "./time/play-out.ts";
import { applyRest, spendHitDice } from "./time/rests.ts";
import { endTurn, leaveCombat, passTime, startTurn } from "./time/time.ts";
import { type RuleViolation, RuleViolationError } from "./violations.ts";

export interface ActionResult {
  creature: Creature;
  events: RuleEvent[];
}

/** These actions reveal that a secret third save killed or stabilized the hero. */
const REVEALING_ACTION_TYPES: Action["type"][] = [
  "heal",
  "medicine",
  "stabilize",
  "resurrect",
  "kill",
  "end-combat",
  "time",
  "rest",
];

/** Under `rolls auto`, the script makes a due roll when one of these is applied. */
const ROLL_TRIGGER_ACTION_TYPES: Action["type"][] = [
  "damage",
  "heal",
  "medicine",
  "stabilize",
  "start-turn",
];

function createActionContext(creature: Creature, environment: RuleEnvironment): ActionContext {
  return {
    ...environment,
    creature: cloneJson(creature),
    rule: getDeathRule(creature),
    events: [],
  };
}

/** True for an `amount` of 0, and for cleared temporary HP, which may be a spell ending. */
function mayBeNoOp({ hp, tempHp }: Creature, action: Action): boolean {
  const affectsOnlyTempHp =
    action.type === "damage" && action.isLowerBound && hp <= 0 && action.amount <= tempHp;
  return affectsOnlyTempHp || ("amount" in action && action.amount === 0);
}

/** Makes a roll that is due at once, if the script rolls or if a replayed entry has stored one. */
function makeOutstandingRoll(context: ActionContext): void {
  const mayRoll = context.settings.rolls === "auto" || context.hasStoredRoll;
  if (mayRoll && isRollDueAtOnce(context.creature)) autoRollDueSave(context);
}

function clearLapsedFields(creature: Creature, { type }: Action): void {
  if (type === "rest" || type === "time") creature.allowedSkill = null;
  if (hasCondition(creature, "dead") && !creature.unrevealed) creature.prone = false;
}

/**
 * The pure reducer: returns the new creature and the rule events, and does not mutate `creature`.
 * Throws `RuleViolationError` if the rules disallow `action`.
 */
export function applyAction(
  creature: Creature,
  action: Action,
  environment: RuleEnvironment,
): ActionResult {
  const { type } = action;
  if (type === "start-turn" && action.turnId <= (creature.latestTurn?.id ?? 0)) {
    return { creature, events: [] };
  }
  const context = createActionContext(creature, environment);
  const isNoOp = mayBeNoOp(creature, action);
  const isRollTrigger = ROLL_TRIGGER_ACTION_TYPES.includes(type) && !isNoOp;
  if (isRollTrigger) makeOutstandingRoll(context);
  const beforeAction = context.events.length ? cloneJson(context.creature) : creature;
  if (REVEALING_ACTION_TYPES.includes(type) && !isNoOp) revealSecretOutcome(context);
  (ACTION_HANDLERS[type] as ActionHandler<Action>)(context, action);
  if (isRollOvertaken(beforeAction, action, context.creature))
    context.events.push({ type: "roll-overtaken", rollType: getRollType(creature) });
  if (isRollTrigger && environment.settings.rolls === "auto") autoRollDueSave(context);
  clearLapsedFields(context.creature, action);
  restrictEventVisibility(context, creature);
  return { creature: context.creature, events: context.events };
}

/** Switches `creature` to `rule` with no knock-down: on first load, or on a new role or setting. */
export function switchDeathRule(
  rule: DeathRuleName,
  creature: Creature,
  environment: RuleEnvironment,
): Creature {
  if (creature.rule === rule) return creature;
  const staysDead = hasCondition(creature, "dead") && isHero(creature);
  const condition = staysDead ? creature.condition : DEFAULT_CREATURE.condition;
  const context = createActionContext(
    { ...creature, rule, condition, secret: false, unrevealed: false, decoySave: null },
    environment,
  );
  context.rule.deriveCondition(context);
  return context.creature;
}

export function findStabilizeViolation(creature: Creature): RuleViolation | undefined {
  if (hasCondition(creature, "dying") || isRollDue(creature) || creature.unrevealed)
    return undefined;
  return hasCondition(creature, "stable") ? { reason: "already-stable" } : { reason: "not-dying" };
}

function stabilizeCreature(context: ActionContext, medicine?: ActionOf<"medicine">): void {
  const { creature, events } = context;
  // An immediate roll, or a revealed secret outcome, may already have ended "dying".
  if (events.length && !hasCondition(creature, "dying")) return;
  const violation = findStabilizeViolation(creature);
  if (violation) throw new RuleViolationError(violation);
  if (medicine) {
    const { roll, helperName } = medicine;
    const passed = getRollTotal(roll) >= MEDICINE_DC;
    events.push({ type: "medicine", helperName, roll, dc: MEDICINE_DC, passed });
    if (!passed) return;
  }
  becomeStable(context);
}

function setValue(context: ActionContext, { field, value }: ActionOf<"set">): void {
  const { creature, events, rule } = context;
  events.push({ type: "set", field, value: String(value) });
  if (field === "shield-hp") setShieldHp(context, value);
  else if (field !== "hp") rule.setCount(context, field, value);
  else {
    if (value > 0 && hasCondition(creature, "dead")) events.push({ type: "raised" });
    creature.hp = value;
    deriveConditionOrDie(context);
  }
}

type ActionHandler<HandledAction> = (context: ActionContext, action: HandledAction) => void;

/** The type requires a handler for every action type. */
const ACTION_HANDLERS: { [Type in Action["type"]]: ActionHandler<Action & { type: Type }> } = {
  damage: applyDamage,
  heal: applyHealing,
  roll(context, { rollType, roll }) {
    const { saves } = context.rule;
    if (saves?.rollType !== rollType || !saves.canRoll(context.creature)) {
      throw new RuleViolationError({ reason: "no-such-roll" });
    }
    saves.applyRoll(context, roll);
  },
  medicine: stabilizeCreature,
  stabilize: (context) => stabilizeCreature(context),
  kill(context) {
    if (!hasCondition(context.creature, "dead")) killCreature(context, "killed");
    else if (!context.events.length) throw new RuleViolationError({ reason: "already-dead" });
  },
  "pass-away": passAway,
  resurrect: (context, { hp }) => resurrectCreature(context, hp),
  reveal(context) {
    if (!context.creature.unrevealed) throw new RuleViolationError({ reason: "nothing-to-reveal" });
    revealSecretOutcome(context);
  },
  "start-turn": startTurn,
  "end-turn": endTurn,
  "end-combat": leaveCombat,
  "play-out": playOutDyingTurns,
  time: (context, { seconds }) => passTime(context, seconds),
  rest: applyRest,
  "hit-dice": spendHitDice,
  boxes: (context, { boxes, accepted }) =>
    applyBoxEdit(context, limitTickToOneRoll(context, boxes), { accepted }),
  equip: (context, { shield }) => (shield ? equipShield(context, shield) : unequipShield(context)),
  repair: (context) => repairShieldByGm(context, "one-rest"),
  "repair-whole": (context) => repairShieldByGm(context, "full"),
  "mute-offers"({ creature, events }) {
    creature.offersMuted = !creature.offersMuted;
    events.push({ type: creature.offersMuted ? "muted" : "unmuted", visibility: "private" });
  },
  set: setValue,
  "set-proficiency"({ creature, events }, { field, value }) {
    creature[field === "tools" ? "hasToolProficiency" : "hasShieldProficiency"] = value;
    events.push({ type: "set", field, value: value ? "yes" : "no" });
  },
  "set-role"({ creature, events }, { role }) {
    creature.role = role;
    events.push({ type: "set", field: "role", value: role });
  },
  allow({ creature, events }, { skill }) {
    creature.allowedSkill = skill;
    if (skill) events.push({ type: "allowed", skill });
  },
  "stand-up"({ creature }) {
    creature.prone = false;
  },
  "sync-values": applyHpValuesWithoutDamage,
  "sync-after-outage": syncAfterOutage,
  "sync-shared": applySharedFields,
  reset(context) {
    const { hp, maxHp, tempHp } = context.creature;
    context.creature = { ...DEFAULT_CREATURE, hp, maxHp, tempHp };
    context.events.push({ type: "reset" });
  },
};
