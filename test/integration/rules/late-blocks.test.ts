import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createCombatWithShield, createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";
import { createGameInLastStand, createGameWithShieldInCombat } from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("a late block reverts the death", async () => {
    const { driver, brann, ann } = await createGameWithShieldInCombat({
      ...environment,
      hp: 12,
      max: 12,
      shield: "Shield",
    });
    await brann.typeInBar("-24");
    expect(brann.markers).toEqual(["dead"]);
    await driver.sendChat(ann, "!shieldblock");
    await expect(brann).toHaveState({
      hp: 2,
      condition: "up",
      carried: 0,
      deathSaveBoxes: { successes: 0, failures: 0 },
    });
  });

  test("the first hit of a Multiattack can be blocked, and the rest is replayed", async () => {
    const { brann, ann } = await createGameWithShieldInCombat({ ...environment, hp: 20 });
    const first = await brann.typeInBar("-13");
    const second = await brann.typeInBar("-9");
    await brann.typeInBar("-2");
    await first.click("Shield block", ann);
    await expect(brann).toHaveState({ hp: 4, condition: "up" });
    expect((await second.click("Shield block", ann)).text).toMatch("reaction");
  });

  test("a late block reverts the Last Stand", async () => {
    const { brann } = await createGameInLastStand(environment, { shield: "Shield" });
    await brann.sendAsPlayer("!shieldblock");
    await expect(brann).toHaveState({ hp: 15, condition: "up", shield: { hp: 5 } });
    await expect(brann).toHaveState({ hitDice: 1, spellSlots: 1, spellDc: 14 });
  });
});

test("a hit can be blocked until the hero's next turn ends or time passes", async () => {
  for (const expireHit of [
    ({ driver }) => driver.clickNext(4),
    ({ driver, gm }) => driver.sendChat(gm, "!hk time 6s"),
  ]) {
    const testGame = await createGameWithShieldInCombat();
    await testGame.brann.typeInBar("-12");
    await expireHit(testGame);
    expect((await testGame.brann.sendAsPlayer("!shieldblock")).text).toMatch("Asked the GM");
    const gmOutput = await testGame.brann.sendAsGm("!shieldblock");
    // The GM needs to override the rules only after time has passed.
    if (String(expireHit).includes("time")) await gmOutput.click("Block anyway");
    expect(testGame.brann.bar).toBe(25);
  }
});

test("existing rolls are kept when the blocked hit still knocks the hero down", async () => {
  const { driver, game, brann } = await createGameWithShieldInCombat({
    hp: 5,
    settings: { "death-rule": "last-stand", rolls: "auto" },
  });
  driver.queueDice(15);
  await brann.typeInBar("-20");
  await brann.sendAsPlayer("!shieldblock");
  await expect(brann).toHaveState({ hp: -4, condition: "downed" });
  expect(game.dice.history).toHaveLength(1);
});

test("a hit on a hero whom the first hit killed counts once that one is blocked", async () => {
  const { brann, ann } = await createGameWithShieldInCombat({ hp: 12, max: 12 });
  const first = await brann.typeInBar("-24");
  await brann.sendAsGm("!hk damage 1");
  await first.click("Shield block", ann);
  await expect(brann).toHaveState({ condition: "dying", hp: 0 });
});

test("healing that is replayed stops at the maximum", async () => {
  const { brann } = await createGameWithShieldInCombat();
  for (const barInput of ["-12", "+12"]) await brann.typeInBar(barInput);
  await brann.sendAsPlayer("!shieldblock");
  expect(brann.bar).toBe(30);
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";

  test("a late block damages the shield that was equipped at the time of the hit", async () => {
    const { driver, brann, ann } = await createGameInCombat({ ...config, shield: "Wooden Shield" });
    const offer = await brann.typeInBar("-13");
    const equipShield = async (wooden) => {
      if (config.sheet === 2014) {
        await brann.editSheet("repeating_inventory_-Row_1_equipped", wooden ? "1" : "0");
        await brann.editSheet("repeating_inventory_-Row_2_itemname", "Shield");
        return brann.editSheet("repeating_inventory_-Row_2_equipped", wooden ? "0" : "1");
      }
      return driver.runAndSettle(() =>
        brann.sheet2024.updateStore(({ integrants: { integrants } }) => {
          integrants.item.equipData.equipped = wooden;
          integrants.steel = { type: "Item", name: "Shield", equipData: { equipped: !wooden } };
        }),
      );
    };
    await equipShield(false);
    await offer.click("Shield block", ann);
    await expect(brann).toHaveState({ hp: 25, shield: { hp: 20, dr: 5 } });
    await equipShield(true);
    await expect(brann).toHaveState({ shield: { hp: 7, dr: 3 } });
  });

  test("a block that was undone can be made again from Undo's card", async () => {
    const { brann, ann } = await createGameInCombat({ ...config, shield: "Shield" });
    const blocked = await (await brann.typeInBar("-11")).click("Shield block", ann);
    await (await blocked.click("Undo")).applyFix("Shield block", ann);
    await expect(brann).toHaveState({ hp: 27 });
  });

  test("Shield block is not offered once the reaction is spent", async () => {
    const { brann } = await createGameInCombat({ ...config, shield: "Shield" });
    await brann.sendAsPlayer("!shieldblock 9");
    await brann.typeInBar("-7");
    const { buttonLabels: labels } = await brann.sendAsPlayer("!hk fix");
    expect(labels).toContain("Half damage");
    expect(labels).not.toContain("Shield block");
  });

  test("a hit that is detected only when the turn advances can still be blocked", async () => {
    const { driver, game, brann } = await createGameInCombat({
      ...config,
      shield: "Shield",
      linked: false,
    });
    await driver.runAndSettle(() =>
      game.edit(brann.token, { bar1_value: 21 }, { raisesEvent: false }),
    );
    expect((await driver.clickNext()).buttonLabels).toContain("Shield block");
    await expect(brann).toHaveState({ hp: 21 });
  });

  test("a player can block during their next turn, which spends the previous round's reaction", async () => {
    const { driver, ann, brann } = await createCombatWithShield(config);
    const offer = await brann.typeInBar("-9");
    expect(offer.buttonLabels).toEqual(["Shield block"]);
    await driver.clickNext();
    await offer.click("Shield block", ann);
    await expect(brann).toHaveState({ hp: 28, reaction: true });
  });

  if (isPool)
    test("a late block that still leaves the hero down keeps the failed check", async () => {
      const { brann, ann } = await createCombatWithShield(config);
      const offer = await brann.typeInBar("-31");
      await brann.sendAsPlayer("!deathsave", 3);
      await brann.sendAsGm("!hk damage 20");
      await offer.click("Shield block", ann);
      await expect(brann).toHaveState({ hp: -3, condition: "dying", saves: 2, rollDue: false });
    });

  if (isPool)
    test("a spent hero is not told that a block keeps them up", async () => {
      const { driver, brann } = await createCombatWithShield(config, { settings: { saves: 0 } });
      await brann.typeInBar("-60");
      await driver.clickNext(5);
      expect((await brann.typeInBar("-30")).text).toMatch(/you can block(?!.*keeps you up)/);
    });
});
