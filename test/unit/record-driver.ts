import { correctHpAmendment } from "../../src/rules/amendments/corrections.ts";
import { buildProposal } from "../../src/rules/amendments/registry.ts";
import { DEFAULT_CREATURE } from "../../src/rules/creature.ts";
import { getDeathRule } from "../../src/rules/death-rule-registry.ts";
import { rollD20, rollHighestFace } from "../../src/rules/dice/dice.ts";
import { getCreatureStatus } from "../../src/rules/display/status.ts";
import { HistoryWindow } from "../../src/rules/history/history-window.ts";
import { recordEntry } from "../../src/rules/history/history.ts";
import { replayHistory } from "../../src/rules/history/replay.ts";
import { convertHpEditToAction } from "../../src/rules/hit-points.ts";
import { DEFAULT_SETTINGS } from "../../src/rules/settings.ts";
import { NO_GEAR } from "../../src/rules/shield-block/shield.ts";

export const TEST_RULE_ENVIRONMENT = {
  settings: DEFAULT_SETTINGS,
  rollDie: rollHighestFace,
  rollSave: (_, dice) => rollD20(dice, { flat: 0 }),
  getProficiencyBonus: () => 3,
  gear: NO_GEAR,
  stopsAtZero: false,
};

const createD20Roll = (natural) => ({ natural, bonus: 0, faces: [natural], source: "typed" });

/**
 * Creates a creature record with 30 HP under `rule`, whose methods record history entries. Dice
 * that the rules roll show their highest faces.
 */
export function createRecordDriver(rule, fields = {}) {
  let latestId = 0;
  let epochId = 0;
  const hero = {
    creature: { ...DEFAULT_CREATURE, rule, hp: 30, maxHp: 30, ...fields },
    history: [],
    get historyWindow() {
      return new HistoryWindow(hero, epochId);
    },
    get status() {
      return getCreatureStatus(hero.creature, TEST_RULE_ENVIRONMENT.settings);
    },
    apply: (action) =>
      Object.assign(
        hero,
        recordEntry(
          hero,
          { id: ++latestId, epochId, action, dice: [] },
          latestId,
          TEST_RULE_ENVIRONMENT,
        ),
      ),
    propose(amendmentId, amendmentArguments, entryId) {
      const { settings, gear, rollDie } = TEST_RULE_ENVIRONMENT;
      return buildProposal(
        amendmentId,
        { settings, gear, rollDie, historyWindow: hero.historyWindow },
        entryId,
        amendmentArguments,
      );
    },
    amend: (...args) =>
      Object.assign(
        hero,
        replayHistory(hero, hero.propose(...args), ++latestId, TEST_RULE_ENVIRONMENT),
      ),
    advanceTurn() {
      epochId++;
      return hero;
    },
    /** The HP that Never went down suggests for the latest knock-down hit, if it is offered. */
    get suggestedHp() {
      return correctHpAmendment.getDefaultArgument(
        hero.historyWindow,
        hero.historyWindow.knockDownHits.at(-1),
      );
    },
    amendNeverWentDown(hit = hero.historyWindow.knockDownHits.at(-1)) {
      return hero.amend(
        "correct",
        { hp: correctHpAmendment.getDefaultArgument(hero.historyWindow, hit) },
        hit.id,
      );
    },
    /** Records the action that typing `hp` into the bar causes. */
    typeHp: (hp) =>
      hero.apply(convertHpEditToAction(hero.creature, { from: hero.creature.hp, to: hp })),
    takeDamage: (amount) => hero.apply({ type: "damage", amount }),
    heal: (amount) => hero.apply({ type: "heal", amount }),
    roll: (natural) =>
      hero.apply({
        type: "roll",
        rollType: getDeathRule(hero.creature).saves.rollType,
        roll: createD20Roll(natural),
      }),
    receiveMedicine: (natural) =>
      hero.apply({ type: "medicine", helperName: "Sable", roll: createD20Roll(natural) }),
  };
  return hero;
}
