import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS, GAME_CONFIGS } from "../../support/game-configs.ts";
import {
  createGameAtZeroHp,
  createGameWithCarriedFailure,
  startDying,
} from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("the turn prompts the player, whose button rolls once, with the sheet's bonus", async () => {
    const { driver, brann, goblin, ann, bo } = await createGameAtZeroHp({
      ...environment,
      death_save_bonus: 2,
    });
    await driver.openTracker(goblin, brann);
    const prompt = await driver.clickNext();
    expect(prompt.getTextFor(bo)).not.toMatch("Roll death save");
    driver.queueDice(8);
    expect((await prompt.click("Roll death save", ann)).publicText).toMatch("8 + 2 = 10");
    expect((await prompt.click("Roll death save", ann)).text).toMatch("has been used");
    await expect(brann).toHaveState({
      deathSaveBoxes: { successes: 1, failures: 0 },
      markers: ["sleepy", "angel-outfit@1"],
    });
  });

  test("a save rolled on the sheet counts once", async () => {
    const { brann } = await createGameAtZeroHp({ ...environment, death_save_bonus: 1 });
    const output = await brann.clickSheet("death save", {}, 4);
    await brann.clickSheet("death save", {}, 9);
    await expect(brann).toHaveState({
      successes: 1,
      failures: 1,
      deathSaveBoxes: { successes: 1, failures: 1 },
    });
    expect(output.messages).toHaveLength(1);
  });

  test("a natural 20 or 1 on the sheet counts as such, and advantage is honoured", async () => {
    const { brann } = await createGameAtZeroHp(environment);
    await brann.clickSheet("death save", { mode: "disadvantage" }, 15, 1);
    await expect(brann).toHaveState({ failures: 2 });
    await brann.clickSheet("death save", { mode: "advantage" }, 3, 20);
    await expect(brann).toHaveState({
      hp: 1,
      carried: 1,
      bar: 1,
      deathSaveBoxes: { successes: 0, failures: 1 },
    });
  });

  test("a sheet save that is not due is ignored, and leaves no tick", async () => {
    const { driver, brann, goblin, wolf, ann } = await createGameAtZeroHp(environment);
    await driver.openTracker(goblin, wolf, brann);
    const output = await brann.clickSheet("death save", {}, 4);
    await expect(brann).toHaveState({ failures: 0, deathSaveBoxes: { successes: 0, failures: 0 } });
    expect(output.getTextFor(ann)).toMatch("no death save due");
  });

  test("a box ticked or cleared manually is synchronized, and the GM can undo it", async () => {
    const { brann, gm, ann } = await createGameAtZeroHp(environment);
    const output = await brann.editSheet("deathsave_fail1", "on");
    await expect(brann).toHaveState({ failures: 1 });
    expect(output).toBeVisibleOnlyTo(gm, ann);
    const cleared = await brann.editSheet("deathsave_fail1", "0");
    await expect(brann).toHaveState({ failures: 0 });
    await cleared.click("Undo");
    await expect(brann).toHaveState({ deathSaveBoxes: { successes: 0, failures: 1 } });
  });

  test.each(["before", "after"])(
    "boxes cleared just %s healing are restored silently",
    async (order) => {
      const { driver, game, brann } = await createGameWithCarriedFailure(environment);
      await brann.typeInBar("-5");
      const steps = [
        () => game.editSheet(brann.character, "deathsave_fail1", "0"),
        () => game.editSheet(brann.character, "hp", 4),
      ];
      const output = await driver.runAndSettle(() => game.runInOrder(order === "before", ...steps));
      await expect(brann).toHaveState({
        carried: 2,
        deathSaveBoxes: { successes: 0, failures: 2 },
      });
      expect(output.buttonLabels).not.toContain("Accept");
    },
  );

  test("a player who rolls and then ticks the box is notified, and can merge the two", async () => {
    const { driver, ann, brann } = await createGameInCombat(environment);
    await brann.typeInBar("0");
    await driver.clickNext();
    await brann.sendAsPlayer("!deathsave", 4);
    const output = await brann.editSheet("deathsave_fail2", "on");
    await expect(brann).toHaveState({ failures: 2 });
    await output.click("That was the same roll", ann);
    await expect(brann).toHaveState({ failures: 1, deathSaveBoxes: { successes: 0, failures: 1 } });
  });

  test("raising a dead hero's HP is reverted, and the GM can resurrect", async () => {
    const { brann, bo } = await createTestGame(environment);
    await brann.typeInBar("-60");
    const output = await brann.typeInBar("12");
    await expect(brann).toHaveState({ bar: 0, markers: ["dead"] });
    expect(output.getTextFor(bo)).toBe("");
    expect(output.buttonLabels).toEqual(expect.arrayContaining(["Resurrect", "Fix"]));
    await output.click("Resurrect");
    await expect(brann).toHaveState({ bar: 1, markers: ["broken-heart@1", "back-pain"] });
  });
});

test("boxes ticked while death-rule was off are corrected when it is re-enabled", async () => {
  const { driver, gm, brann } = await createTestGame({ settings: { "death-rule": "off" } });
  await brann.editSheet("deathsave_fail1", "on");
  await driver.sendChat(gm, "!hk config death-rule additional");
  await expect(brann).toHaveState({ deathSaveBoxes: { successes: 0, failures: 0 } });
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  test("a box ticked just after a reset is not imported as pre-installation state", async () => {
    const { brann } = await createTestGame({
      ...environment,
      settings: { "death-rule": "standard" },
    });
    await brann.sendAsGm("!hk reset");
    await brann.editSheet("deathsave_succ1", "on");
    await expect(brann).toHaveState({ deathSaveBoxes: { successes: 0 } });
  });

  test("the GM is prompted once when a dying hero is given the dead marker manually", async () => {
    const { driver, gm, brann } = await createTestGame(environment);
    await startDying(environment, brann);
    const statusmarkers = [...brann.markers, "dead"].join();
    const prompt = await driver.runAndSettle(() =>
      driver.game.edit(brann.token, { statusmarkers }),
    );
    expect(prompt).toBeVisibleOnlyTo(gm);
    expect(prompt.buttonLabels).toEqual(["Is dead"]);
    await prompt.click("Is dead");
    await expect(brann).toHaveState({ condition: "dead", markers: ["dead"] });
  });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test.each([
    ["HP", ["hp", "hp_max"]],
    ["the maximum", ["hp_max", "hp"]],
  ])("Life Drain to 0 of 0 kills, with %s lowered first", async (_, fields) => {
    const { brann } = await createGameInCombat({ ...config, hp: 8, max: 8 });
    let output;
    for (const field of fields) output = await brann.editSheet(field, 0);
    expect(output.publicText).toMatch("the maximum HP is 0");
    await expect(brann).toHaveState({ condition: "dead", markers: ["dead"] });
  });
});

test("a blank maximum HP does not cause death", async () => {
  const { brann } = await createTestGame();
  await brann.typeInBar("0");
  await brann.editSheet("hp_max", "");
  await expect(brann).toHaveState({ condition: "dying" });
});
