import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS } from "../../support/game-configs.ts";
import { openShieldCard } from "../../support/game-setups.ts";
import { renameShield } from "../../support/shields.ts";

describe.each(GAME_CONFIGS)("under %s", (_, config) => {
  const createDruidGame = (options) =>
    createTestGame({ ...config, shield: "Shield", tools: ["Woodcarver's Tools"], ...options });

  test.each([
    [15, "Wooden Shield", { dr: 3, maxHp: 12, hp: 7 }],
    [15, "Shield +1", { dr: 7, maxHp: 30, hp: 25 }],
    [5, "Wooden Shield", { dr: 3, maxHp: 12, hp: 1 }],
    [0, "Shield +1", { dr: 7, maxHp: 30, hp: 0 }],
  ])("a metal shield at %i HP that is renamed to %s has %j", async (hp, name, shield) => {
    const { driver, brann } = await createDruidGame();
    await brann.sendAsGm(`!hk set shield-hp ${hp}`);
    await renameShield(brann, name);
    await expect(brann).toHaveState({ shield });
    await driver.restart();
    await expect(brann).toHaveState({ shield });
  });

  test.each([1, 5, 8, 9, 15])("a shield at %i HP has the same HP when renamed back", async (hp) => {
    const { driver, brann } = await createDruidGame();
    await brann.sendAsGm(`!hk set shield-hp ${hp}`);
    await renameShield(brann, "Wooden Shield");
    await driver.restart();
    await renameShield(brann, "Shield +1");
    await expect(brann).toHaveState({ shield: { maxHp: 30, hp: hp + 10 } });
    await renameShield(brann, "Wooden Shield");
    await renameShield(brann, "Shield");
    await expect(brann).toHaveState({ shield: { maxHp: 20, hp } });
  });

  test.each([
    ["!hk rest short", 5, 5],
    ["!shieldblock repair whole", 12, 20],
    ["!hk set shield-hp 10", 10, 18],
  ])(
    "%s between two renames gives %i of 12 HP, and then %i of 20",
    async (command, woodHp, metalHp) => {
      const { brann } = await createDruidGame();
      await brann.sendAsGm("!hk set shield-hp 1");
      await renameShield(brann, "Wooden Shield");
      await brann.sendAsGm(command);
      await expect(brann).toHaveState({ shield: { hp: woodHp } });
      await renameShield(brann, "Shield");
      await expect(brann).toHaveState({ shield: { hp: metalHp } });
    },
  );

  test("a rename is reported to the player and the GM only if it changes the numbers", async () => {
    const { gm, bo, brann } = await createDruidGame();
    await brann.sendAsGm("!hk set shield-hp 15");
    expect(await renameShield(brann, "Old Shield")).toHaveNoMessages();
    const output = await renameShield(brann, "Wooden Shield");
    for (const reader of [gm, brann.player])
      expect(output.getTextFor(reader)).toBe(
        "Shield renamed\nBrann's shield now has 7/12 HP, DR 3 (wood).",
      );
    expect(output.getTextFor(bo)).toBe("");
    await (await openShieldCard(brann, gm)).click("Set numbers", gm, { answer: "9" });
    expect(await renameShield(brann, "Shield +1")).toHaveNoMessages();
  });

  test("a rest mends a shield that is renamed to wood with woodcarver's tools", async () => {
    const { brann } = await createDruidGame();
    await brann.sendAsGm("!hk set shield-hp 15");
    expect((await brann.sendAsGm("!hk rest short")).text).toMatch("smith's tools");
    await renameShield(brann, "Wooden Shield");
    await brann.sendAsGm("!hk rest short");
    await expect(brann).toHaveState({ shield: { hp: 11 } });
  });

  test("the GM's numbers stay, and the material follows the name", async () => {
    const { gm, brann } = await createDruidGame();
    await (await openShieldCard(brann, gm)).click("Set numbers", gm, { answer: "9" });
    await brann.sendAsGm("!hk set shield-hp 2");
    await renameShield(brann, "Wooden Shield +1");
    await brann.sendAsGm("!hk rest short");
    await expect(brann).toHaveState({ shield: { dr: 9, maxHp: 9, hp: 6 } });
  });

  test("a material that the GM chose stays", async () => {
    const { brann } = await createDruidGame();
    await brann.sendAsGm("!shieldblock equip wood");
    await renameShield(brann, "Shield +1");
    expect((await brann.sendAsGm("!hk shield")).text).toMatch("12/12 HP, DR 3 (wood)");
  });

  test("Undo of a block keeps the new numbers", async () => {
    const { brann } = await createDruidGame();
    await brann.sendAsPlayer("!shieldblock 13");
    await renameShield(brann, "Wooden Shield");
    await brann.sendAsGm("!hk undo");
    await expect(brann).toHaveState({ hp: 30, shield: { dr: 3, maxHp: 12, hp: 12 } });
  });

  test("a replay gives each block the numbers that the shield had at the time", async () => {
    const { gm, brann } = await createDruidGame();
    await brann.typeInBar("-4");
    const firstHit = await brann.sendAsGm("!hk fix");
    await brann.sendAsPlayer("!shieldblock 13");
    await renameShield(brann, "Wooden Shield");
    await brann.sendAsPlayer("!shieldblock 9");
    await firstHit.click("Half damage", gm);
    // 13 - DR 5 costs each 4, and 9 - DR 3 costs each 3.
    await expect(brann).toHaveState({ hp: 21, shield: { maxHp: 12, hp: 5 } });
  });

  test("both of a hero's unlinked tokens keep the damage once", async () => {
    const { driver, brann } = await createDruidGame({ linked: false });
    const copy = driver.addToken(brann, { name: "Brann", bar1_value: 30, bar1_max: 30 });
    await driver.wait();
    await copy.typeInBar("-1");
    await brann.sendAsPlayer("!shieldblock 13");
    await renameShield(brann, "Wooden Shield");
    await copy.sendAsGm("!hk undo");
    for (const creature of [brann, copy])
      await expect(creature).toHaveState({ shield: { maxHp: 12, hp: 8 } });
  });
});
