import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("Undo fully reverts each of twelve undo groups, across a restart", async () => {
    const { driver, brann, goblin } = await createTestGame({
      ...environment,
      shield: "Wooden shield",
      hp_temp: 4,
      ac: 18,
    });
    await driver.openTracker(goblin, brann);
    const operations = [
      () => brann.typeInBar("-6"),
      () => brann.sendAsPlayer("!shieldblock 27"),
      () => brann.typeInBar("-20"),
      () => brann.sendAsGm("!deathsave", 12),
      () => brann.typeInBar("-1"),
      () => brann.sendAsGm("!deathsave crit"),
      () => brann.sendAsGm("!deathsave stabilize", 2),
      () => brann.typeInBar("+3"),
      () => brann.sendAsGm("!hk rest long"),
      () => brann.sendAsGm("!deathsave kill"),
      () => brann.sendAsGm("!deathsave resurrect 4"),
      () => brann.sendAsGm("!hk reset"),
    ];
    const before = [];
    for (const operation of operations) {
      before.push(await brann.getSnapshot());
      await operation();
      expect(await brann.getSnapshot()).not.toEqual(before.at(-1));
    }
    await driver.restart();
    while (before.length) {
      await driver.sendChat(driver.gm, "!hk undo");
      expect(await brann.getSnapshot()).toEqual(before.pop());
    }
  });

  test("a player's Undo sends the GM a request, which offers to undo any later change first", async () => {
    const { brann, ann } = await createGameInCombat(environment);
    const request = await (await brann.typeInBar("0")).click("Undo", ann);
    await brann.typeInBar("-1");
    await (await request.click("Allow")).click("Undo 1 damage");
    await request.click("Allow");
    await expect(brann).toHaveState({ condition: "up", hp: 30 });
  });
});

describe("Undo", () => {
  test("its button works once, only for the GM, and not once the creature has changed", async () => {
    const { brann, ann } = await createTestGame();
    const knockDownCard = await brann.typeInBar("0");
    const hit = await brann.typeInBar("-1");
    expect((await knockDownCard.click("Undo")).buttonLabels).toEqual(["Undo 1 damage"]);
    expect((await hit.click("Undo", ann)).buttonLabels).toEqual(["Allow"]);
    await expect(brann).toHaveState({ failures: 1 });
    await hit.click("Undo");
    expect((await hit.click("Undo")).text).toMatch("has been used");
    await expect(brann).toHaveState({ condition: "dying", failures: 0 });
  });

  test("reverts a death, not the rejected edit that followed it", async () => {
    const { brann } = await createTestGame();
    await brann.typeInBar("-120");
    await brann.typeInBar("18");
    await brann.sendAsGm("!hk undo");
    await expect(brann).toHaveState({ condition: "up", hp: 30 });
  });

  test("keeps a reaction restored and temporary HP gained since", async () => {
    const { driver, brann, goblin } = await createTestGame({ shield: "Shield" });
    await driver.openTracker(goblin, brann);
    await brann.sendAsPlayer("!shieldblock 5");
    await brann.typeInBar("-4");
    await driver.clickNext();
    await brann.editSheet("hp_temp", 8);
    await brann.sendAsGm("!hk undo");
    await expect(brann).toHaveState({ hp: 30, reaction: true, tempHp: 8 });
  });

  test("of healing does not replay a turn that has started since as a dying hero's turn", async () => {
    const { driver, game, brann, goblin } = await createTestGame({
      shield: "Shield",
      settings: { rolls: "auto" },
    });
    await driver.openTracker(goblin, brann);
    await brann.sendAsPlayer("!shieldblock 5");
    await brann.typeInBar("0");
    await brann.typeInBar("+4");
    await driver.clickNext();
    await brann.sendAsGm("!hk undo");
    await expect(brann).toHaveState({ condition: "dying", successes: 0, failures: 0 });
    expect(game.dice.history).toEqual([]);
  });

  test("on one unlinked token does not revert another token's change to their shared character", async () => {
    const { driver, brann } = await createTestGame({ linked: false, shield: "Shield" });
    const twin = driver.addToken(brann, { bar1_value: 30, bar1_max: 30 });
    await driver.wait();
    await brann.typeInBar("-4");
    await twin.sendAsPlayer("!shieldblock 15");
    await brann.sendAsGm("!hk undo");
    await expect(brann).toHaveState({ hp: 30, shield: { hp: 15 } });
    await expect(twin).toHaveState({ hp: 25, shield: { hp: 15 } });
  });

  test("of a party rest applies to all heroes, and lists any who have changed since", async () => {
    const { driver, gm, brann } = await createTestGame({ hp: 5 });
    const sable = driver.addHero({ name: "Sable", hp: 7 });
    const wren = driver.addHero({ name: "Wren", hp: 9 });
    await driver.wait();
    const rest = await driver.sendChat(gm, "!hk rest long");
    expect(rest.buttonLabels).toEqual(["Undo"]);
    await wren.typeInBar("-2");
    const output = await rest.click("Undo");
    expect(brann.bar).toBe(5);
    expect(sable.bar).toBe(7);
    expect(wren.bar).toBe(28);
    expect(output.text).toMatch("Wren has changed since");
  });

  test("with no target applies to the most recently changed creature, and is private for a monster", async () => {
    const { driver, gm, ann, brann, goblin } = await createTestGame();
    await brann.typeInBar("-2");
    await goblin.typeInBar("-9");
    const output = await driver.sendChat(gm, "!hk undo");
    expect(brann.bar).toBe(28);
    await expect(goblin).toHaveState({ bar: 7, markers: [] });
    expect(output.getTextFor(ann)).toBe("");
  });

  test("reverts a Correct", async () => {
    const { brann } = await createTestGame();
    await brann.typeInBar("-120");
    await brann.typeInBar("18");
    await (await brann.sendAsGm("!hk correct")).click("Undo");
    await expect(brann).toHaveState({ condition: "dead" });
  });
});

test.each([
  ["!hk set carried 1", "the setting of carried"],
  ["!shieldblock equip wood", "the change of shield"],
  ["!hk init allow stealth", "the change of initiative skill"],
  ["!hk rest long", "the long rest"],
])("Undo of %s describes the reverted action", async (command, name) => {
  const { brann } = await createTestGame({ hp: 9 });
  await brann.sendAsGm(command);
  expect((await brann.sendAsGm("!hk undo")).publicText).toMatch(`Undone: ${name}.`);
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("Undo of the GM's rest resumes the combat", async () => {
    const { brann, sable } = await createGameInCombat({ ...config, hp: 10, shield: "Shield" });
    await brann.sendAsPlayer("!shieldblock 2");
    await (await sable.sendAsGm("!hk rest long")).click("Undo");
    await expect(brann).toHaveState({ reaction: false });
    expect((await brann.sendAsPlayer("!hk rest long")).buttonLabels).toEqual(["Allow"]);
    await expect(brann).toHaveState({ hp: 10 });
  });
});

describe.each(COMBAT_CONFIGS)("after many rounds with no changes, under %s", (_, config) => {
  test("Undo keeps the temporary HP that came after the hit", async () => {
    const { driver, brann } = await createGameInCombat(config);
    await brann.typeInBar("-5");
    await brann.editSheet("hp_temp", 10);
    await driver.clickNext(36);
    await brann.sendAsGm("!hk undo");
    await expect(brann).toHaveState({ hp: 30, tempHp: 10 });
  });
});
