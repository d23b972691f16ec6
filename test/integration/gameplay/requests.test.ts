import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import {
  createCombatWithRollDue,
  createGameInCombat,
  knockDown,
} from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test.each(["-2", "\u22122", "\u20132"])("Allow adds the %s that was typed", async (bonus) => {
    const { brann } = await createCombatWithRollDue(config, "-32");
    await brann.sendAsPlayer("!deathsave --roll 3");
    await brann.sendAsPlayer("!deathsave add 2");
    await brann.sendAsPlayer("!deathsave add 1");
    const request = await brann.sendAsPlayer(`!deathsave add ${bonus}0`);
    expect((await request.click("Allow")).text).toMatch("- 20 (bonus) = -14");
  });

  test("a request for Repair stays valid after an hour of game time and a restart", async () => {
    const { driver, gm, ann, brann } = await createGameInCombat({ ...config, shield: "Shield" });
    await brann.sendAsPlayer("!shieldblock 15");
    const request = await (await brann.sendAsPlayer("!hk shield")).click("Repair", ann);
    await driver.sendChat(gm, "!hk time 1h");
    await driver.restart();
    await request.click("Allow");
    await expect(brann).toHaveState({ shield: { hp: 20 } });
  });

  test("a request to resurrect stays valid after the spell's casting time of an hour", async () => {
    const { driver, gm, ann, brann } = await createGameInCombat(config);
    const request = await (await brann.typeInBar("-120")).click("Resurrect", ann);
    await driver.sendChat(gm, "!hk time 1h");
    await request.click("Allow");
    await expect(brann).toHaveState({ hp: 1 });
  });

  test("only its sender and the GM can resume a pending command", async () => {
    const { driver, ann, bo, brann } = await createGameInCombat({ ...config, hp: 10 });
    const request = await driver.sendChat(bo, `!hk heal 5 --ids ${brann.id}`);
    const [{ command }] = request.messages.flatMap(({ buttons }) => buttons);
    expect((await driver.sendChat(ann, command)).text).toMatch("out of date");
    await expect(brann).toHaveState({ hp: 10 });
  });

  test("Fix marks a Medicine reroll as needing approval for the patient's player, but not the helper's", async () => {
    const { ann, bo, brann, sable } = await createGameInCombat(config);
    await knockDown(config, brann);
    const failedRoll = await sable.sendAsPlayer(`!deathsave medicine ${brann.id}`, 2);
    expect((await failedRoll.click("Fix", bo)).text).not.toMatch("Asks the GM");
    expect((await failedRoll.click("Fix", ann)).text).toMatch(/\[Reroll\]\n.*Asks the GM/);
  });

  test("Fix marks a bonus that would refund a loss as needing approval", async () => {
    const { ann, brann } = await createCombatWithRollDue(config, "-32");
    await brann.sendAsGm("!hk set failures 2");
    const fix = await (await brann.sendAsPlayer("!deathsave", 9)).click("Fix", ann);
    expect(fix.text).toMatch(/\[Add a bonus\]\n.*Asks the GM/);
    expect((await fix.click("Add a bonus", ann, { answer: "4" })).buttonLabels).toContain("Allow");
  });

  if (config.sheet === 2024)
    test("the sheet's Stabilize tells the player that the GM was asked", async () => {
      const { ann, brann } = await createGameInCombat(config);
      await knockDown(config, brann);
      expect((await brann.clickSheet("stabilize")).getTextFor(ann)).toMatch("Asked the GM");
    });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("choosing one of two dying heroes is equivalent to selecting their token", async () => {
    const { driver, gm, brann, sable } = await createGameInCombat(environment);
    for (const hero of [brann, sable]) await hero.typeInBar("-32");
    const prompt = await driver.sendChat(gm, "!deathsave");
    driver.queueDice(15);
    await prompt.click("Sable");
    await expect(sable).toHaveState({ successes: 1 });
  });

  test("a Last Stand's dice stay maximized in a request", async () => {
    const { driver, ann, brann, sable } = await createGameInCombat({
      ...environment,
      rule: "last-stand",
      settings: { saves: 0 },
    });
    await brann.typeInBar("-70");
    await sable.typeInBar("-20");
    driver.queueDice(2);
    await (await driver.sendChat(ann, `!hk heal [[1d8]] --ids ${sable.id}`)).click("Allow");
    await expect(sable).toHaveState({ hp: 18 });
  });

  test.each([
    ["!deathsave stayup", 0, false],
    ["!deathsave stayup", 1, true],
    ["!shieldblock", 1, true],
  ])(
    "%s after %i turns of a Last Stand needs GM approval: %s",
    async (command, turnCount, needsApproval) => {
      const options = {
        ...environment,
        rule: "last-stand",
        shield: "Shield",
        settings: { saves: 0 },
      };
      const { driver, brann } = await createCombatWithRollDue(options, "-32");
      await brann.sendAsPlayer("!deathsave", 2);
      await driver.clickNext(turnCount);
      const output = await brann.sendAsPlayer(command);
      await expect(brann).toHaveState({ condition: needsApproval ? "last-stand" : "up" });
      await output.allowIfRequested();
      await expect(brann).toHaveState({ condition: "up" });
    },
  );
});
