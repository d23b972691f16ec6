import type { ActionContext } from "../action-context.ts";
import { isAtNegativeMaximum, killCreature, restoreConsciousness } from "../conditions.ts";
import {
  type BoxCounts,
  type Creature,
  EMPTY_BOXES,
  hasCondition,
  isRollDue,
} from "../creature.ts";
import type { DeathRule } from "../death-rule.ts";
import { type D20Roll, getRollTotal } from "../dice/dice.ts";
import { applyDamage } from "../hit-points.ts";
import { getDcSetting, type Settings } from "../settings.ts";
import { RuleViolationError } from "../violations.ts";
import { beginFading, beginLastStand } from "./last-stand.ts";

const BOX_COUNT = 6;
const STABLE_HOURS_DIE_SIDES = 6;
export const BLEEDING_DIE_SIDES = 4;

const getRollDc = ({ dc = getDcSetting("constitution") }: D20Roll): number => dc;
const isSuccess = (roll: D20Roll): boolean => getRollTotal(roll) >= getRollDc(roll);

function getDeathSavesLeft(creature: Creature, settings: Settings): number {
  return Math.max(0, Math.min(BOX_COUNT, Number(settings.saves) - creature.savesLost));
}

function setDeathSavesLeft({ creature, settings }: ActionContext, savesLeft: number): void {
  if (savesLeft !== getDeathSavesLeft(creature, settings))
    creature.savesLost = Number(settings.saves) - savesLeft;
}

const countUntickedBoxes = ({ successes, failures }: BoxCounts): number =>
  BOX_COUNT - successes - failures;

function loseDeathSave(context: ActionContext): void {
  const savesLeft = getDeathSavesLeft(context.creature, context.settings) - 1;
  if (savesLeft < 0) return;
  setDeathSavesLeft(context, savesLeft);
  context.events.push({ type: "save-lost", count: savesLeft });
}

function requestCheck({ creature, events, settings }: ActionContext): void {
  creature.condition = { kind: "downed", checkDue: true };
  events.push({ type: "check-due", dc: getDcSetting("constitution", settings) });
}

function startBleeding({ creature, events }: ActionContext): void {
  creature.condition = { kind: "dying", ...EMPTY_BOXES, due: "no" };
  events.push({ type: "unconscious", sides: BLEEDING_DIE_SIDES });
}

function failCheck(context: ActionContext, { isLethal }: { isLethal: boolean }): void {
  const { creature, settings } = context;
  if (getDeathSavesLeft(creature, settings) === 0 && !creature.hadLastStand)
    return beginLastStand(context);
  loseDeathSave(context);
  if (isLethal) killCreature(context, "minus-maximum");
  else startBleeding(context);
}

function failCheckWithoutRoll(context: ActionContext): void {
  context.events.push({ type: "check-unrolled" });
  failCheck(context, { isLethal: true });
}

function clampHpToNegativeMaximum(creature: Creature): void {
  if (isAtNegativeMaximum(creature)) creature.hp = -creature.maxHp;
}

