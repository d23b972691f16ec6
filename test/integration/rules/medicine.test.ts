import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import {
  createGameInCombat,
  knockDown,
  knockDownWithSheetRoll,
} from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("another hero's Medicine check stabilizes, and the hero wakes when the hours have passed", async () => {
    const { driver, gm, bo, brann } = await createTestGame(environment);
    driver.addHero({ name: "Sable", player: bo, medicine_bonus: 3 });
    const knockDownCard = await brann.typeInBar("-30");
    driver.queueDice(6);
    const failedRoll = await knockDownCard.click("Medicine", bo);
    driver.queueDice(7, 2);
    expect((await failedRoll.click("Medicine", bo)).publicText).toMatch(
      "Sable tries Medicine: d20 7 + 3 = 10",
    );
    await driver.sendChat(gm, "!hk time 1h 59m");
    await expect(brann).toHaveState({ condition: "stable" });
    await driver.sendChat(gm, "!hk time 60 s");
    await expect(brann).toHaveState({ bar: 1, markers: ["broken-heart@1", "back-pain"] });
  });

  test("Medicine and Stabilize overtake a pending immediate save, which can still be rolled", async () => {
    for (const [label, dice] of [
      ["Medicine", [18, 1]],
      ["Stabilize", [1]],
    ]) {
      const { driver, brann, sable, gm } = await createGameInCombat({
        ...environment,
        settings: { "immediate-save": 3 },
      });
      for (const barInput of ["0", "5", "0", "5"]) await brann.typeInBar(barInput);
      const hit = await brann.typeInBar("0");
      driver.queueDice(...dice);
      const output = await hit.click(label, gm, { selected: [sable] });
      await expect(brann).toHaveState({ condition: "stable" });
      driver.queueDice(4);
      expect((await output.click("Roll it now")).publicText).toMatch("three failed death saves");
      await expect(brann).toHaveState({ condition: "dead" });
    }
  });

  test("the GM is not asked to stabilize a hero who is up again", async () => {
    const { brann, bo } = await createGameInCombat(environment);
    const knockDownCard = await brann.typeInBar("0");
    await brann.typeInBar("+5");
    const output = await knockDownCard.click("Stabilize", bo);
    expect(output).toBeVisibleOnlyTo(bo);
    expect(output.text).toMatch("out of date");
  });
});

test("Medicine with the patient selected is rolled by the sender's hero", async () => {
  const { driver, bo, brann } = await createTestGame();
  driver.addHero({ name: "Sable", player: bo });
  const knockDownCard = await brann.typeInBar("0");
  expect((await knockDownCard.click("Medicine", bo, { selected: [brann] })).text).toMatch(
    "Sable tries Medicine",
  );
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("Medicine on the sheet offers its roller to stabilize one patient with that roll", async () => {
    const combat = await createGameInCombat(config);
    const { driver, brann, sable, ann, bo } = combat;
    const pip = driver.addHero({ name: "Pip", player: ann });
    expect(await sable.clickSheet("medicine", {}, 15)).toHaveNoMessages();
    await knockDownWithSheetRoll(config, combat);
    await knockDownWithSheetRoll(config, { brann: pip });
    expect((await sable.clickSheet("medicine", {}, 6)).buttonLabels).toEqual([]);
    const offer = await sable.clickSheet("medicine", {}, 7);
    expect(offer).toBeVisibleOnlyTo(bo);
    expect((await offer.click("Stabilize Brann", bo)).publicText).toMatch(
      "d20 7 + 3 = 10 (from the sheet)",
    );
    await offer.click("Stabilize Pip", bo);
    await expect(brann).toHaveState({ condition: "stable" });
    await expect(pip).toHaveState({ condition: "dying" });
  });

  test("Medicine with several tokens selected prompts for the helper, and a hidden helper rolls secretly", async () => {
    const { driver, game, gm, ann, brann, sable, goblin } = await createGameInCombat(config);
    await driver.runAndSettle(() => game.edit(goblin.token, { layer: "gmlayer" }));
    const prompt = await (
      await knockDown(config, brann)
    ).click("Medicine", gm, { selected: [sable, goblin] });
    expect(prompt.buttonLabels).toEqual(["Sable", "Goblin"]);
    driver.queueDice(15);
    const output = await prompt.click("Goblin");
    expect(output.getTextFor(gm)).toMatch("Goblin tries Medicine");
    expect(output.getTextFor(ann)).not.toMatch(/Goblin|Someone|d20/);
    expect((await brann.sendAsPlayer("!hk fix")).text).not.toMatch("Medicine: ");
    await expect(brann).toHaveState({ condition: "stable" });
  });

  test("the GM may click one card's Medicine for each of two helpers", async () => {
    const { driver, brann, sable, goblin, gm } = await createGameInCombat(config);
    const card = await knockDown(config, brann);
    driver.queueDice(2, 3);
    await card.click("Medicine", gm, { selected: [sable] });
    expect((await card.click("Medicine", gm, { selected: [goblin] })).publicText).toMatch("d20 3");
  });

  test("a Medicine roll on the sheet is valid only for its roller", async () => {
    const { driver, brann, sable, goblin } = await createGameInCombat(config);
    await knockDown(config, brann);
    const [{ buttons }] = (await sable.clickSheet("medicine", {}, 15)).messages;
    const [sheetRollFlag] = /--sheet \d+/.exec(buttons[0].command);
    const output = await driver.sendChat(
      driver.gm,
      `!deathsave medicine ${brann.id} ${sheetRollFlag}`,
      goblin,
    );
    expect(output.text).toMatch("Not done");
    await expect(brann).toHaveState({ condition: "dying" });
  });

  test("each helper may click one card's Medicine once", async () => {
    const { driver, brann, sable, goblin, bo, gm } = await createGameInCombat(config);
    const card = await knockDown(config, brann);
    driver.queueDice(2, 3);
    await card.click("Medicine", bo);
    for (const selected of [[], [sable]])
      expect((await card.click("Medicine", bo, { selected })).text).toMatch("has used that button");
    expect((await card.click("Medicine", gm, { selected: [goblin] })).publicText).toMatch("d20 3");
  });
});
