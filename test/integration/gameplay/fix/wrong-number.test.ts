import { describe, expect, test } from "vitest";
import { createGameInCombat } from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS, getZeroHpCondition } from "../../../support/game-configs.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const { rule } = config;
  const isPool = config.rule === "last-stand";

  test("Wrong number replaces the hit, and offers the block again", async () => {
    const { driver, brann, ann } = await createGameInCombat({ ...config, shield: "Shield" });
    const hit = await brann.typeInBar("-120");
    await driver.clickNext();
    const output = await hit.applyFix("Wrong number", undefined, { answer: "13" });
    await expect(brann).toHaveState({ condition: "up", hp: 17, bar: 17, markers: [] });
    await output.click("Shield block", ann);
    await expect(brann).toHaveState({ hp: 26, shield: { hp: 16 } });
  });

  test("Wrong number sets the damage of a hit that was typed as 0", async () => {
    const { brann } = await createGameInCombat(config);
    const output = await (
      await brann.typeInBar("0")
    ).applyFix("Wrong number", undefined, { answer: "60" });
    await expect(brann).toHaveState({ condition: "dead" });
    await output.applyFix("Wrong number", undefined, { answer: "37" });
    await expect(brann).toHaveState({
      condition: getZeroHpCondition(rule),
      hp: rule === "additional" ? 0 : -7,
    });
  });

  test("Wrong number does not count as healing the HP already typed over the hit", async () => {
    const { brann } = await createGameInCombat(config);
    const hit = await brann.typeInBar("-120");
    await brann.typeInBar("18");
    await hit.applyFix("Wrong number", undefined, { answer: "12" });
    await expect(brann).toHaveState({ hp: 18, bar: 18 });
  });

  test.each([
    ["-12", 18],
    ["\u221212", 18],
    ["0", 30],
  ])("a player's Wrong number %s leaves %i HP", async (answer, hp) => {
    const { brann, ann } = await createGameInCombat(config);
    await (
      await (await brann.typeInBar("-120")).applyFix("Wrong number", ann, { answer })
    ).allowIfRequested();
    await expect(brann).toHaveState({ hp, bar: hp, markers: [] });
  });

  test.each(["+120", "30", "+120 -12", "0 +5 25"])(
    "Wrong number 12 gives 18 HP after -120 and then %s",
    async (barInputs) => {
      const { brann } = await createGameInCombat(config);
      const hit = await brann.typeInBar("-120");
      for (const barInput of barInputs.split(" ")) await brann.typeInBar(barInput);
      const output = await hit.applyFix("Wrong number", undefined, { answer: "12" });
      await expect(brann).toHaveState({ hp: 18, bar: 18 });
      expect(output.text).toMatch("Refused at the time");
    },
  );

  test("healing typed above the maximum is clamped once the hit is reduced", async () => {
    const { driver, brann } = await createGameInCombat(config);
    await brann.typeInBar("-20");
    await driver.clickNext();
    await brann.typeInBar("+25");
    await brann.sendAsGm("!hk correct --damage 2");
    await expect(brann).toHaveState({ hp: 30 });
  });

  test("Wrong number asks first when several creatures are selected", async () => {
    const { driver, gm, brann, sable } = await createGameInCombat(config);
    for (const hero of [brann, sable]) await hero.typeInBar("-20");
    const prompt = await driver.sendChat(gm, "!hk correct --damage 2", brann, sable);
    expect([prompt.buttonLabels, brann.bar]).toEqual([["Brann", "Sable", "All of them"], 10]);
    await prompt.click("All of them");
    expect([brann.bar, sable.bar]).toEqual([28, 28]);
  });

  test("Wrong number keeps real healing that resulted in the corrected HP", async () => {
    const { brann } = await createGameInCombat(config);
    for (const barInput of ["-12", "+4"]) await brann.typeInBar(barInput);
    await brann.sendAsGm("!hk correct --damage 8");
    await expect(brann).toHaveState({ hp: 26 });
  });

  test("Wrong number keeps Half damage", async () => {
    const { brann } = await createGameInCombat(config);
    await brann.typeInBar("-20");
    await brann.sendAsPlayer("!hk fix half");
    expect((await brann.sendAsPlayer("!hk correct --damage 24")).publicText).toMatch("half damage");
    await expect(brann).toHaveState({ hp: 18 });
  });

  test("Wrong number 0 keeps a check that was rolled after the hit", async () => {
    const { brann } = await createGameInCombat(config);
    await brann.typeInBar("0");
    await brann.sendAsGm("!hk damage 3");
    if (isPool) await brann.sendAsPlayer("!deathsave", 4);
    await brann.sendAsGm("!hk correct --damage 0");
    await expect(brann).toHaveState({
      hp: 0,
      rollDue: false,
      ...(isPool ? { saves: 2 } : { failures: 0 }),
    });
  });

  test("a hit amended by Wrong number in a later turn stays merged with the previous hit", async () => {
    const { driver, brann } = await createGameInCombat(config);
    for (const barInput of ["-5", "-2"]) await brann.typeInBar(barInput);
    await driver.clickNext();
    await brann.sendAsGm("!hk correct --damage 3");
    expect((await brann.sendAsGm("!hk fix same")).text).toMatch("one attack, of 8 damage");
  });

  test("Wrong number on a blocked hit keeps healing that matches the unblocked number", async () => {
    const { brann } = await createGameInCombat({ ...config, hp: 20, shield: "Shield" });
    await brann.sendAsPlayer("!shieldblock 15");
    await brann.typeInBar("17");
    await brann.sendAsGm("!hk correct --damage 3");
    await expect(brann).toHaveState({ hp: 22 });
  });

  test("Wrong number also keeps such healing after a hit that temporary HP partly absorbed", async () => {
    const { brann } = await createGameInCombat({ ...config, hp: 20, hp_temp: 2 });
    for (const barInput of ["-10", "14"]) await brann.typeInBar(barInput);
    await brann.sendAsGm("!hk correct --damage 6");
    await expect(brann).toHaveState({ hp: 18 });
  });
});
