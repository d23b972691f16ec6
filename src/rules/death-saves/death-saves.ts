import { isJsonEqual } from "../../util/json.ts";
import type { ActionContext } from "../action-context.ts";
import {
  becomeStable,
  isMassiveDamage,
  killCreature,
  recordKnockDown,
  restoreConsciousness,
} from "../conditions.ts";
import {
  type BoxCounts,
  type Creature,
  hasCondition,
  MAX_CARRIED_FAILURES,
  rebaseBoxCounts,
} from "../creature.ts";
import type { DeathRule } from "../death-rule.ts";
import { type D20Roll, getRollTotal } from "../dice/dice.ts";
import { getApparentCreature, hasSecretSaves, isApparentlyDying } from "../display/secrets.ts";
import { getDcSetting, type Settings } from "../settings.ts";
import { RuleViolationError } from "../violations.ts";

const isBlind = (creature: Creature, settings: Settings): boolean =>
  settings["secret-saves"] === "blind" && isApparentlyDying(creature);

const STABLE_HOURS_DIE_SIDES = 4;

const getRollDc = ({ dc = getDcSetting("death-save") }: D20Roll): number => dc;
const isSuccess = (roll: D20Roll): boolean =>
  roll.natural === 20 || (roll.natural !== 1 && getRollTotal(roll) >= getRollDc(roll));

/**
 * Sets the counts. Three failures kill and three successes stabilize. With `keepsSaveDue`, a due
 * save stays due.
 */
function applySaveCounts(
  context: ActionContext,
  { successes, failures }: BoxCounts,
  { keepsSaveDue = false }: { keepsSaveDue?: boolean } = {},
): void {
  const { creature, settings } = context;
  const { condition } = getApparentCreature(creature);
  const due = keepsSaveDue && condition.kind === "dying" ? condition.due : "no";
  if (failures >= 3) killCreature(context, "failures", { successes, failures: 3 });
  else if (successes >= 3) becomeStable(context);
  else creature.condition = { kind: "dying", successes, failures, due };
  creature.unrevealed = !hasCondition(creature, "dying") && hasSecretSaves(creature, settings);
  if (creature.unrevealed && isBlind(creature, settings))
    creature.decoySave = due === "no" ? "not-due" : "due";
  else creature.decoySave = null;
}

function consumeDecoySave({ creature, events }: ActionContext): void {
  creature.decoySave = "not-due";
  events.push({ type: "already-over", visibility: "private" });
}

