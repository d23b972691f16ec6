import { describe, expect, test } from "vitest";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS, QUIRK_PROFILES } from "../../support/game-configs.ts";

const AT_MAXIMUM = "Use temporary HP, or raise the maximum first";

/** Each heals Brann by 12, from `hp`. */
const HEALING_METHODS = {
  "a change in the bar": (brann) => brann.typeInBar("+12"),
  "a total in the bar": (brann, hp) => brann.typeInBar(hp + 12),
  "the sheet": (brann, hp) => brann.editSheet("hp", hp + 12),
  "a command": (brann) => brann.sendAsGm("!hk heal 12"),
};

const FIELD_ORDERS = [
  ["HP first", ["hp", "hp_max"]],
  ["the maximum first", ["hp_max", "hp"]],
];

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test.each(Object.keys(HEALING_METHODS))("healing by %s stops at the maximum", async (method) => {
    const { brann } = await createGameInCombat({ ...config, hp: 25 });
    expect((await HEALING_METHODS[method](brann, 25)).text).not.toMatch(/maximum|37/);
    await expect(brann).toHaveState({ hp: 30, bar: 30, sheetHp: 30 });
    await brann.typeInBar("-7");
    await expect(brann).toHaveState({ hp: 23, bar: 23 });
  });

  test.each(Object.keys(HEALING_METHODS))(
    "healing by %s at the maximum is explained to the GM and the player",
    async (method) => {
      const { gm, ann, bo, brann } = await createGameInCombat(config);
      const output = await HEALING_METHODS[method](brann, 30);
      for (const reader of [gm, ann]) expect(output.getTextFor(reader)).toMatch(AT_MAXIMUM);
      expect(output.getTextFor(bo)).not.toMatch(AT_MAXIMUM);
      await expect(brann).toHaveState({ hp: 30, bar: 30, sheetHp: 30 });
    },
  );

  test("a hit that is typed before the bar has been capped counts from the maximum", async () => {
    const { driver, game, brann } = await createGameInCombat({ ...config, hp: 25 });
    await driver.runAndSettle(() => {
      game.typeInBar(brann.token, "+12");
      game.runAfter(600, () => game.typeInBar(brann.token, "-7"));
    });
    await expect(brann).toHaveState({ hp: 23, bar: 23, sheetHp: 23 });
  });

  test("with overheal on, typed healing passes the maximum, and a command does not", async () => {
    const settings = { overheal: "on" };
    const { brann } = await createGameInCombat({ ...config, hp: 25, settings });
    expect(await brann.typeInBar("+12")).toHaveNoMessages();
    await brann.sendAsGm("!hk heal 5");
    await expect(brann).toHaveState({ hp: 37, bar: 37 });
  });

  test("a monster is healed past its maximum", async () => {
    const { goblin } = await createGameInCombat(config);
    await goblin.typeInBar("-1");
    await goblin.typeInBar("50");
    await expect(goblin).toHaveState({ hp: 50, bar: 50 });
  });

  test("Never went down asks for the HP if more than the maximum was typed", async () => {
    const { brann } = await createGameInCombat(config);
    await brann.typeInBar("-34");
    await brann.typeInBar("50");
    const prompt = await (await brann.sendAsGm("!hk fix")).findAndClick("Never went down");
    expect(prompt.text).toMatch("50 is above the maximum of 30");
    await prompt.click("Give the HP", undefined, { answer: "20" });
    await expect(brann).toHaveState({ hp: 20, carried: 0 });
  });

  describe.each(QUIRK_PROFILES)("with %s", (_, quirks) => {
    test.each(FIELD_ORDERS)(
      "Fix keeps a wounded hero's Aid whole, %s",
      async (_, [first, second]) => {
        const { driver, game, brann } = await createGameInCombat({ ...config, quirks });
        const values = { hp: 29, hp_max: 35 };
        await brann.typeInBar("-6");
        await driver.runAndSettle(() => {
          game.editSheet(brann.character, first, values[first]);
          game.runAfter(100, () => game.editSheet(brann.character, second, values[second]));
        });
        await brann.sendAsGm("!hk fix half");
        await expect(brann).toHaveState({ hp: 32, maxHp: 35 });
      },
    );

    test.each(FIELD_ORDERS)("a tool raises HP and the maximum, %s", async (_, [first, second]) => {
      const { driver, game, brann } = await createGameInCombat({ ...config, quirks });
      const output = await driver.runAndSettle(() => {
        game.editSheet(brann.character, first, 35);
        game.runAfter(400, () => game.editSheet(brann.character, second, 35));
      });
      expect(output).toHaveNoMessages();
      await expect(brann).toHaveState({ hp: 35, maxHp: 35, bar: 35 });
    });
  });

  test.each([
    ["HP first", ["hp", "hp_max"]],
    ["HP first, and again", ["hp", "hp_max", "hp"]],
    ["the maximum first", ["hp_max", "hp"]],
  ])("Never went down mends a Polymorph into a weaker beast, %s", async (_, fields) => {
    const { brann } = await createGameInCombat(config);
    const initial = await brann.getStatus();
    await brann.editSheet("hp_max", 8);
    await brann.editSheet("hp", 8);
    await brann.typeInBar("-10");
    for (const field of fields) await brann.editSheet(field, { hp: 28, hp_max: 30 }[field]);
    await (await brann.sendAsGm("!hk fix")).findAndClick("Never went down");
    await expect(brann).toHaveState({ ...initial, hp: 28, markers: [] });
  });

  test.each(["−5", "–5", " +5", "-3.5"])(
    "the change %j that arrives as text is put back",
    async (text) => {
      const { brann } = await createGameInCombat({ ...config, hp: 25 });
      expect((await brann.typeInBar(text)).text).toMatch("could be a change or a total");
      await expect(brann).toHaveState({ hp: 25, bar: 25, sheetHp: 25, condition: "up" });
    },
  );

  test("a number that only the sheet can read is put back", async () => {
    const { brann } = await createGameInCombat(config);
    expect((await brann.typeInBar("1e1")).text).toMatch("is no number");
    await expect(brann).toHaveState({ hp: 30, bar: 30, sheetHp: 30 });
  });

  test("text in the bar's maximum is reported once, and the maximum stays", async () => {
    const { driver, game, brann } = await createGameInCombat(config);
    const output = await (config.sheet === 2024
      ? driver.runAndSettle(() => game.edit(brann.token, { bar1_max: "lots" }))
      : brann.editSheet("hp_max", "lots"));
    expect(
      output.getTextFor(driver.gm).match(/"lots" is no number.*still counts as 30/g),
    ).toHaveLength(1);
    await brann.typeInBar("-4");
    await expect(brann).toHaveState({ hp: 26, maxHp: 30 });
  });

  test("text in temporary HP is put back", async () => {
    const { driver, game, brann } = await createGameInCombat(config);
    await brann.editSheet("hp_temp", 5);
    await driver.runAndSettle(() =>
      game.edit(brann.token, game.getLinkedTokenProps(brann.character, 2, "hp_temp")),
    );
    const output = await brann.typeInBar("8 (Aid)", 2);
    expect(
      output.getTextFor(driver.gm).match(/is no number, so the temporary HP is put back/g),
    ).toHaveLength(1);
    await expect(brann).toHaveState({ tempHp: 5 });
    await brann.typeInBar("-7");
    await driver.wait(5000);
    await expect(brann).toHaveState({ hp: 28, tempHp: 0 });
  });

  test("no block is offered that would leave the hero dead", async () => {
    const { brann } = await createGameInCombat({ ...config, shield: "Shield" });
    const death = await brann.typeInBar("-200");
    await expect(brann).toHaveState({ condition: "dead" });
    expect(death.buttonLabels).not.toContain("Shield block");
    expect((await death.click("Fix")).buttonLabels).not.toContain("Shield block");
    await death.click("Undo");
    expect((await brann.typeInBar("-62")).buttonLabels).toContain("Shield block");
  });
});
