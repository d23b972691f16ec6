// The model's reducer: applies one action to one hero.
import {
  applyBlock,
  applyDamage,
  applyRoll,
  endLastStand,
  hasCondition,
  HOUR_SECONDS,
  isAbleToRaiseShield,
  isRollDue,
  markDead,
  needsStabilizing,
  rejectsHealing,
  restoreConsciousness,
  scaleFace,
  setCondition,
  stabilize,
  startFading,
} from "./rules.ts";

/** Twice the proficiency bonus. */
const REPAIR_HP = 4;

function repairShield(hero) {
  if (hero.shieldHp > 0) hero.shieldHp = Math.min(hero.shield.maxHp, hero.shieldHp + REPAIR_HP);
}

function wake(hero) {
  if (hasCondition(hero, "waking")) hero.condition = "up";
}

function advanceTimers(hero, environment, seconds) {
  if (!hasCondition(hero, "stable", "spent", "fading")) return;
  hero.seconds -= seconds;
  if (hero.seconds > 0) return;
  if (!hasCondition(hero, "stable")) return markDead(hero);
  restoreConsciousness(hero, environment, 1);
  wake(hero);
}

/** `hours` is at least 1, which is longer than any Last Stand. */
function passHours(hero, environment, hours) {
  wake(hero);
  Object.assign(hero, { isOwnTurn: false, reaction: true });
  if (hasCondition(hero, "last-stand")) endLastStand(hero);
  advanceTimers(hero, environment, hours * HOUR_SECONDS);
}

export const isSkippedByTime = (hero) =>
  hasCondition(hero, "dying", "dead") || hero.isRollDueAtOnce;

const HIT_POINT_HANDLERS = {
  hit(hero, environment, { amount, isCritical, isBlocked, isResisted }) {
    if (hasCondition(hero, "dead") || amount === 0) return;
    hero.lastRest = undefined;
    // In a replay, the hero may be down, or the shield destroyed, before a hit that was blocked.
    const appliesBlock = isBlocked && isAbleToRaiseShield(hero);
    let damage = appliesBlock ? applyBlock(hero, environment, amount) : amount;
    if (isResisted) damage = Math.floor(damage / 2);
    if (appliesBlock && hero.isInCombat) hero.reaction = false;
    if (damage > 0) applyDamage(hero, environment, damage, { isCritical });
  },

  /** Healing stops at the maximum, unless `overheal` is on and a number above it was typed. */
  heal(hero, environment, { amount, isTypedAbove }) {
    if (rejectsHealing(hero)) return;
    const baseHp = environment.healing === "from-zero" ? Math.max(0, hero.hp) : hero.hp;
    const hpLimit =
      isTypedAbove && environment.overheal === "on" ? Infinity : Math.max(hero.maxHp, baseHp);
    const hp = Math.min(baseHp + amount, hpLimit);
    if (hp > 0 && hasCondition(hero, "dying", "stable", "downed"))
      restoreConsciousness(hero, environment, hp);
    else hero.hp = hp;
  },

  set(hero, environment, { values }) {
    Object.assign(hero, values);
  },

  maximum(hero, environment, { amount }) {
    hero.maxHp = amount;
    if (hero.hp <= -amount) setCondition(hero, "dead");
    if (amount > 0) hero.hp = Math.max(hero.hp, -amount);
  },

  repair: repairShield,
};

const ZERO_HP_HANDLERS = {
  roll(hero, environment, { face, bonus, isEarly }) {
    if (isEarly) hero.hasSavedEarly = true;
    const isSaving = environment.rule !== "last-stand" && hasCondition(hero, "dying");
    if (hero.isRollDueAtOnce || isSaving) applyRoll(hero, environment, face, bonus);
  },

  stabilize(hero, environment) {
    if (needsStabilizing(hero)) stabilize(hero, environment);
  },

  failMedicine() {},

  resurrect(hero, environment, { amount }) {
    if (!hasCondition(hero, "dead") || hero.hadLastStand) return;
    hero.saves = Math.max(0, hero.saves - 1);
    restoreConsciousness(hero, environment, amount);
  },
};

/** The turn's save overtakes any save that is still due. */
function requestTurnSave(hero) {
  if (!hero.hasSavedEarly) Object.assign(hero, { isTurnSaveDue: true, isRollDueAtOnce: false });
}

