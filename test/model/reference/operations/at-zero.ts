import { hasCondition, isRollDue, needsStabilizing } from "../rules.ts";

const makesDeathSaves = ({ party, hero }) =>
  hasCondition(hero, "dying") && party.environment.rule !== "last-stand";

/** Out of combat, a dying hero may roll at any time. */
const mayRoll = (context) =>
  isRollDue(context.hero) || (makesDeathSaves(context) && !context.party.isInCombat);
const applyRoll = ({ party, heroIndex, face }) =>
  party.applyUndoable(heroIndex, { type: "roll", face });

/** A second roll in one turn is offered as a reroll of the first. */
function mayHaveRolledThisTurn(record) {
  const entry = record.findLatestEntry(
    ({ type }, before) => ["roll", "passTurn"].includes(type) || isRollDue(before.hero),
  );
  return record.environment.rolls === "auto" || entry?.action.type !== "passTurn";
}

/** Fix is certain to reach an entry unless the hero has changed this many times since. */
const MAX_AMENDABLE_ENTRY_COUNT = 15;

/** Roll it now is a Fix, which does not reach past a rest or passed time. */
function mayMakeOvertakenRoll({ record }) {
  const entries = record.entriesSinceOvertakenRoll;
  return (
    entries.length > 0 &&
    entries.length < MAX_AMENDABLE_ENTRY_COUNT &&
    !entries.some(({ action }) => ["rest", "time"].includes(action.type))
  );
}

function rollOnSheet({ heroDriver, face, party }) {
  const button = party.environment.rule === "last-stand" ? "constitution check" : "death save";
  heroDriver.queueD20(face).clickSheet(button, { mode: "normal" });
}

export const ZERO_HP_OPERATIONS = {
  "a roll by command": {
    weight: 10,
    precondition: mayRoll,
    applyToScript: ({ heroDriver, face }) => heroDriver.queueD20(face).sendAsPlayer("!deathsave"),
    applyToModel: applyRoll,
  },
  "a roll on the sheet": {
    weight: 10,
    precondition: mayRoll,
    applyToScript: rollOnSheet,
    applyToModel: applyRoll,
  },
  "a real die": {
    weight: 3,
    precondition: mayRoll,
    applyToScript: ({ heroDriver, face }) => heroDriver.sendAsPlayer(`!deathsave --roll ${face}`),
    applyToModel: applyRoll,
  },
  "a d20 in chat, and Use this roll": {
    weight: 3,
    precondition: ({ hero }) => isRollDue(hero),
    applyToScript({ heroDriver, face }) {
      heroDriver.queueD20(face).sendAsPlayer("/r 1d20");
      heroDriver.schedulePlayerClick("Use this roll");
    },
    applyToModel: applyRoll,
  },
  "Roll it now": {
    weight: 12,
    precondition: mayMakeOvertakenRoll,
    applyToScript: ({ heroDriver, face }) => heroDriver.queueD20(face).sendAsGm("!deathsave late"),
    applyToModel({ party, heroIndex, record, face }) {
      const amendedRecord = record.withOvertakenRoll({ type: "roll", face });
      party.recordUndoGroup(party.records.with(heroIndex, amendedRecord));
    },
  },
  "a save on the sheet, just before their turn": {
    weight: 6,
    precondition: ({ party, heroIndex, record, hero }) =>
      party.isInCombat &&
      party.nextRow === heroIndex &&
      !mayHaveRolledThisTurn(record) &&
      !party.isTurnRepeated &&
      makesDeathSaves({ party, hero }) &&
      !isRollDue(hero),
    applyToScript: rollOnSheet,
    applyToModel({ party, heroIndex, face }) {
      party.applyUndoable(heroIndex, { type: "roll", face, isEarly: true });
      party.nextStack = [];
    },
  },
  Stabilize: {
    weight: 3,
    precondition: ({ hero }) => needsStabilizing(hero),
    applyToScript: ({ heroDriver }) => heroDriver.sendAsGm("!deathsave stabilize"),
    applyToModel: ({ party, heroIndex }) => party.applyUndoable(heroIndex, { type: "stabilize" }),
  },
  Medicine: {
    weight: 4,
    precondition: ({ hero, ally }) => needsStabilizing(hero) && hasCondition(ally, "up"),
    applyToScript: ({ heroDriver, allyDriver, face }) =>
      allyDriver.sendAsPlayer(`!deathsave medicine ${heroDriver.creature.id} --roll ${face}`),
    applyToModel: ({ party, heroIndex, face }) =>
      party.applyImplicit(heroIndex, { type: face >= 10 ? "stabilize" : "failMedicine" }),
  },
  Resurrect: {
    weight: 10,
    precondition: ({ hero, amount }) =>
      hasCondition(hero, "dead") && !hero.hadLastStand && amount <= hero.maxHp,
    applyToScript: ({ heroDriver, amount }) =>
      heroDriver.sendAsGm(`!deathsave resurrect ${amount}`),
    applyToModel: ({ party, heroIndex, amount }) =>
      party.applyUndoable(heroIndex, { type: "resurrect", amount }),
  },
};
