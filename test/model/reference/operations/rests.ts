import { applyAction } from "../reducer.ts";
import { hasCondition, scaleFace } from "../rules.ts";
import { createTypedHealAction } from "./hit-points.ts";

const HIT_DIE_SIDES = 10;
const isLongRest = ({ face }) => face > 12;
const getRestLength = (context) => (isLongRest(context) ? "long" : "short");
const createRestAction = (context, source) => ({
  type: "rest",
  isLong: isLongRest(context),
  sources: [source],
});
const canRest = ({ hero }) =>
  hasCondition(hero, "up", "waking", "stable", "downed") && !hero.isRollDueAtOnce;

function applySoloRest({ party, heroIndex }, action) {
  party.applyImplicit(heroIndex, action);
  party.clearHistory();
}

/** Applies the sheet's own writes during a rest, which are ordinary external edits. */
function applySheetRestWrites(context) {
  const { party, heroIndex, hero, displayedHp } = context;
  const rolledHp = displayedHp + scaleFace(HIT_DIE_SIDES, party.environment.defaultD20);
  const hp = isLongRest(context) ? hero.maxHp : Math.min(hero.maxHp, rolledHp);
  if (hp > displayedHp) party.applyImplicit(heroIndex, createTypedHealAction(context, hp));
  if (hp < displayedHp) party.applyImplicit(heroIndex, { type: "set", values: { hp } });
  if (isLongRest(context)) party.applyImplicit(heroIndex, { type: "set", values: { tempHp: 0 } });
  party.clearHistory();
}

/** The model does not track Hit Dice, so it reads them from the sheet. */
const changesHitDice = (context) =>
  isLongRest(context) ? context.heroDriver.hasSpentHitDice : context.heroDriver.hasHitDice;
const restOnSheet = (context) => context.heroDriver.clickSheet(`${getRestLength(context)} rest`);
const createSheetRestAction = (context) => ({
  ...createRestAction(context, "sheet"),
  spendsHitDice: true,
});

/** Returns a Downed hero after a short rest that raised it to 1 HP, plus the sheet's Hit Die. */
function getHeroIfUpAtOne(context) {
  const { hero, displayedHp, party } = context;
  const healedHp = Math.min(
    hero.maxHp,
    displayedHp + scaleFace(HIT_DIE_SIDES, party.environment.defaultD20),
  );
  return [createTypedHealAction(context, healedHp), createSheetRestAction(context)].reduce(
    (current, action) => applyAction(current, action, party.environment),
    { ...hero, hp: 1, condition: "up" },
  );
}

const isAwakeForRest = (context) => isLongRest(context) || !hasCondition(context.hero, "stable");
const getHours = ({ amount }) => 1 + (amount % 3);

export const REST_OPERATIONS = {
  "hours pass": {
    applyToScript: (context) => context.scriptDriver.sendAsGm(`!hk time ${getHours(context)}h`),
    applyToModel(context) {
      context.party.pauseCombat();
      context.party.applyImplicitToAll({ type: "time", hours: getHours(context) });
      context.party.clearHistory();
    },
  },
  "the GM calls a rest": {
    weight: 3,
    precondition: ({ party, amount }) => !party.isInCombat || amount <= 3,
    applyToScript: (context) =>
      context.scriptDriver.sendAsGm(
        `!hk rest ${getRestLength(context)}${context.face <= 4 ? " --hit-dice" : ""}`,
      ),
    applyToModel(context) {
      context.party.applyPartyRest({
        ...createRestAction(context, "GM"),
        spendsHitDice: context.face <= 4,
      });
    },
  },
  "a player rests": {
    weight: 3,
    precondition: (context) =>
      !context.party.isInCombat && canRest(context) && isAwakeForRest(context),
    applyToScript: (context) =>
      context.heroDriver.sendAsPlayer(`!hk rest ${getRestLength(context)}`),
    applyToModel: (context) => applySoloRest(context, createRestAction(context, "player")),
  },
  "a player asks to rest in combat": {
    precondition: (context) =>
      context.party.isInCombat && canRest(context) && isAwakeForRest(context),
    applyToScript: (context) =>
      context.heroDriver.sendAsPlayer(`!hk rest ${getRestLength(context)}`),
    applyToModel: ({ party }) => (party.hasPendingRestRequest = true),
  },
  "a player asks to rest in combat, and the GM allows it": {
    precondition: (context) =>
      !context.party.hasPendingRestRequest &&
      context.party.isInCombat &&
      canRest(context) &&
      isAwakeForRest(context),
    applyToScript(context) {
      context.heroDriver.sendAsPlayer(`!hk rest ${getRestLength(context)}`);
      context.heroDriver.scheduleGmClick("Allow");
    },
    applyToModel(context) {
      context.party.applyPartyRest(createRestAction(context, "request"), context.heroIndex);
    },
  },
  "a rest on the sheet": {
    weight: 6,
    precondition: (context) =>
      !context.party.isInCombat && canRest(context) && changesHitDice(context),
    applyToScript: restOnSheet,
    applyToModel(context) {
      const { party, heroIndex, hero } = context;
      applySheetRestWrites(context);
      if (isAwakeForRest(context)) applySoloRest(context, createSheetRestAction(context));
      if (hasCondition(hero, "downed") && !isLongRest(context) && !hero.lastRest)
        party.applyImplicit(heroIndex, {
          type: "set",
          values: { heroIfUpAtOne: getHeroIfUpAtOne(context) },
        });
    },
  },
  "a short rest on the sheet while Downed, and Up at 1 HP": {
    weight: 8,
    precondition: (context) =>
      !context.party.isInCombat &&
      hasCondition(context.hero, "downed") &&
      !context.hero.lastRest &&
      canRest(context) &&
      !isLongRest(context) &&
      changesHitDice(context) &&
      Math.max(0, context.displayedHp) +
        scaleFace(HIT_DIE_SIDES, context.party.environment.defaultD20) <
        context.hero.maxHp,
    applyToScript(context) {
      restOnSheet(context);
      context.heroDriver.schedulePlayerClick("Up at 1 HP");
    },
    applyToModel(context) {
      const { party, heroIndex } = context;
      party.applyImplicit(heroIndex, { type: "set", values: { hp: 1, condition: "up" } });
      party.applyImplicit(heroIndex, {
        type: "heal",
        amount: scaleFace(HIT_DIE_SIDES, party.environment.defaultD20),
      });
      applySoloRest(context, createSheetRestAction(context));
    },
  },
  "Hit Dice on the sheet in combat": {
    precondition: (context) =>
      context.party.isInCombat &&
      changesHitDice(context) &&
      context.hero.maxHp > 0 &&
      context.hero.tempHp === 0,
    applyToScript: restOnSheet,
    applyToModel(context) {
      applySheetRestWrites(context);
      context.party.hasPendingRestRequest = true;
    },
  },
  "Hit Dice on the sheet in combat, and the GM allows it": {
    weight: 2,
    precondition: (context) =>
      context.party.isInCombat &&
      canRest(context) &&
      isAwakeForRest(context) &&
      changesHitDice(context) &&
      !context.party.hasPendingRestRequest,
    applyToScript(context) {
      restOnSheet(context);
      context.heroDriver.scheduleGmClick("Allow");
    },
    applyToModel(context) {
      applySheetRestWrites(context);
      context.party.pauseCombat();
      applySoloRest(context, createSheetRestAction(context));
    },
  },
};