const TURN_HANDLERS = {
  startTurn(hero, environment) {
    hero.reaction = hero.isOwnTurn = true;
    if (hasCondition(hero, "last-stand")) hero.lastStandTurnsLeft--;
    else if (hasCondition(hero, "spent")) startFading(hero);
    else if (hasCondition(hero, "dying") && environment.rule !== "last-stand")
      requestTurnSave(hero);
    else if (hasCondition(hero, "dying"))
      applyDamage(hero, environment, scaleFace(4, environment.defaultD20));
    hero.hasSavedEarly = false;
    advanceTimers(hero, environment, 6);
  },

  endTurn(hero) {
    if (hero.isOwnTurn && hasCondition(hero, "last-stand") && hero.lastStandTurnsLeft === 0)
      endLastStand(hero);
    if (hero.isOwnTurn) {
      wake(hero);
      hero.lastRest = undefined;
    }
    hero.isOwnTurn = false;
  },

  /** Marks in the history that any creature's turn has passed. */
  passTurn() {},

  startCombat(hero) {
    hero.isInCombat = true;
  },

  endCombat(hero, environment, { isClosed }) {
    if (hero.isInCombat) hero.lastRest = undefined;
    Object.assign(hero, { isInCombat: false, reaction: true });
    if (isClosed) hero.hasSavedEarly = false;
    wake(hero);
  },
};

/** Updates `hero.lastRest`. A second click by the same source is a second rest. */
function recordRest(hero, { isLong, sources }) {
  const previousSources = hero.lastRest?.isLong === isLong ? hero.lastRest.sources : [];
  const isRepeatedClick =
    !sources.includes("sheet") && sources.some((source) => previousSources.includes(source));
  const isSameRest = previousSources.length > 0 && !isRepeatedClick;
  hero.lastRest = { isLong, sources: isSameRest ? [...previousSources, ...sources] : sources };
  const isFirstClick = !isSameRest || previousSources.every((source) => source === "sheet");
  return { isSameRest, isFirstClick };
}

/** Applies the effects of a rest by command only, since a sheet's rest edits the HP itself. */
function applyClickedRest(hero, environment, { isLong, isFirstClick }) {
  passHours(hero, environment, isLong ? 8 : 1);
  if (hasCondition(hero, "downed")) restoreConsciousness(hero, environment, 1);
  if (!isLong || !hasCondition(hero, "up")) return;
  hero.hp = hero.maxHp;
  if (isFirstClick) hero.tempHp = 0;
}

const REST_HANDLERS = {
  time(hero, environment, { hours }) {
    hero.lastRest = undefined;
    if (!isSkippedByTime(hero)) passHours(hero, environment, hours);
  },

  /** `sources` reported the rest: the "GM", the "player", the "sheet" or an allowed "request". */
  rest(hero, environment, { isLong, spendsHitDice, sources }) {
    if (isSkippedByTime(hero)) return;
    const isClick = !sources.includes("sheet");
    // A short rest only passes an hour for a stable hero.
    if (!isLong && hasCondition(hero, "stable")) return isClick && passHours(hero, environment, 1);
    const { isSameRest, isFirstClick } = recordRest(hero, { isLong, sources });
    wake(hero);
    hero.isOwnTurn = false;
    if (isClick) applyClickedRest(hero, environment, { isLong, isFirstClick });
    if (!hasCondition(hero, "up", "downed")) return;
    if (isLong || spendsHitDice) hero.recoveryCount = 0;
    if (!isSameRest) repairShield(hero);
  },
};

const ACTION_HANDLERS = {
  ...HIT_POINT_HANDLERS,
  ...ZERO_HP_HANDLERS,
  ...TURN_HANDLERS,
  ...REST_HANDLERS,
};

/** Returns the hero after `action`, such as `{ type: "hit", amount: 7 }`. */
export function applyAction(before, action, environment) {
  // `heroIfUpAtOne` is the state that a hero who rested on the sheet while Downed would have, had
  // the rest begun at 1 HP.
  const { heroIfUpAtOne, ...hero } = before;
  const isClick = action.type === "rest" && !action.isLong && !action.sources.includes("sheet");
  if (heroIfUpAtOne && isClick) return applyAction(heroIfUpAtOne, action, environment);
  ACTION_HANDLERS[action.type](hero, environment, action);
  while (environment.rolls === "auto" && isRollDue(hero))
    applyRoll(hero, environment, environment.defaultD20);
  if (heroIfUpAtOne && hero.lastRest?.isLong === false) {
    const isTypedAbove = action.isTypedAbove && heroIfUpAtOne.hp === before.hp;
    hero.heroIfUpAtOne = applyAction(heroIfUpAtOne, { ...action, isTypedAbove }, environment);
  }
  return hero;
}
