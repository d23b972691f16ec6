import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS, LAST_STAND_SETTINGS } from "../../../support/game-configs.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("Correct turns 30 HP, -120, then 18 into 12 damage", async () => {
    for (const rule of ["additional", "last-stand"]) {
      const { brann } = await createTestGame({ ...environment, settings: { "death-rule": rule } });
      const initial = await brann.getStatus();
      await brann.typeInBar("-120");
      const output = await brann.typeInBar("18");
      await output.applyFix("Never went down");
      expect(await brann.getStatus()).toEqual({ ...initial, hp: 18 });
      await expect(brann).toHaveState({ bar: 18, markers: [] });
    }
  });

  test("Correct reverts a carried failure", async () => {
    const { driver, brann, goblin } = await createTestGame(environment);
    await goblin.typeInBar("-1");
    await brann.typeInBar("-40");
    await brann.typeInBar("26");
    await driver.sendChat(driver.gm, "!hk correct");
    await expect(brann).toHaveState({
      hp: 26,
      carried: 0,
      deathSaveBoxes: { successes: 0, failures: 0 },
      markers: [],
    });
  });

  test("Correct prompts for the HP if the value is above the maximum", async () => {
    const { brann } = await createTestGame(environment);
    await brann.typeInBar("-120");
    await brann.typeInBar("+108");
    const output = await brann.sendAsGm("!hk correct");
    await expect(brann).toHaveState({ condition: "dead" });
    await output.click("Give the HP", undefined, { answer: "18" });
    await expect(brann).toHaveState({ condition: "up", hp: 18 });
  });

  test("Correct does not cancel a death by three failed saves", async () => {
    const { brann } = await createTestGame(environment);
    await brann.typeInBar("-30");
    for (const face of [4, 5]) await brann.clickSheet("death save", {}, face);
    expect((await brann.clickSheet("death save", {}, 6)).buttonLabels).toContain("Fix");
    expect((await brann.typeInBar("+6")).buttonLabels.join()).not.toMatch("Never went down");
    expect((await brann.sendAsGm("!hk correct")).buttonLabels).toEqual(["Give the HP"]);
    expect((await brann.sendAsGm("!hk correct 6")).text).toMatch("nothing to correct");
    await expect(brann).toHaveState({ condition: "dead", bar: 0 });
  });

  test("Correct does not merge across a manually ticked save, or Stabilize", async () => {
    for (const intervene of [
      (brann) => brann.editSheet("deathsave_fail1", environment.sheet === 2024 ? 1 : "on"),
      (brann) => brann.sendAsGm("!deathsave stabilize"),
    ]) {
      const { brann } = await createTestGame(environment);
      await brann.typeInBar("-30");
      await intervene(brann);
      expect((await brann.typeInBar("+6")).buttonLabels.join()).not.toMatch("Never went down");
    }
  });

  test("Correct is not offered where it would change nothing", async () => {
    const { brann } = await createTestGame(environment);
    await brann.typeInBar("0");
    await brann.sendAsGm("!deathsave kill");
    await brann.sendAsGm("!hk turn");
    await brann.typeInBar("-3");
    expect((await brann.typeInBar("+5")).buttonLabels.join()).not.toMatch("Correct");
  });

  test("a Last Stand begun by typing over a typo can be corrected from its card", async () => {
    const { driver, brann } = await createTestGame({
      ...environment,
      settings: { ...LAST_STAND_SETTINGS, saves: 0 },
    });
    await brann.typeInBar("-35");
    driver.queueDice(2);
    await (await brann.typeInBar("27")).applyFix("Never went down");
    await expect(brann).toHaveState({ hp: 27, condition: "up" });
  });
});

describe("Undo", () => {
  test("is not needed for a single typo: Correct amends that edit alone, or asks for the HP", async () => {
    const { brann } = await createTestGame();
    for (const barInput of ["-5", "-120"]) await brann.typeInBar(barInput);
    expect((await brann.sendAsGm("!hk correct")).buttonLabels).toEqual(["Give the HP"]);
    expect((await brann.sendAsGm("!hk correct 18")).text).toMatch("from 25 to 18 HP");
    await expect(brann).toHaveState({ hp: 18, condition: "up" });
  });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("Correct does not modify an earlier, blocked hit, and prompts for the number", async () => {
    const { brann, ann } = await createGameInCombat({ ...config, shield: "Shield" });
    await (await brann.typeInBar("-12")).click("Shield block", ann);
    await brann.typeInBar("-120");
    await (await brann.sendAsGm("!hk correct")).click("Give the HP", undefined, { answer: "14" });
    await expect(brann).toHaveState({ hp: 14, shield: { hp: 17 }, reaction: false });
  });
});
