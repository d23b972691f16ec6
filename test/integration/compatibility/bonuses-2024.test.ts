import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { createCombatWithRollDue, createGameInCombat } from "../../support/combat-setups.ts";
import {
  GAME_CONFIGS_2024,
  QUIRK_PROFILES,
  selectByDeathRule,
} from "../../support/game-configs.ts";
import { rollByScriptAndSheet, rollMedicineCheck } from "../../support/roll-totals.ts";

describe.each(QUIRK_PROFILES)("the 2024 sheet, with %s", (_, quirks) => {
  const environment = { sheet: 2024, quirks };

  // The storage format of a real 2024 sheet.
  const createKeepDieEffect = (keptDie, category, names = [], overrides = {}) => ({
    ...{ type: "Roll Bonus", _enabled: true, bonusDetails: `Keep ${keptDie}`, bonusValue: 1 },
    ...{
      bonusCategory: JSON.stringify([category]),
      bonusName: JSON.stringify(names),
      ...overrides,
    },
  });

  const SAVING_THROWS = "Saving Throws";

  test.each([
    ["advantage on all saves", [createKeepDieEffect("Highest", SAVING_THROWS)], [4, 15], 15],
    [
      "advantage on death saves",
      [createKeepDieEffect("Highest", SAVING_THROWS, ["Death"])],
      [4, 15],
      15,
    ],
    ["disadvantage", [createKeepDieEffect("Lowest", SAVING_THROWS)], [15, 4], 4],
    [
      "both",
      [createKeepDieEffect("Highest", SAVING_THROWS), createKeepDieEffect("Lowest", SAVING_THROWS)],
      [4],
      4,
    ],
    [
      "advantage on other saves",
      [createKeepDieEffect("Highest", SAVING_THROWS, ["Constitution"])],
      [4],
      4,
    ],
    ["advantage on checks", [createKeepDieEffect("Highest", "Ability Checks")], [4], 4],
    [
      "Fey Ancestry",
      [createKeepDieEffect("Highest", SAVING_THROWS, [], { situation: "Against Charmed." })],
      [4],
      4,
    ],
    [
      "advantage that has empty cascades",
      [createKeepDieEffect("Highest", SAVING_THROWS, [], { cascades: {} })],
      [4, 15],
      15,
    ],
    [
      "an unmet condition",
      [createKeepDieEffect("Lowest", SAVING_THROWS, [], { cascades: { a: "[]" } })],
      [4],
      4,
    ],
  ])("rolls a death save with %s as its button does", async (_, integrants, dice, total) => {
    const options = { ...environment, integrants: { ...integrants } };
    expect(await rollByScriptAndSheet(options, ...dice)).toEqual([total, total]);
  });

  test("applies permanent advantage to checks, skills and initiative", async () => {
    const createEffectOptions = (...effectArgs) => ({
      ...environment,
      integrants: { part: createKeepDieEffect(...effectArgs) },
    });
    const checkOptions = {
      ...createEffectOptions("Lowest", "Ability Checks", ["Constitution"]),
      rule: "last-stand",
    };
    expect(await rollByScriptAndSheet(checkOptions, 15, 4)).toEqual([4, 4]);
    expect(
      await rollMedicineCheck(createEffectOptions("Highest", "Skills", ["Medicine"]), 4, 15),
    ).toMatch("d20 15");
    expect(
      await rollMedicineCheck(createEffectOptions("Lowest", "Skills", ["Stealth"]), 15, 4),
    ).toMatch("d20 15");
    for (const effectArgs of [["Initiative"], ["Skills", ["Perception"]]]) {
      const { driver, brann } = await createGameInCombat(
        createEffectOptions("Highest", ...effectArgs),
      );
      await brann.sendAsPlayer("!hk init", 4, 15);
      expect(driver.turnOrder).toContain("Brann 15");
    }
  });

  const createArmorItem = (equipData, parentID) => ({
    type: "Item",
    name: "Chain Mail",
    equipData,
    parentID,
  });
  const EQUIPPED = { equippable: true, equipped: true };
  const UNEQUIPPED = { equippable: true, equipped: false };
  const createAttunement = (_attuned) => ({ type: "Attunement", _attuned, parentID: "b" });

  test.each([
    ["worn chain mail", { a: createArmorItem(EQUIPPED) }, 4],
    ["unequipped chain mail", { a: createArmorItem(UNEQUIPPED) }, 15],
    ["an item that cannot be equipped", { a: createArmorItem({ equippable: false }) }, 4],
    ["an attuned item", { a: createAttunement(true), b: createArmorItem(EQUIPPED) }, 4],
    [
      "an item that is not attuned",
      { a: createAttunement(false), b: createArmorItem(EQUIPPED) },
      15,
    ],
    [
      "an unequipped attuned item",
      { a: createAttunement(true), b: createArmorItem(UNEQUIPPED) },
      15,
    ],
    ["an inactive condition", { a: { type: "Condition", _active: false } }, 15],
    ["a disabled class", { a: { type: "Features", parentID: "b" }, b: { _enabled: false } }, 15],
    ["cyclic parents", { a: createArmorItem(EQUIPPED, "b"), b: createArmorItem(EQUIPPED, "a") }, 4],
  ])(
    "with disadvantage from %s, Stealth initiative depends on the parent integrants",
    async (_, parents, total) => {
      const bonus = createKeepDieEffect("Lowest", "Skills", ["Stealth"], { parentID: "a" });
      const { driver, brann } = await createGameInCombat({
        ...environment,
        integrants: { bonus, ...parents },
      });
      await brann.sendAsGm("!hk init stealth", 15, 4);
      expect(driver.turnOrder).toContain(`Brann ${total}`);
    },
  );

  test("ignores the effect of an unequipped item, as the sheet's button does", async () => {
    const category = JSON.stringify(["Saving Throw"]);
    const luck = { type: "Effect", _active: true, category, diceValue: "1d4", parentID: "a" };
    const options = { ...environment, integrants: { luck, a: createArmorItem(UNEQUIPPED) } };
    expect(await rollByScriptAndSheet(options, 8)).toEqual([8, 8]);
  });

  test("mentions exhaustion on the script's roll, but not on the sheet's roll", async () => {
    const createGameWithExhaustion = (value) =>
      createCombatWithRollDue({
        ...environment,
        integrants: { tired: { type: "Exhaustion", value } },
      });
    expect(
      (await (await createGameWithExhaustion(2)).brann.sendAsPlayer("!deathsave", 12)).publicText,
    ).toMatch("d20 12 (exhaustion's -4 may be missing) against");
    expect(
      (await (await createGameWithExhaustion(0)).brann.sendAsPlayer("!deathsave", 12)).publicText,
    ).toMatch("d20 12 against");
    expect(
      (await (await createGameWithExhaustion(2)).brann.clickSheet("death save", {}, 12)).publicText,
    ).toMatch("d20 12 - 4 = 8 (from the sheet) against");
  });

  test("recognizes a death save by its action, regardless of its title", async () => {
    const { brann } = await createCombatWithRollDue({
      ...environment,
      quirks: { ...quirks, deathSaveKnownByAction: true },
    });
    expect((await brann.clickSheet("death save", {}, 12)).publicText).toMatch(
      "12 (from the sheet)",
    );
  });
});

