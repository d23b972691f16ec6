import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { createCombatWithRollDue, createGameInCombat } from "../../support/combat-setups.ts";
import { GAME_CONFIGS, selectByDeathRule } from "../../support/game-configs.ts";
import { createGameAtZeroHp } from "../../support/game-setups.ts";

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  const rollButton = selectByDeathRule(environment, "death save", "constitution check");
  const passedState = selectByDeathRule(
    environment,
    { successes: 1, failures: 0 },
    { saves: 3, rollDue: false },
  );
  const failedState = selectByDeathRule(
    environment,
    { successes: 0, failures: 1 },
    { saves: 2, rollDue: false },
  );

  function rollWithBeyond20({ driver, game, ann, brann }, rollName, options, ...dice) {
    driver.queueDice(...dice);
    return driver.runAndSettle(() => game.beyond20.roll(ann, brann.character, rollName, options));
  }

  describe.each([
    ["Roll20's dice", { digital: false }],
    ["digital dice", {}],
    ["the plain template", { template: "default" }],
  ])("Beyond20 with %s", (_, options) => {
    test.each([
      ["a success", 8, 4, passedState],
      ["a failure", 11, -2, failedState],
      ["a natural 20", 20, 0, selectByDeathRule(environment, { hp: 1 }, passedState)],
    ])("counts %s", async (_, die, bonus, expected) => {
      const testGame = await createGameAtZeroHp(environment, "0");
      await rollWithBeyond20(testGame, rollButton, { ...options, bonus }, die);
      await expect(testGame.brann).toHaveState(expected);
    });

    test("counts the die that is kept", async () => {
      const testGame = await createGameAtZeroHp(environment, "0");
      await rollWithBeyond20(testGame, rollButton, { ...options, d20: "2d20kh1" }, 1, 14);
      await expect(testGame.brann).toHaveState(passedState);
    });

    test("hides a whispered roll from the other players", async () => {
      const testGame = await createGameAtZeroHp(environment, "0");
      const output = await rollWithBeyond20(testGame, rollButton, { ...options, whisper: true }, 3);
      expect(output.getTextFor(testGame.ann)).toMatch("d20");
      expect(output.getTextFor(testGame.bo)).not.toMatch("d20");
    });

    test("has its initiative roll converted to a skill roll", async () => {
      const testGame = await createTestGame({
        ...environment,
        perception_bonus: 5,
        initiative_bonus: 2,
        dexterity_mod: 2,
      });
      await rollWithBeyond20(
        testGame,
        "initiative",
        { ...options, token: testGame.brann.token },
        8,
      );
      expect(testGame.driver.turnOrder.map((row) => row.replace(/\.\d+$/, ""))).toEqual([
        "Brann 13",
      ]);
    });
  });

  describe("30 HP and 5 temporary", () => {
    const createGameWithTempHp = (overrides = {}) =>
      createTestGame({ ...environment, hp_temp: 5, ...overrides });

    test.each([
      [27, 0],
      [30, 2],
      [30, 0],
      [22, 0],
    ])("Beyond20's %i HP and %i temporary HP are kept", async (hp, tempHp) => {
      const { driver, game, brann } = await createGameWithTempHp();
      await driver.runAndSettle(() => game.beyond20.setHp(brann.character, hp, tempHp));
      await expect(brann).toHaveState({ hp, bar: hp, sheetHp: hp });
      expect(Number(brann.tempHp)).toBe(tempHp);
    });
  });
});

describe("Reliable Talent", () => {
  test("is read from Beyond20's initiative", async () => {
    const { driver, game, brann, ann } = await createGameInCombat({ perception_bonus: 2 });
    const options = { digital: false, d20: "{1d20, 0d0 + 10}kh1", token: brann.token };
    driver.queueDice(3);
    await driver.runAndSettle(() =>
      game.beyond20.roll(ann, brann.character, "initiative", options),
    );
    expect(driver.turnOrder).toContain("Brann 12");
  });
});

describe("two d20s", () => {
  const FIRST_D20_NOTE = "d20 4 (from the sheet; the first d20 counts, not the 17) against";

  test.each([{ digital: false }, {}, { template: "default" }])(
    "from Beyond20 are resolved according to %j",
    async (options) => {
      const { driver, game, brann, ann } = await createCombatWithRollDue({ rule: "last-stand" });
      driver.queueDice(4, 17);
      const rollOptions = { ...options, mode: "always" };
      const rollCheck = () =>
        game.beyond20.roll(ann, brann.character, "constitution check", rollOptions);
      expect((await driver.runAndSettle(rollCheck)).publicText).toMatch(FIRST_D20_NOTE);
    },
  );
});
