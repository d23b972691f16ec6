import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS, selectByDeathRule } from "../../support/game-configs.ts";
import { createGameWithShieldInCombat } from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("temporary HP absorbs damage typed into the bar, which is then corrected", async () => {
    const { brann } = await createTestGame({ ...environment, hp: 6, hp_temp: 7 });
    await brann.typeInBar("-4");
    await expect(brann).toHaveState({ bar: 6, sheetHp: 6, tempHp: 3 });
    await brann.typeInBar("-8");
    await expect(brann).toHaveState({ bar: 1, tempHp: 0, markers: [] });
  });

  test("with temp-hp off, it absorbs nothing", async () => {
    const { brann } = await createTestGame({
      ...environment,
      hp_temp: 7,
      settings: { "temp-hp": "off" },
    });
    await brann.typeInBar("-4");
    await expect(brann).toHaveState({ bar: 26, tempHp: 7 });
  });

  test("clearing temporary HP adds no damage to the next blocked hit", async () => {
    const { brann, ann } = await createGameWithShieldInCombat({
      ...environment,
      shield: "Shield",
      hp_temp: 20,
    });
    expect(await brann.editSheet("hp_temp", 0)).toHaveNoMessages();
    const offer = await brann.typeInBar("-11");
    expect(offer.text).toMatch("hit for 11. If it was an attack");
    await offer.click("Shield block", ann);
    await expect(brann).toHaveState({ hp: 27, bar: 27, shield: { hp: 17 } });
  });
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  const zeroHpCondition = selectByDeathRule(environment, "dying", "downed");

  const createGameWithSettings = (settings) =>
    createTestGame({
      ...environment,
      hp_temp: 8,
      settings: { ...environment.settings, ...settings },
    });

  /** Applies `edits` to Brann's sheet in one tick, as another tool would. */
  const applySheetEdits = ({ driver, game, brann }, ...edits) =>
    driver.runAndSettle(() => edits.forEach((edit) => game.editSheet(brann.character, ...edit)));

  describe("30 HP and 5 temporary", () => {
    const createGameWithTempHp = (overrides = {}) =>
      createTestGame({ ...environment, hp_temp: 5, ...overrides });

    async function createGameWithTempHpBar(overrides = {}) {
      const createGameWithSettings = await createGameWithTempHp(overrides);
      const { driver, game, brann } = createGameWithSettings;
      await driver.runAndSettle(() =>
        game.edit(brann.token, game.getLinkedTokenProps(brann.character, 2, "hp_temp")),
      );
      return createGameWithSettings;
    }

    test.each([100, 400, 900])(
      "a typed 27 is kept if the temporary HP is cleared %i ms later",
      async (intervalMs) => {
        const { driver, game, brann } = await createGameWithTempHp();
        await driver.runAndSettle(() => game.typeInBar(brann.token, "27"), intervalMs);
        await brann.editSheet("hp_temp", 0);
        await expect(brann).toHaveState({ hp: 27, bar: 27, sheetHp: 27, tempHp: 0 });
      },
    );

    test.each([1500, 14_000, 60_000])(
      "clearing it %i ms later changes no HP, and Already subtracted still works",
      async (intervalMs) => {
        const { driver, game, ann, brann } = await createGameWithTempHp();
        const output = await driver.runAndSettle(
          () => game.typeInBar(brann.token, "27"),
          intervalMs,
        );
        expect(output).toBeVisibleOnlyTo(ann);
        expect(await brann.editSheet("hp_temp", 0)).toHaveNoMessages();
        await expect(brann).toHaveState({ hp: 30, tempHp: 0 });
        await output.click("Already subtracted", ann);
        await expect(brann).toHaveState({ hp: 27, bar: 27, tempHp: 0 });
      },
    );

    test("clearing it first and then typing 27 ends at 27", async () => {
      const { brann } = await createGameWithTempHp();
      await brann.editSheet("hp_temp", 0);
      await brann.typeInBar("27");
      await expect(brann).toHaveState({ hp: 27, tempHp: 0 });
    });

    test.each([
      ["-3", 27],
      ["-8", 22],
    ])("the card for %s has a button for already subtracted, which works once", async (hit, hp) => {
      const { ann, brann } = await createGameWithTempHp();
      const output = await brann.typeInBar(hit);
      await output.click("Already subtracted", ann);
      await output.click("Already subtracted", ann);
      await expect(brann).toHaveState({ hp, bar: hp, sheetHp: hp, tempHp: 0 });
    });

    test("lowering temporary HP is a hit that can be blocked", async () => {
      const { ann, brann } = await createGameWithTempHp({ shield: "Shield" });
      await (await brann.editSheet("hp_temp", 1)).click("Shield block", ann);
      await expect(brann).toHaveState({ hp: 30, tempHp: 5 });
    });

    test("damage below 0 in the temporary HP bar overflows to HP", async () => {
      const { brann } = await createGameWithTempHpBar();
      await brann.typeInBar("-8", 2);
      await expect(brann).toHaveState({ hp: 27, bar: 27, sheetHp: 27, tempHp: 0 });
      expect(Number(brann.token.props.bar2_value)).toBe(0);
      await brann.typeInBar("-4", 2);
      await expect(brann).toHaveState({ hp: 23, bar: 23, tempHp: 0 });
    });

    test("a hit through the temporary HP bar is blocked as one hit", async () => {
      const { ann, brann } = await createGameWithTempHpBar({ shield: "Shield" });
      await (await brann.typeInBar("-19", 2)).click("Shield block", ann);
      await expect(brann).toHaveState({ hp: 28, tempHp: 0, shield: { hp: 13 } });
    });

    test("a hit through the temporary HP bar can knock a hero down", async () => {
      const { brann } = await createGameWithTempHpBar();
      await brann.typeInBar("-37", 2);
      await expect(brann).toHaveState({
        hp: selectByDeathRule(environment, 0, -2),
        condition: zeroHpCondition,
        failures: 0,
      });
    });

    test("the temporary HP bar reflects a hit typed into HP, and raising it is not healing", async () => {
      const { brann } = await createGameWithTempHpBar({ hp: 20 });
      await brann.typeInBar("-3");
      expect(Number(brann.token.props.bar2_value)).toBe(2);
      expect(await brann.typeInBar("9", 2)).toHaveNoMessages();
      await expect(brann).toHaveState({ hp: 20, tempHp: 9 });
    });
  });

  describe("with temp-hp off", () => {
    const TEMP_HP_OFF = { "temp-hp": "off" };

    test("lowering temporary HP is not a hit", async () => {
      const { brann } = await createGameWithSettings(TEMP_HP_OFF);
      await brann.editSheet("hp_temp", 3);
      await expect(brann).toHaveState({ hp: 30, bar: 30, tempHp: 3 });
    });

    test("clearing temporary HP adds no damage to a hit", async () => {
      const testGame = await createGameWithSettings(TEMP_HP_OFF);
      await applySheetEdits(testGame, ["hp_temp", 0], ["hp", 26]);
      await expect(testGame.brann).toHaveState({ hp: 26, bar: 26, tempHp: 0 });
    });

    test("a corrected HP is kept", async () => {
      const { brann } = await createGameWithSettings(TEMP_HP_OFF);
      await brann.typeInBar("-20");
      await brann.sendAsGm("!hk correct 18");
      await expect(brann).toHaveState({ hp: 18, bar: 18, tempHp: 8 });
    });
  });

  test("temporary HP cleared together with two hits is not added to both", async () => {
    const testGame = await createGameWithSettings();
    await applySheetEdits(testGame, ["hp_temp", 0], ["hp", 26], ["hp", 23]);
    await expect(testGame.brann).toHaveState({ hp: 23, bar: 23, tempHp: 0 });
  });
});