describe.each(GAME_CONFIGS_2024)("under %s", (_, environment) => {
  const rollButton = selectByDeathRule(environment, "death save", "constitution check");

  describe("an effect that adds dice", () => {
    // The format in which a real 2024 sheet stores Bless.
    const createEffect = (name, category, overrides = {}) => ({
      ...{ type: "Effect", name, _enabled: true, _active: true, diceValue: "1d4" },
      ...{ category: JSON.stringify(["Attack", category]), ...overrides },
    });

    const [matchingCategory, otherCategory] = selectByDeathRule(
      environment,
      ["Saving Throw", "Ability Check"],
      ["Ability Check", "Saving Throw"],
    );

    const passedState = selectByDeathRule(environment, { successes: 1, failures: 0 }, { saves: 3 });
    const failedState = selectByDeathRule(environment, { successes: 0, failures: 1 }, { saves: 2 });

    async function createCombatWithEffects(integrants) {
      const { brann } = await createTestGame({ ...environment, integrants });
      await brann.typeInBar("0");
      return brann;
    }

    test("is added and labelled by the script", async () => {
      const brann = await createCombatWithEffects({
        bless: createEffect("Bless", matchingCategory),
      });
      expect((await brann.sendAsPlayer("!deathsave", 8, 4)).text).toMatch("Bless");
      await expect(brann).toHaveState(passedState);
    });

    test("is added once when the sheet rolls", async () => {
      const brann = await createCombatWithEffects({
        bless: createEffect("Bless", matchingCategory),
      });
      await brann.clickSheet(rollButton, {}, selectByDeathRule(environment, 6, 8), 4);
      await expect(brann).toHaveState(passedState);
      expect(brann.game.dice.history).toHaveLength(2);
    });

    test("can subtract, as Bane does", async () => {
      const brann = await createCombatWithEffects({
        bane: createEffect("Bane", matchingCategory, { diceValue: "-1d4" }),
      });
      await brann.sendAsPlayer("!deathsave", 12, 4);
      await expect(brann).toHaveState(failedState);
    });

    test.each([
      ["disabled", { bless: createEffect("Bless", matchingCategory, { _enabled: false }) }],
      [
        "a child of a disabled integrant",
        {
          on: { _enabled: false },
          bless: createEffect("Bless", matchingCategory, { parentID: "on" }),
        },
      ],
      ["for other rolls", { bless: createEffect("Bless", otherCategory) }],
      [
        "known, but not cast",
        { bless: createEffect("Bless", matchingCategory, { _active: false }) },
      ],
    ])("is ignored when it is %s", async (_, integrants) => {
      const brann = await createCombatWithEffects(integrants);
      await brann.sendAsPlayer("!deathsave", 8);
      await expect(brann).toHaveState(failedState);
      expect(brann.game.dice.history).toHaveLength(1);
    });
  });
});

test("a 2024 effect with an unmet condition adds no die", async () => {
  const effect = { type: "Effect", name: "Bless", _enabled: true, _active: true, diceValue: "1d4" };
  const conditionalEffect = {
    ...effect,
    category: '["Saving Throw"]',
    cascades: { condition: "[]" },
  };
  const { game, brann } = await createTestGame({ sheet: 2024, integrants: { conditionalEffect } });
  await brann.typeInBar("0");
  await brann.sendAsPlayer("!deathsave", 9);
  expect(game.dice.history).toHaveLength(1);
  await expect(brann).toHaveState({ successes: 0, failures: 1 });
});

test("a 2024 effect with empty cascades adds its die", async () => {
  const bless = {
    type: "Effect",
    name: "Bless",
    _active: true,
    diceValue: "1d4",
    category: '["Saving Throw"]',
    cascades: {},
  };
  const { brann } = await createTestGame({ sheet: 2024, integrants: { bless } });
  await brann.typeInBar("0");
  await brann.sendAsPlayer("!deathsave", 9, 1);
  await expect(brann).toHaveState({ successes: 1, failures: 0 });
});