/** 5e death saves. With `carriesFailures`, each knock-down carries a failure over to the next. */
function createDeathSavesRule({ carriesFailures }: { carriesFailures: boolean }): DeathRule {
  const getCarriedFailures = (creature: Creature): number =>
    carriesFailures ? creature.carriedFailures : 0;
  const requiresImmediateSave = (knockDownCount: number, settings: Settings): boolean =>
    carriesFailures && knockDownCount >= Number(settings["immediate-save"]);

  function getActualBoxes(creature: Creature): BoxCounts {
    const { condition } = creature;
    return "failures" in condition
      ? { successes: condition.successes, failures: condition.failures }
      : { successes: 0, failures: getCarriedFailures(creature) };
  }

  /** Under blind saves, a dying hero's sheet shows only the carried failures. */
  const getVisibleBoxes = (creature: Creature, settings: Settings): BoxCounts =>
    isBlind(creature, settings)
      ? { successes: 0, failures: getCarriedFailures(creature) }
      : getActualBoxes(creature);

  function startDying({ creature, events, settings }: ActionContext): void {
    const boxes = getActualBoxes(creature);
    const isSaveImmediate = requiresImmediateSave(creature.knockDownCount, settings);
    creature.condition = { kind: "dying", ...boxes, due: isSaveImmediate ? "at-once" : "no" };
    if (boxes.failures) events.push({ type: "starts-with", count: boxes.failures });
    if (isSaveImmediate) events.push({ type: "save-at-once" });
  }

  function applyKnockDown(context: ActionContext, amount: number): void {
    const { creature, events } = context;
    const excessDamage = amount - creature.hp;
    events.push({ type: "knocked-down", amount, from: creature.hp });
    recordKnockDown(context);
    if (isMassiveDamage(creature, excessDamage))
      killCreature(context, "massive", getActualBoxes(creature));
    else startDying(context);
  }

  function applyHitAtZero(
    context: ActionContext,
    amount: number,
    { isCritical }: { isCritical: boolean },
  ): void {
    const { creature, events } = context;
    const boxes = getActualBoxes(creature);
    if (isMassiveDamage(creature, amount)) {
      events.push({ type: "damaged", amount, from: 0 });
      creature.unrevealed = false;
      return killCreature(context, "massive", boxes);
    }
    const failures = isCritical ? 2 : 1;
    const wasStable = hasCondition(getApparentCreature(creature), "stable");
    events.push({ type: "hit-at-zero", amount, failures });
    applySaveCounts(
      context,
      { ...boxes, failures: boxes.failures + failures },
      { keepsSaveDue: true },
    );
    if (wasStable && isApparentlyDying(creature)) events.push({ type: "no-longer-stable" });
  }

  function setBoxes(
    context: ActionContext,
    boxes: BoxCounts,
    options: { keepsSaveDue: boolean },
  ): void {
    const { creature } = context;
    if (hasCondition(creature, "dead") || isJsonEqual(boxes, getActualBoxes(creature))) return;
    if (hasCondition(creature, "up")) {
      if (carriesFailures)
        creature.carriedFailures = Math.min(boxes.failures, MAX_CARRIED_FAILURES);
      return;
    }
    if (boxes.failures < getCarriedFailures(creature)) creature.carriedFailures = boxes.failures;
    if (hasCondition(creature, "dying")) applySaveCounts(context, boxes, options);
    else if (boxes.failures > getCarriedFailures(creature))
      applySaveCounts(context, { ...boxes, successes: 0 });
  }

  function setCarriedFailures(context: ActionContext, carried: number): void {
    const { creature } = context;
    if (!carriesFailures) throw new RuleViolationError({ reason: "rule-carries-no-failures" });
    const boxes = getActualBoxes(creature);
    const failures = Math.max(0, boxes.failures + carried - creature.carriedFailures);
    creature.carriedFailures = carried;
    if (hasCondition(creature, "dying"))
      applySaveCounts(context, { ...boxes, failures }, { keepsSaveDue: true });
  }

  return {
    markerNames: carriesFailures ? ["failures", "successes", "carried"] : ["failures", "successes"],

    deriveCondition({ creature }) {
      creature.hp = Math.max(creature.hp, 0);
      if (creature.hp > 0) creature.condition = { kind: "up" };
      else if (hasCondition(creature, "up") && creature.maxHp > 0) {
        creature.condition = { kind: "dying", ...getActualBoxes(creature), due: "no" };
      }
    },

    applyDamage(context, amount, options) {
      // Ruling: at 0 HP, a hit that temporary HP absorbs in full causes no failure.
      if (amount === 0) return;
      if (!hasCondition(context.creature, "up")) applyHitAtZero(context, amount, options);
      else if (amount >= context.creature.hp) applyKnockDown(context, amount);
      else context.creature.hp -= amount;
    },

    applyHealing(context, amount) {
      if (hasCondition(context.creature, "up")) context.creature.hp += amount;
      else restoreConsciousness(context, amount);
    },

    applyRecoveryCost({ creature, events }) {
      if (!carriesFailures) return;
      creature.carriedFailures = Math.min(creature.carriedFailures + 1, MAX_CARRIED_FAILURES);
      events.push({ type: "carries", count: creature.carriedFailures });
    },

    stableHoursDieSides: STABLE_HOURS_DIE_SIDES,

    getCounts: (creature) => ({
      ...(hasCondition(creature, "up") ? {} : getActualBoxes(creature)),
      carried: getCarriedFailures(creature),
    }),

    setCount(context, countName, value) {
      if (countName === "saves") throw new RuleViolationError({ reason: "rule-has-no-pool" });
      if (countName === "carried") return setCarriedFailures(context, value);
      if (!hasCondition(context.creature, "dying"))
        throw new RuleViolationError({ reason: "count-needs-dying", countName });
      setBoxes(
        context,
        { ...getActualBoxes(context.creature), [countName]: value },
        { keepsSaveDue: true },
      );
    },

    forecastKnockDown: (creature, settings) => ({
      type: "death-saves",
      carriedFailures: getCarriedFailures(creature),
      hasImmediateSave: requiresImmediateSave(creature.knockDownCount + 1, settings),
    }),

    saves: {
      rollType: "death-save",
      countsCriticals: true,
      carriesFailures,
      causesBleeding: false,
      hasLastStand: false,
      canRoll: (creature) => hasCondition(creature, "dying") || !!creature.decoySave,
      isBlind,
      isSuccess,

      applyRoll(context, roll) {
        const isBlindRoll = isBlind(context.creature, context.settings);
        if (isBlindRoll) context.events.push({ type: "rolled-blind", visibility: "player" });
        context.creature.secret ||= isBlindRoll || Boolean(roll.whispered);
        if (context.creature.decoySave) return consumeDecoySave(context);
        const { successes, failures } = getActualBoxes(context.creature);
        const passed = isSuccess(roll);

        context.events.push({
          type: "rolled",
          rollType: "death-save",
          roll,
          dc: getRollDc(roll),
          passed,
        });
        if (roll.natural === 20) restoreConsciousness(context, 1);
        else if (passed) applySaveCounts(context, { successes: successes + 1, failures });
        else
          applySaveCounts(context, {
            successes,
            failures: failures + (roll.natural === 1 ? 2 : 1),
          });
      },

      startDyingTurn({ creature, events }) {
        events.push({ type: "save-due" });
        if (creature.decoySave) creature.decoySave = "due";
        else creature.condition = { kind: "dying", ...getActualBoxes(creature), due: "this-turn" };
      },

      applyKnockDownInOutage(context) {
        recordKnockDown(context);
        startDying(context);
      },

      boxesArePool: false,
      getBoxes: getVisibleBoxes,
      wouldRefund: (creature, boxes) =>
        !hasCondition(creature, "dead") && boxes.failures < getCarriedFailures(creature),

      applyBoxes(context, boxes) {
        const { creature, settings } = context;
        const actual = getActualBoxes(creature);
        const visible = getVisibleBoxes(creature, settings);
        // A new tick is a save that was rolled with physical dice, so the save is no longer due.
        const hasNewTick = boxes.successes + boxes.failures > visible.successes + visible.failures;
        if (!creature.decoySave)
          setBoxes(context, rebaseBoxCounts(boxes, visible, actual), { keepsSaveDue: !hasNewTick });
        else if (hasNewTick) consumeDecoySave(context);
      },
    },
  };
}

export const standardDeathSavesRule = createDeathSavesRule({ carriesFailures: false });
export const additionalDeathSavesRule = createDeathSavesRule({ carriesFailures: true });
