import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../../simulator/driver/game-driver.ts";
import { createCombatWithShield, createGameInCombat } from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS, getZeroHpCondition } from "../../../support/game-configs.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const { rule } = config;
  const isPool = config.rule === "last-stand";

  test("Stays at 1 HP fully reverts the knock-down, and can be undone", async () => {
    const { brann, ann } = await createGameInCombat(config);
    const initial = await brann.getSnapshot();
    const hit = await brann.typeInBar("-35");
    const knockDownCard = await brann.getSnapshot();
    const amended = await hit.applyFix("Stays at 1 HP", ann);
    expect(await brann.getSnapshot()).toEqual({ ...initial, hp: 1, bar: 1, sheetHp: 1 });
    expect(amended.publicText).toMatch("stays at 1 HP");
    await amended.click("Undo");
    expect(await brann.getSnapshot()).toEqual(knockDownCard);
  });

  test("Stays at 1 HP reverts a death by massive damage", async () => {
    const { brann, ann } = await createGameInCombat(config);
    const initial = await brann.getStatus();
    await (await (await brann.typeInBar("-90")).applyFix("Stays at 1 HP", ann)).allowIfRequested();
    await expect(brann).toHaveState({ ...initial, hp: 1, markers: [] });
  });

  test("after Stays at 1 HP, the second hit of a Multiattack is the knock-down", async () => {
    const { brann, ann } = await createGameInCombat(config);
    const first = await brann.typeInBar("-30");
    if (rule === "last-stand") await brann.sendAsPlayer("!deathsave", 2);
    await brann.typeInBar("-4");
    await (await first.applyFix("Stays at 1 HP", ann)).allowIfRequested();
    // The check that was rolled for the first knock-down counts for this one.
    await expect(brann).toHaveState({
      condition: "dying",
      failures: 0,
      hp: rule === "additional" ? 0 : -3,
    });
  });

  test("applying Stays at 1 HP twice does not affect an earlier knock-down", async () => {
    const { driver, brann } = await createGameInCombat(config);
    await brann.typeInBar("-30");
    await brann.sendAsGm("!hk heal 9", ...(rule === "last-stand" ? [15] : []));
    await driver.clickNext();
    await brann.typeInBar("-9");
    await brann.sendAsGm("!deathsave stayup");
    const afterFirstAmendment = await brann.getSnapshot();
    expect((await brann.sendAsGm("!deathsave stayup")).text).toMatch("stayed at 1 HP already");
    expect(await brann.getSnapshot()).toEqual(afterFirstAmendment);
  });

  test("Knocked out leaves the hero stable at 0 HP with no check, regardless of the damage", async () => {
    for (const hit of ["-35", "-90"]) {
      const { brann } = await createGameInCombat(config);
      const { saves } = await brann.getStatus();
      const output = await (await brann.typeInBar(hit)).applyFix("Knocked out");
      await expect(brann).toHaveState({
        condition: "stable",
        hp: 0,
        bar: 0,
        rollDue: false,
        saves,
      });
      expect(output.buttonLabels).not.toContain("Roll for them");
      await output.click("Undo");
      await expect(brann).toHaveState({
        condition: hit === "-90" ? "dead" : getZeroHpCondition(rule),
      });
    }
  });

  test("Stays at 1 HP keeps healing that followed the hit, and the card reports it", async () => {
    const { brann, ann } = await createGameInCombat(config);
    await brann.typeInBar("-30");
    await brann.sendAsPlayer("!deathsave", 15);
    const card = await (await brann.typeInBar("+1")).click("Fix", ann);
    expect(card.text).toMatch("Healed by 1 since then, which still counts.");
    await (await card.click("Stays at 1 HP", ann)).allowIfRequested();
    await expect(brann).toHaveState({ hp: 2, carried: 0, markers: [] });
  });

  test("a monster can be knocked out or stay at 1 HP from the GM's menu", async () => {
    const { driver, goblin, gm } = await createGameInCombat(config);
    const menu = await driver.sendChat(gm, "!hk");
    await goblin.typeInBar("-20");
    expect(await menu.applyFix("Knocked out", gm, { selected: [goblin] })).toBeVisibleOnlyTo(gm);
    await expect(goblin).toHaveState({
      condition: "stable",
      bar: 0,
      markers: ["sleepy", "chained-heart"],
    });
    await menu.applyFix("Stays at 1 HP", gm, { selected: [goblin] });
    await expect(goblin).toHaveState({ condition: "up", bar: 1, markers: [] });
  });

  test("a sword and its poison are one hit, with one block", async () => {
    const { brann, ann } = await createGameInCombat({ ...config, hp: 9, shield: "Shield" });
    await brann.typeInBar("-10");
    const merged = await (await brann.typeInBar("-7")).applyFix("Same attack", ann);
    await expect(brann).toHaveState({ failures: 0, hp: isPool ? -8 : 0 });
    await merged.click("Shield block", ann);
    await expect(brann).toHaveState({
      hp: 3,
      condition: "up",
      saves: isPool ? 3 : 0,
      shield: { hp: 14 },
    });
  });

  test("a hit that is halved in part cannot be halved again", async () => {
    const { brann } = await createGameInCombat(config);
    await brann.typeInBar("-20");
    await brann.sendAsGm("!hk fix half");
    await brann.typeInBar("-4");
    await brann.sendAsGm("!hk fix same");
    expect((await brann.sendAsGm("!hk fix")).buttonLabels).not.toContain("Half damage");
    expect((await brann.sendAsGm("!hk fix half")).text).toMatch("Not done");
    await expect(brann).toHaveState({ hp: 16 });
  });

  test("a resisted block is not merged with an unresisted hit", async () => {
    const { brann } = await createCombatWithShield(config);
    await brann.sendAsGm("!shieldblock 21 --resist");
    await brann.typeInBar("-4");
    expect((await brann.sendAsGm("!hk fix same")).text).toMatch("cannot be joined");
    await expect(brann).toHaveState({ hp: 22 });
  });
});

test("a late critical hit replays the later entries with the same dice", async () => {
  const { game, brann } = await createTestGame({ hp: 0 });
  await brann.typeInBar("-2");
  await brann.sendAsPlayer("!deathsave", 15);
  await brann.sendAsGm("!deathsave crit");
  await expect(brann).toHaveState({ failures: 2, successes: 1 });
  expect(game.dice.history).toHaveLength(1);
  expect((await brann.sendAsGm("!deathsave crit")).text).toMatch("already");
});

test("a late critical hit does not affect a knock-down that has ended", async () => {
  const { driver, gm, brann } = await createTestGame({ hp: 0 });
  for (const barInput of ["-2", "-2", "+9"]) await brann.typeInBar(barInput);
  expect((await driver.sendChat(gm, "!deathsave crit")).text).toMatch("No target");
  await brann.sendAsGm("!hk rest long");
  expect((await brann.sendAsGm("!deathsave crit")).text).toMatch("no recent hit");
  expect(brann.bar).toBe(30);
});
