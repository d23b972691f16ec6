// The rules for one hero, implemented from docs/rules.md alone, independently of the script.
// `environment` holds the settings, and `defaultD20`: the face of every automatic d20.

export const HOUR_SECONDS = 3600;

/** Scales a d20's `face` to a die with `sides`: 20 becomes a d4's 4, and 1 becomes its 1. */
export const scaleFace = (sides, face) => Math.ceil((face * sides) / 20);

export const createHero = ({ maxHp, shield }, environment) => ({
  hp: maxHp,
  maxHp,
  tempHp: 0,
  condition: "up",
  successes: 0,
  /** The failures of this knock-down, excluding carried failures. */
  failures: 0,
  /** Recoveries from 0 HP since the last rest, capped at 3. */
  recoveryCount: 0,
  saves: environment.rule === "last-stand" ? environment.saves : 0,
  isRollDueAtOnce: false,
  isTurnSaveDue: false,
  hasSavedEarly: false,
  isInCombat: false,
  isOwnTurn: false,
  lastStandTurnsLeft: 0,
  hadLastStand: false,
  /** The time until a stable hero wakes, or a spent one dies. */
  seconds: 0,
  reaction: true,
  /**
   * The latest rest and its sources. A hit, the end of the hero's turn or passed time clears it.
   */
  lastRest: undefined,

  shieldHp: shield.maxHp,
  shield,
});

/** The fields that users can observe, now or on a later turn. */
const OBSERVABLE_FIELDS = `hp maxHp tempHp condition successes failures recoveryCount saves
  isRollDueAtOnce isTurnSaveDue hasSavedEarly lastStandTurnsLeft seconds reaction
  shieldHp`.split(/\s+/);
export const hasObservableDifference = (left, right) =>
  OBSERVABLE_FIELDS.some((key) => left[key] !== right[key]);

export const hasCondition = (hero, ...conditions) => conditions.includes(hero.condition);
export const isRollDue = (hero) => hero.isRollDueAtOnce || hero.isTurnSaveDue;
export const needsStabilizing = (hero) => hasCondition(hero, "dying") || isRollDue(hero);
export const rejectsHealing = (hero) => hasCondition(hero, "dead", "spent", "fading");
export const getCarriedFailures = (hero) => Math.min(2, hero.recoveryCount);
export const isAbleToRaiseShield = (hero) =>
  hero.hp > 0 && !hasCondition(hero, "waking") && hero.shieldHp > 0;
export const canBlock = (hero) => isAbleToRaiseShield(hero) && hero.reaction;

export function setCondition(hero, condition) {
  Object.assign(hero, { condition, successes: 0, failures: 0, seconds: 0 });
  hero.isRollDueAtOnce = hero.isTurnSaveDue = false;
}

export function markDead(hero) {
  setCondition(hero, "dead");
  hero.hp = Math.max(-hero.maxHp, Math.min(0, hero.hp));
}

export function restoreConsciousness(hero, environment, hp) {
  const mustWake =
    environment.rule === "last-stand" && hero.isInCombat && hasCondition(hero, "dying", "stable");
  setCondition(hero, mustWake ? "waking" : "up");
  hero.hp = hp;
  if (environment.rule === "additional") hero.recoveryCount = Math.min(3, hero.recoveryCount + 1);
  // Waking takes the next turn, not the current one.
  hero.isOwnTurn = false;
}

export function stabilize(hero, environment) {
  setCondition(hero, "stable");
  hero.seconds =
    HOUR_SECONDS * scaleFace(environment.rule === "last-stand" ? 6 : 4, environment.defaultD20);
}

// Death saves, with or without carried failures

function addFailures(hero, count) {
  hero.failures += count;
  if (hero.failures + getCarriedFailures(hero) >= 3) markDead(hero);
}

function applyDeathSave(hero, environment, face, bonus) {
  if (face === 20) restoreConsciousness(hero, environment, 1);
  else if (face === 1) addFailures(hero, 2);
  else if (face + bonus < 10) addFailures(hero, 1);
  else if (++hero.successes === 3) stabilize(hero, environment);
}

function applyDamageWithDeathSaves(hero, environment, damage, { isCritical }) {
  const wasUp = hero.hp > 0;
  const excessDamage = damage - hero.hp;
  hero.hp = Math.max(0, hero.hp - damage);
  if (excessDamage < 0) return;
  if (excessDamage >= hero.maxHp) return markDead(hero);
  hero.condition = "dying";
  if (!wasUp) return addFailures(hero, isCritical ? 2 : 1);
  hero.isRollDueAtOnce = hero.recoveryCount + 1 >= environment.immediateSave;
}

// Death Saves & Last Stands

function failCheck(hero) {
  if (hero.saves > 0) {
    hero.saves--;
    return hero.hp <= -hero.maxHp ? markDead(hero) : setCondition(hero, "dying");
  }
  setCondition(hero, "last-stand");
  Object.assign(hero, { hp: hero.maxHp, tempHp: 0, lastStandTurnsLeft: 2, hadLastStand: true });
  // The current turn is not one of the two.
  hero.isOwnTurn = false;
}

export function startFading(hero) {
  hero.condition = "fading";
  hero.hp = Math.min(0, hero.hp);
}

export function endLastStand(hero) {
  Object.assign(hero, { condition: "spent", seconds: 5 * 60 });
  if (hero.hp <= 0) startFading(hero);
}

function applyDamageWithLastStand(hero, damage) {
  hero.hp -= damage;
  const isLethal = hero.hp <= -hero.maxHp;
  if (hero.hp <= 0 && hasCondition(hero, "up", "waking")) {
    setCondition(hero, "downed");
    if (isLethal) failCheck(hero);
    else hero.isRollDueAtOnce = true;
  } else if (isLethal) markDead(hero);
  else if (hasCondition(hero, "stable")) hero.condition = "dying";
}

// Either rule

export function applyDamage(hero, environment, damage, { isCritical = false } = {}) {
  const remainingDamage = Math.max(0, damage - hero.tempHp);
  hero.tempHp -= damage - remainingDamage;
  if (remainingDamage > 0 && environment.rule === "last-stand")
    applyDamageWithLastStand(hero, remainingDamage);
  else if (remainingDamage > 0)
    applyDamageWithDeathSaves(hero, environment, remainingDamage, { isCritical });
  if (hasCondition(hero, "spent")) startFading(hero);
}

export function applyRoll(hero, environment, face, bonus = 0) {
  hero.isRollDueAtOnce = hero.isTurnSaveDue = false;
  if (environment.rule !== "last-stand") applyDeathSave(hero, environment, face, bonus);
  else if (face + bonus < 12) failCheck(hero);
}

/** Subtracts the shield's share of `damage` from the shield, and returns the wielder's share. */
export function applyBlock(hero, environment, damage) {
  const remainingDamage = Math.max(0, damage - hero.shield.dr);
  const half =
    environment.oddPoint === "shield"
      ? Math.ceil(remainingDamage / 2)
      : Math.floor(remainingDamage / 2);
  const shieldDamage = Math.min(half, hero.shieldHp);
  hero.shieldHp -= shieldDamage;
  return remainingDamage - shieldDamage;
}
