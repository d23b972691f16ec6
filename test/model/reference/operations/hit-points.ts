import { HEROES } from "../party.ts";
import { applyAction } from "../reducer.ts";
import { canBlock, hasCondition, hasObservableDifference } from "../rules.ts";

export const isAlive = ({ hero }) => !hasCondition(hero, "dead");

function applyHit({ party, heroIndex, amount }, fields = {}) {
  party.applyUndoable(heroIndex, { type: "hit", amount, ...fields });
}

const createHealAction = (action) => ({ ...action, type: "heal" });

/** Returns the action for HP that was raised to `typedHp`, in the bar or on the sheet. */
export function createTypedHealAction(context, typedHp) {
  const { hero, displayedHp } = context;
  // Where a 2024 sheet shows 0 for a negative HP, the maximum means full HP.
  const amount = typedHp - (typedHp === hero.maxHp ? hero.hp : displayedHp);
  return createHealAction({ amount, isTypedAbove: typedHp > hero.maxHp });
}

/** Lowering HP to the maximum is not a hit. */
function applyTypedDecrease(context) {
  const { party, heroIndex, hero, displayedHp, amount } = context;
  if (displayedHp - amount !== hero.maxHp) return applyHit(context);
  party.applyImplicit(heroIndex, { type: "set", values: { hp: hero.maxHp } });
  party.clearHistory();
}

const applyTypedIncrease = (context) =>
  context.party.applyUndoable(
    context.heroIndex,
    createTypedHealAction(context, context.displayedHp + context.amount),
  );
const setTempHp = ({ party, heroIndex }, tempHp) =>
  party.applyImplicit(heroIndex, { type: "set", values: { tempHp } });

/**
 * Whether the hit is detectable through a tool that subtracts temporary HP first and stops at 0.
 */
const isClampedHitDetectable = ({ hero, displayedHp, amount }) =>
  displayedHp > 0 && amount > hero.tempHp && displayedHp + hero.tempHp - amount !== hero.maxHp;
const applyClampedHit = (context) =>
  applyHit(context, {
    amount: Math.min(context.amount, context.displayedHp + context.hero.tempHp),
  });

/** The script does not ask for the damage if the immediate save kills the hero in any case. */
const survivesClampedHit = ({ hero, displayedHp, party }) =>
  !hasCondition(
    applyAction(hero, { type: "hit", amount: displayedHp + hero.tempHp }, party.environment),
    "dead",
  );

/** A block with no observable effect leaves no hit to amend. */
function applyBlockedHit(context, fields = {}) {
  applyHit(context, { isBlocked: true, ...fields });
  if (!hasObservableDifference(context.hero, context.party.records[context.heroIndex].hero))
    context.party.clearHistory();
}

const DAMAGE_OPERATIONS = {
  "damage in the bar": {
    weight: 10,
    precondition: ({ hero }) => hero.maxHp > 0,
    applyToScript: ({ heroDriver, amount }) => heroDriver.typeInBar(`-${amount}`),
    applyToModel: applyTypedDecrease,
  },
  "damage on the sheet": {
    weight: 4,
    // The 2024 sheet stops at 0.
    precondition: ({ hero, sheet, displayedHp, amount }) =>
      hero.maxHp > 0 && (sheet === 2014 || amount <= displayedHp),
    applyToScript: ({ heroDriver, displayedHp, amount }) =>
      heroDriver.editSheet("hp", displayedHp - amount),
    applyToModel: applyTypedDecrease,
  },
  "damage in the Damage box": {
    weight: 3,
    precondition: (context) =>
      context.sheet === 2024 &&
      isAlive(context) &&
      (context.amount < context.hero.tempHp || isClampedHitDetectable(context)),
    applyToScript: ({ heroDriver, amount }) => heroDriver.clickSheet("damage box", { amount }),
    applyToModel: applyClampedHit,
  },
  "too much damage in the Damage box, and Give the damage": {
    weight: 2,
    precondition: (context) =>
      context.sheet === 2024 &&
      isClampedHitDetectable(context) &&
      context.amount > context.displayedHp + context.hero.tempHp &&
      hasCondition(context.hero, "up") &&
      survivesClampedHit(context),
    applyToScript({ heroDriver, amount }) {
      heroDriver.clickSheet("damage box", { amount });
      heroDriver.schedulePlayerClick("Give the damage", amount);
    },
    applyToModel(context) {
      applyHit(context);
      context.party.undoStack = [];
    },
  },
  "damage from Beyond20": {
    weight: 2,
    precondition: (context) => isAlive(context) && isClampedHitDetectable(context),
    applyToScript: ({ heroDriver, hero, displayedHp, amount }) =>
      heroDriver.setHpByBeyond20(Math.max(0, displayedHp + hero.tempHp - amount)),
    applyToModel: applyClampedHit,
  },
  "damage to temporary HP": {
    weight: 4,
    precondition: ({ hero, sheet, amount }) =>
      isAlive({ hero }) &&
      hero.tempHp > 0 &&
      (amount < hero.tempHp || (sheet === 2014 && amount > hero.tempHp)),
    applyToScript: ({ heroDriver, hero, amount }) =>
      heroDriver.editSheet("hp_temp", hero.tempHp - amount),
    applyToModel: applyHit,
  },
  "damage by command": {
    weight: 3,
    precondition: isAlive,
    applyToScript: ({ heroDriver, amount }) => heroDriver.sendAsPlayer(`!hk damage ${amount}`),
    applyToModel: applyHit,
  },
  "a critical hit": {
    precondition: isAlive,
    applyToScript: ({ heroDriver, amount }) =>
      heroDriver.sendAsPlayer(`!hk damage ${amount} --crit`),
    applyToModel: (context) => applyHit(context, { isCritical: true }),
  },
  "a block, declared first": {
    weight: 2,
    precondition: ({ hero }) => canBlock(hero),
    applyToScript: ({ heroDriver, amount }) =>
      heroDriver.sendAsPlayer(`!shieldblock ${amount} --new`),
    applyToModel: applyBlockedHit,
  },
  "a resisted block": {
    precondition: ({ hero }) => canBlock(hero),
    applyToScript: ({ heroDriver, amount }) =>
      heroDriver.sendAsPlayer(`!shieldblock ${amount} --new --resist`),
    applyToModel: (context) => applyBlockedHit(context, { isResisted: true }),
  },
};

