import { DEFAULT_CREATURE } from "../../src/rules/creature.ts";
import { rollD20 } from "../../src/rules/dice/dice.ts";
import { getCreatureStatus } from "../../src/rules/display/status.ts";
import { applyAction } from "../../src/rules/reducer.ts";
import { DEFAULT_SETTINGS } from "../../src/rules/settings.ts";
import { NO_GEAR } from "../../src/rules/shield-block/shield.ts";

/**
 * Creates a hero with 30 HP under `rule`. Each method applies one action to it, and the trailing
 * `faces` are the results of the dice that the action must roll.
 */
export function createHero(rule, { settings, gear, ...fields } = {}) {
  const environment = {
    settings: { ...DEFAULT_SETTINGS, ...settings },
    rollSave: (_, rollDie) => rollD20(rollDie, { flat: 0 }),
    getProficiencyBonus: () => 3,
    gear: { ...NO_GEAR, ...gear },
  };
  let latestTurnId = 0;
  const hero = {
    creature: { ...DEFAULT_CREATURE, rule, hp: 30, maxHp: 30, ...fields },
    events: [],
    get status() {
      return getCreatureStatus(hero.creature, environment.settings);
    },
    get condition() {
      return hero.creature.condition.kind;
    },
    apply(action, ...faces) {
      const rollDie = (sides) => {
        if (!(faces[0] <= sides)) throw new Error(`An unexpected d${sides} was rolled.`);
        return faces.shift();
      };
      const actionObject =
        typeof action === "string" ? { type: action, turnId: ++latestTurnId } : action;
      Object.assign(hero, applyAction(hero.creature, actionObject, { ...environment, rollDie }));
      if (faces.length) throw new Error("The action did not roll all of `faces`.");
      return hero;
    },
    takeDamage: (amount, ...faces) => hero.apply({ type: "damage", amount }, ...faces),
    takeCriticalHit: (amount) => hero.apply({ type: "damage", amount, critical: true }),
    heal: (amount, ...faces) => hero.apply({ type: "heal", amount }, ...faces),
    roll(natural, bonus = 0, ...faces) {
      const rollType = rule === "last-stand" ? "constitution" : "death-save";
      return hero.apply(
        {
          type: "roll",
          rollType,
          roll: { natural, bonus, faces: [natural], source: "typed" },
        },
        ...faces,
      );
    },
    receiveMedicine: (natural, ...faces) =>
      hero.apply(
        {
          type: "medicine",
          helperName: "Sable",
          roll: { natural, bonus: 0, faces: [natural], source: "typed" },
        },
        ...faces,
      ),
    takeTurn: (...faces) => hero.apply("start-turn", ...faces).apply("end-turn"),
    passTime: (seconds, ...faces) => hero.apply({ type: "time", seconds }, ...faces),
    takeShortRest: ({ hitDice = false } = {}, ...faces) =>
      hero.apply({ type: "rest", long: false, hitDice, sources: ["gm"] }, ...faces),
    takeLongRest: () => hero.apply({ type: "rest", long: true, hitDice: false, sources: ["gm"] }),
    resurrect: (hp = 1) => hero.apply({ type: "resurrect", hp }),
  };
  return hero;
}
