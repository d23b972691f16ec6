import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS, GAME_CONFIGS } from "../../support/game-configs.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("a hit counts once by bar, sheet or command, and an ordinary hit sends no message", async () => {
    const { brann } = await createTestGame(environment);
    const output = [
      await brann.typeInBar("-3"),
      await brann.editSheet("hp", 22),
      await brann.sendAsPlayer("!hk damage 4"),
      await brann.typeInBar("+1"),
    ];
    await expect(brann).toHaveState({ hp: 19, bar: 19, sheetHp: 19 });
    for (const chatOutput of output) expect(chatOutput).toHaveNoMessages();
  });

  test("two simultaneous hits count as two hits", async () => {
    const { driver, game, brann, gm } = await createTestGame({ ...environment, hp: 0 });
    await driver.runAndSettle(() =>
      [1, 2].forEach(() =>
        game.chat.sendFromPlayer(gm, "!hk damage 3", { selected: [brann.token] }),
      ),
    );
    await expect(brann).toHaveState({ failures: 2 });
  });

  test("a hit that goes below 0 is one hit, with its full damage", async () => {
    const { brann } = await createTestGame({ ...environment, hp: 5 });
    await brann.typeInBar("-34");
    await expect(brann).toHaveState({ condition: "dying", failures: 0 });
    await brann.sendAsGm("!hk undo");
    await brann.typeInBar("-35");
    await expect(brann).toHaveState({ condition: "dead" });
  });

  test("a blank, non-numeric text, and lowering HP to the maximum are not damage", async () => {
    const { brann } = await createTestGame({ ...environment, hp: 34, hp_temp: 5 });
    for (const barInput of ["", "34", "lots", "34", "30"]) await brann.typeInBar(barInput);
    await expect(brann).toHaveState({ hp: 30, condition: "up", tempHp: 5 });
  });

  test("a change with no event is detected at the next turn, or before the next command", async () => {
    const { driver, game, brann, goblin, wolf } = await createTestGame(environment);
    const setHpSilently = (hp) =>
      driver.runAndSettle(() =>
        environment.sheet === 2024
          ? brann.sheet2024.updateStore(({ hitpoints }) => (hitpoints.currentHP = hp), {
              raisesEvent: false,
            })
          : game.editAttribute(brann.character.id, "hp", { current: hp }, { raisesEvent: false }),
      );
    await driver.openTracker(goblin, wolf, brann);
    await wolf.typeInBar("-1");
    await setHpSilently(0);
    wolf.token.props.bar1_value = 0;
    await driver.clickNext();
    expect(brann.markers).toEqual(["sleepy"]);
    expect(wolf.markers).toEqual(["dead"]);
    await setHpSilently(10);
    await brann.sendAsGm("!hk damage 3");
    await expect(brann).toHaveState({ hp: 7, carried: 1 });
  });
});

test("simultaneous hits typed at 0 HP each keep their own damage", async () => {
  const { driver, game, brann } = await createTestGame({ hp: 0, max: 5 });
  await driver.runAndSettle(() => [1, 2].forEach(() => game.typeInBar(brann.token, "-3")));
  await expect(brann).toHaveState({ condition: "dying", failures: 2, bar: 0 });
});

test("a silent write during a slow command is not overwritten", async () => {
  const { driver, game, gm, goblin } = await createTestGame({
    sheet: 2024,
    quirks: { sheetLatency: 300 },
  });
  await driver.runAndSettle(() => game.chat.sendFromPlayer(gm, `!hk init --ids ${goblin.id}`), 100);
  goblin.token.props.bar1_value = 2;
  await driver.wait();
  expect(goblin.bar).toBe(2);
});

test("a changed maximum or link is not a hit", async () => {
  const { driver, game, brann } = await createTestGame({ hp_temp: 5 });
  await driver.runAndSettle(() =>
    game.editAttribute(brann.character.id, "hp", { current: 20, max: 20 }),
  );
  await driver.runAndSettle(() => game.edit(brann.token, { bar1_link: "", bar1_value: 9 }));
  await driver.runAndSettle(() =>
    game.edit(brann.token, game.getLinkedTokenProps(brann.character)),
  );
  await expect(brann).toHaveState({ hp: 20, maxHp: 20, tempHp: 5 });
  expect((await brann.sendAsGm("!hk undo")).text).toMatch("nothing to undo");
});

test("with death-rule off, a hero's HP stays as typed", async () => {
  const { brann } = await createTestGame({ settings: { "death-rule": "off" } });
  const output = await brann.typeInBar("-99");
  await expect(brann).toHaveState({ bar: -69, markers: [] });
  expect(output).toHaveNoMessages();
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  test("non-numeric text is reverted even as the first edit of an unmanaged monster", async () => {
    const { goblin } = await createTestGame(environment);
    await goblin.typeInBar("x");
    await expect(goblin).toHaveState({ bar: 7 });
  });

  describe.each([true, false])("a hero's bar, linked: %s", (linked) => {
    test.each(["ouch", "5 fire", ""])("the text %j is reverted, with a whisper", async (text) => {
      const { gm, ann, brann } = await createTestGame({ ...environment, linked });
      const output = await brann.typeInBar(text);
      expect(output.text).toMatch("put back");
      expect(output).toBeVisibleOnlyTo(gm, ann);
      await brann.typeInBar("-5");
      await expect(brann).toHaveState({ hp: 25, bar: 25 });
    });
  });

  describe("30 HP and 5 temporary", () => {
    const createGameWithTempHp = (overrides = {}) =>
      createTestGame({ ...environment, hp_temp: 5, ...overrides });

    test("when Aid ends, HP that drops along with the maximum is not a hit", async () => {
      const { brann } = await createGameWithTempHp({ hp: 35, max: 35, shield: "Shield" });
      await brann.editSheet("hp_max", 30);
      expect(await brann.typeInBar("30")).toHaveNoMessages();
      await expect(brann).toHaveState({ hp: 30, maxHp: 30, bar: 30, tempHp: 5 });
    });

    test("HP that is lowered first is a hit, regardless of a later change to the maximum", async () => {
      const { brann } = await createGameWithTempHp({ hp: 35, max: 35 });
      await brann.typeInBar("30");
      await brann.editSheet("hp_max", 30);
      await expect(brann).toHaveState({ hp: 35, maxHp: 30, tempHp: 0 });
    });
  });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";
  const zeroHpCondition = isPool ? "downed" : "dying";

  test("a hit of 0 damage triggers no roll", async () => {
    const { brann } = await createGameInCombat(config);
    await brann.typeInBar("-30");
    await brann.sendAsGm("!hk damage 0");
    await expect(brann).toHaveState({ condition: zeroHpCondition, failures: 0, rollDue: isPool });
  });
});