const HEALING_OPERATIONS = {
  "healing in the bar": {
    weight: 3,
    precondition: ({ hero }) => hero.maxHp > 0,
    applyToScript: ({ heroDriver, amount }) => heroDriver.typeInBar(`+${amount}`),
    applyToModel: applyTypedIncrease,
  },
  "healing on the sheet": {
    weight: 2,
    precondition: ({ hero }) => hero.maxHp > 0,
    applyToScript: ({ heroDriver, displayedHp, amount }) =>
      heroDriver.editSheet("hp", displayedHp + amount),
    applyToModel: applyTypedIncrease,
  },
  "a typed 1": {
    weight: 2,
    precondition: ({ hero }) => hero.maxHp > 0 && hero.hp <= 0,
    applyToScript: ({ heroDriver }) => heroDriver.typeInBar("1"),
    applyToModel: (context) =>
      context.party.applyUndoable(context.heroIndex, createTypedHealAction(context, 1)),
  },
  "healing by command": {
    weight: 2,
    applyToScript: ({ heroDriver, amount }) => heroDriver.sendAsPlayer(`!hk heal ${amount}`),
    applyToModel: (context) =>
      context.party.applyUndoable(context.heroIndex, createHealAction({ amount: context.amount })),
  },
  "temporary HP": {
    weight: 3,
    precondition: (context) => isAlive(context) && context.amount > context.hero.tempHp,
    applyToScript: ({ heroDriver, amount }) => heroDriver.editSheet("hp_temp", amount),
    applyToModel: (context) => setTempHp(context, context.amount),
  },
  "temporary HP is cleared": {
    weight: 2,
    precondition: ({ hero }) => hero.tempHp > 0,
    applyToScript: ({ heroDriver, face }) => heroDriver.editSheet("hp_temp", face % 2 ? "" : 0),
    applyToModel: (context) => setTempHp(context, 0),
  },
  "a repair": {
    precondition: (context) =>
      isAlive(context) && context.hero.shieldHp % context.hero.shield.maxHp > 0,
    applyToScript: ({ heroDriver }) => heroDriver.sendAsGm("!shieldblock repair"),
    applyToModel: ({ party, heroIndex }) => party.applyUndoable(heroIndex, { type: "repair" }),
  },
};

/** Life Drain: a hero who is down may be left with a maximum of 0. */
const getDrainedMaxHp = ({ hero, amount }) =>
  Math.max(hero.hp > 0 ? 1 : 0, hero.maxHp - 2 * amount);

/** Aid: one tool raises the HP and the maximum by `amount`, in the order of `fields`. */
const createAidOperation = (...fields) => ({
  weight: 2,
  precondition: (context) =>
    isAlive(context) && context.hero.maxHp === HEROES[context.heroIndex].maxHp,
  applyToScript({ heroDriver, hero, displayedHp, amount }) {
    const values = { hp: displayedHp + amount, hp_max: hero.maxHp + amount };
    heroDriver.editSheetByTool(Object.fromEntries(fields.map((field) => [field, values[field]])));
  },
  applyToModel(context) {
    const { party, heroIndex, hero, amount } = context;
    party.applyImplicit(heroIndex, { type: "maximum", amount: hero.maxHp + amount });
    applyTypedIncrease({ ...context, hero: party.records[heroIndex].hero });
  },
});

const MAX_HP_OPERATIONS = {
  "the HP is raised, and then the maximum": createAidOperation("hp", "hp_max"),
  "the maximum is raised, and then the HP": createAidOperation("hp_max", "hp"),
  "the maximum is lowered": {
    precondition: (context) => isAlive(context) && getDrainedMaxHp(context) < context.hero.maxHp,
    applyToScript: (context) => context.heroDriver.editSheet("hp_max", getDrainedMaxHp(context)),
    applyToModel: (context) =>
      context.party.applyImplicit(context.heroIndex, {
        type: "maximum",
        amount: getDrainedMaxHp(context),
      }),
  },
  "the maximum is restored": {
    weight: 10,
    precondition: ({ hero, heroIndex }) => hero.maxHp !== HEROES[heroIndex].maxHp,
    applyToScript: ({ heroDriver, heroIndex }) =>
      heroDriver.editSheet("hp_max", HEROES[heroIndex].maxHp),
    applyToModel: ({ party, heroIndex }) =>
      party.applyImplicit(heroIndex, { type: "maximum", amount: HEROES[heroIndex].maxHp }),
  },
};

export const HIT_POINT_OPERATIONS = {
  ...DAMAGE_OPERATIONS,
  ...HEALING_OPERATIONS,
  ...MAX_HP_OPERATIONS,
};