/** Death Saves & Last Stands, up to the Last Stand itself. */
export const lastStandRule: DeathRule = {
  markerNames: ["downed", "saves", "last-stand", "spent"],

  deriveCondition({ creature }) {
    const { condition } = creature;
    clampHpToNegativeMaximum(creature);
    if (creature.hp > 0) {
      if (condition.kind === "fading") creature.condition = { ...condition, kind: "spent" };
      else if (!hasCondition(creature, "last-stand", "spent")) creature.condition = { kind: "up" };
    } else if (condition.kind === "spent") creature.condition = { ...condition, kind: "fading" };
    else if (hasCondition(creature, "up", "waking") && creature.maxHp > 0) {
      creature.condition = { kind: "downed", checkDue: false };
    }
  },

  applyDamage(context, amount) {
    const { creature, events } = context;
    const from = creature.hp;
    creature.hp -= amount;
    clampHpToNegativeMaximum(creature);
    const isLethal = isAtNegativeMaximum(creature);
    const goesDown = amount > 0 && creature.hp <= 0;
    const wasUp = hasCondition(creature, "up", "waking");
    if (goesDown)
      events.push({ type: from > 0 || wasUp ? "knocked-down" : "damaged", amount, from });

    if (goesDown && wasUp) {
      if (isLethal) failCheckWithoutRoll(context);
      else requestCheck(context);
    } else if (goesDown && isLethal) killCreature(context, "minus-maximum");
    else if (hasCondition(creature, "spent")) beginFading(context);
    else if (goesDown && hasCondition(creature, "stable")) startBleeding(context);
    else if (goesDown && from > 0) events.push({ type: "downed-in-last-stand" });
  },

  applyHealing(context, amount) {
    const { creature, events } = context;
    const from = creature.hp;
    creature.hp += amount;
    if (from > 0 || hasCondition(creature, "up")) return;
    events.push({ type: "healed", amount, from });
    if (creature.hp <= 0) return;
    creature.prone = true;
    const isUnconscious = hasCondition(creature, "dying", "stable");
    if (hasCondition(creature, "downed") || (isUnconscious && context.isCombatInactive))
      restoreConsciousness(context, creature.hp);
    else if (isUnconscious) {
      creature.condition = { kind: "waking", hasTurnBegun: false };
      events.push({ type: "waking" });
    }
  },

  applyRecoveryCost(context, { isResurrection }) {
    if (isResurrection) loseDeathSave(context);
  },

  stableHoursDieSides: STABLE_HOURS_DIE_SIDES,

  getCounts: (creature, settings) => ({ saves: getDeathSavesLeft(creature, settings) }),

  setCount(context, countName, value) {
    if (countName !== "saves")
      throw new RuleViolationError({ reason: "count-not-in-last-stand", countName });
    setDeathSavesLeft(context, value);
  },

  forecastKnockDown(creature, settings) {
    if (getDeathSavesLeft(creature, settings) > 0) return { type: "check", onFailure: "lose-save" };
    return { type: "check", onFailure: creature.hadLastStand ? "unconscious" : "last-stand" };
  },

  saves: {
    rollType: "constitution",
    countsCriticals: false,
    carriesFailures: false,
    causesBleeding: true,
    hasLastStand: true,
    isBlind: () => false,
    canRoll: ({ condition }) => condition.kind === "downed" && condition.checkDue,
    isSuccess,

    applyRoll(context, roll) {
      const passed = isSuccess(roll);
      context.events.push({
        type: "rolled",
        rollType: "constitution",
        roll,
        dc: getRollDc(roll),
        passed,
      });
      if (!passed) return failCheck(context, { isLethal: false });
      context.creature.condition = { kind: "downed", checkDue: false };
      context.events.push({ type: "conscious" });
    },

    startDyingTurn(context) {
      const { events } = context;
      const amount = context.rollDie(BLEEDING_DIE_SIDES);
      events.push({ type: "bled", amount, sides: BLEEDING_DIE_SIDES });
      const firstDamageEventIndex = events.length;
      applyDamage(context, { type: "damage", amount });
      // The "bled" event already reports `amount`, so the "damaged" event is removed.
      const damageEvents = events.splice(firstDamageEventIndex);
      events.push(...damageEvents.filter(({ type }) => type !== "damaged"));
    },

    applyKnockDownInOutage(context, boxes) {
      const { creature, settings } = context;
      // A newly ticked box means that the check was rolled during the outage, and failed.
      if (boxes && countUntickedBoxes(boxes) < getDeathSavesLeft(creature, settings))
        startBleeding(context);
      else requestCheck(context);
    },

    boxesArePool: true,
    getBoxes(creature, settings) {
      const tickedCount = BOX_COUNT - getDeathSavesLeft(creature, settings);
      return { successes: Math.max(0, tickedCount - 3), failures: Math.min(3, tickedCount) };
    },
    wouldRefund: (creature, boxes, settings) =>
      countUntickedBoxes(boxes) > getDeathSavesLeft(creature, settings),
    applyBoxes(context, boxes) {
      const { creature, settings } = context;
      // While a check is due, a new tick means that it was rolled with physical dice, and failed.
      const hasNewTick = countUntickedBoxes(boxes) < getDeathSavesLeft(creature, settings);
      if (hasNewTick && isRollDue(creature)) failCheck(context, { isLethal: false });
      setDeathSavesLeft(context, countUntickedBoxes(boxes));
    },
  },
};
