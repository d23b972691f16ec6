import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../../simulator/driver/game-driver.ts";
import format2 from "../../../fixtures/rejected-healing-format-2.json" with { type: "json" };
import { createCombatWithRollDue, createGameInCombat } from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../../support/game-configs.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";
  const key = isPool ? "check-dc" : "save-dc";
  const passedState = isPool ? { saves: 3 } : { successes: 1 };

  if (!isPool)
    test("healing that was rejected after a fatal immediate save is not replayed", async () => {
      const { brann } = await createGameInCombat(config);
      // The fourth knock-down starts with two failures and an immediate save.
      for (const barInput of ["0", "30", "0", "30", "0", "30", "0"])
        await brann.typeInBar(barInput);
      await brann.sendAsPlayer("!deathsave", 4);
      expect((await brann.sendAsGm("!hk heal 9")).text).toMatch("not healed");
      await brann.sendAsGm("!hk fix half 30");
      await expect(brann).toHaveState({ hp: 15 });
    });

  if (isPool)
    test("a Last Stand that the next hit ends immediately still refills", async () => {
      const hitDice =
        config.sheet === 2024 ? { hit_dice: 3, hit_dice_max: 4 } : { hit_dice: [3, 4] };
      const { brann } = await createGameInCombat({ ...config, ...hitDice, settings: { saves: 0 } });
      await brann.typeInBar("-31");
      await brann.sendAsGm("!hk damage 60");
      await brann.sendAsGm("!deathsave late", 2);
      await expect(brann).toHaveState({ condition: "dead", hitDice: 4 });
    });
  else
    test("Stays at 1 HP can amend a knock-down that an automatic natural 20 ended immediately", async () => {
      const { driver, brann } = await createGameInCombat({
        ...config,
        settings: { rolls: "auto", "immediate-save": 3 },
      });
      for (const barInput of ["0", "5", "0", "5"]) await brann.typeInBar(barInput);
      driver.queueDice(20);
      expect((await (await brann.typeInBar("0")).applyFix("Stays at 1 HP")).publicText).toMatch(
        "stays at 1 HP",
      );
    });

  if (!isPool)
    test("a save that one amendment made inapplicable is restored by the next", async () => {
      const { driver, brann } = await createGameInCombat(config);
      for (const barInput of ["0", "-2"]) await brann.typeInBar(barInput);
      await brann.clickSheet("death save", {}, 17);
      await driver.clickNext();
      for (const damage of [40, 3]) await brann.sendAsGm(`!hk correct --damage ${damage}`);
      await expect(brann).toHaveState({ failures: 1, successes: 1, rollDue: false });
    });

  if (!isPool)
    test("healing that was rejected in format 2 is not replayed", async () => {
      const { driver, game, brann } = await createGameInCombat(config);
      await brann.typeInBar("-120");
      game.stop();
      // Release 1.1.0 stored this after "-120" and then "+120" in the bar of a hero with 30 HP.
      const stateJson = JSON.stringify({ HardKnocks: format2.state });
      game.savedState = stateJson.replaceAll(format2.characterId, brann.character.id);
      for (const handout of game.getAll("handout")) game.destroy(handout);
      await driver.restart();
      await brann.sendAsGm("!hk correct --damage 12");
      await expect(brann).toHaveState({ hp: 18 });
    });

  test("a hit amended into a knock-down has the later turns replayed", async () => {
    const { driver, game, brann } = await createGameInCombat(config);
    await brann.typeInBar("-3");
    await driver.clickNext(4);
    game.dice.roll = (sides) => Math.min(sides, 3);
    await brann.sendAsGm("!hk correct --damage 30");
    if (isPool) await brann.sendAsPlayer("!deathsave");
    await expect(brann).toHaveState(isPool ? { hp: -6, saves: 2 } : { hp: 0, rollDue: true });
  });

  test("a replay evaluates a roll against its original DC", async () => {
    const { driver, gm, brann } = await createCombatWithRollDue(config, "-31");
    await brann.sendAsPlayer("!deathsave", 13);
    await driver.sendChat(gm, `!hk config ${key} 18`);
    await brann.sendAsGm("!hk correct --damage 32");
    await expect(brann).toHaveState(passedState);
  });
});

describe.each(ENVIRONMENTS)("an early save on %s", (_, environment) => {
  test("still counts for its turn when a replay drops the save of an earlier one", async () => {
    const { driver, brann } = await createGameInCombat(environment);
    const card = await (await brann.typeInBar("-30")).click("Fix");
    await driver.clickNext();
    await brann.sendAsPlayer("!deathsave", 12);
    await brann.typeInBar("+5");
    await driver.clickNext(2);
    await brann.typeInBar("-10");
    await brann.clickSheet("death save", {}, 12);
    await driver.clickNext();
    await card.click("Stays at 1 HP");
    await expect(brann).toHaveState({ successes: 1, rollDue: false });
  });
});
