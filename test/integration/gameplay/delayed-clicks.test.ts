import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import {
  createCombatWithRollDue,
  createCombatWithShield,
  createGameInCombat,
  knockDown,
} from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("a block of a hit from before Resurrect asks the GM", async () => {
    const { ann, gm, brann } = await createCombatWithShield(config);
    const hit = await brann.typeInBar("-70");
    await hit.click("Resurrect");
    const request = await hit.click("Shield block", ann);
    expect(request.getTextFor(gm)).toMatch(/resurrected since[^]*\[Allow\]/);
    await expect(brann).toHaveState({ condition: "up", hp: 1 });
  });

  test("a request that the GM has allowed can be repeated immediately, even if it changed nothing", async () => {
    const { driver, gm, bo, brann } = await createGameInCombat(config);
    const sendRequest = () => driver.sendChat(bo, "!hk heal 2", brann);
    await (await sendRequest()).click("Allow");
    expect((await sendRequest()).getTextFor(gm)).toMatch("[Allow]");
    expect((await sendRequest()).getTextFor(gm)).toMatch("[Allow]");
  });

  test("a block between Next and Back keeps the new turn's reaction spent", async () => {
    const { driver, brann } = await createCombatWithShield(config);
    await brann.sendAsPlayer("!shieldblock 9");
    await driver.clickNext();
    await brann.sendAsPlayer("!shieldblock 11");
    await driver.clickBack();
    await driver.clickNext();
    await expect(brann).toHaveState({ hp: 30 - 2 - 3, reaction: false });
  });

  test("a roll that got a bonus between Next and Back still counts, with its bonus", async () => {
    const { driver, brann } = await createCombatWithRollDue(config, "-32");
    await brann.sendAsPlayer("!deathsave", 7);
    // The check is rolled before the hero's turn, and a death save during it.
    if (config.rule === "last-stand") await driver.clickNext();
    await brann.sendAsGm("!deathsave add 5");
    await driver.clickBack();
    await driver.clickNext();
    const passedState =
      config.rule === "last-stand" ? { condition: "downed", saves: 3 } : { successes: 1 };
    await expect(brann).toHaveState({ ...passedState, rollDue: false });
  });

  test("a turn whose start was undone stays undone after Next, Back and Next", async () => {
    const { driver, brann } = await createGameInCombat(config);
    await knockDown(config, brann);
    await (await driver.clickNext()).click("Undo");
    const before = await brann.getSnapshot();
    await driver.clickNext();
    await driver.clickBack();
    await driver.clickNext();
    expect(await brann.getSnapshot()).toEqual(before);
  });

  test("a block after Next, a roll and Back spends the reaction from before that Next", async () => {
    const { driver, ann, brann } = await createCombatWithShield(config);
    const hit = await brann.typeInBar("-32");
    await driver.clickNext();
    await brann.sendAsPlayer("!deathsave", 12);
    await driver.clickBack();
    const output = await hit.click("Shield block", ann);
    if (output.buttonLabels.includes("Allow")) await output.click("Allow");
    await expect(brann).toHaveState({ condition: "up", reaction: false });
  });

  test("Back reverts the reaction that a combat's first turn restored", async () => {
    const { driver, brann, sable, goblin } = await createCombatWithShield(config);
    await driver.openTracker();
    await driver.openTracker(brann, goblin, sable);
    await driver.clickBack();
    await brann.sendAsPlayer("!shieldblock 9");
    await driver.clickNext();
    await driver.clickBack();
    await expect(brann).toHaveState({ reaction: false });
  });
});

test.each(ENVIRONMENTS)(
  "a turn's save counts through Back, Next and the Fix of a death, on %s",
  async (_, environment) => {
    const { driver, brann } = await createGameInCombat(environment);
    await brann.typeInBar("-32");
    await driver.clickNext();
    await brann.sendAsPlayer("!deathsave", 12);
    await brann.typeInBar("-30");
    await driver.clickBack();
    await driver.clickNext();
    await brann.sendAsGm("!hk fix half");
    await expect(brann).toHaveState({
      condition: "dying",
      successes: 1,
      failures: 1,
      rollDue: false,
    });
  },
);

describe.each(ENVIRONMENTS)("under last-stand on %s", (_, environment) => {
  const config = { ...environment, rule: "last-stand" };

  test.each(["gm", "ann"])("%s's Short rest keeps a Downed hero's Hit Dice", async (playerName) => {
    const testGame = await createGameInCombat({ ...config, hit_dice: 4, hit_dice_max: 4 });
    const { driver, brann } = testGame;
    await brann.typeInBar("-45");
    await brann.sendAsPlayer("!deathsave", 19);
    await driver.openTracker();
    for (const [remainingHitDice, healing] of [
      [3, "+6"],
      [2, "+4"],
    ]) {
      await brann.editSheet("hit_dice", remainingHitDice);
      await brann.typeInBar(healing);
    }
    await driver.sendChat(testGame[playerName], "!hk rest short");
    await expect(brann).toHaveState({ condition: "up", hp: 1 + 6 + 4 });
  });

  test("only the GM can cancel a Last Stand that started in the hero's turn, once that turn ends", async () => {
    const { driver, gm, brann } = await createGameInCombat({ ...config, settings: { saves: 0 } });
    await driver.clickNext();
    await brann.typeInBar("-32");
    await brann.sendAsPlayer("!deathsave", 5);
    await driver.clickNext();
    expect((await brann.sendAsPlayer("!deathsave add 10")).getTextFor(gm)).toMatch("[Allow]");
    await expect(brann).toHaveState({ condition: "last-stand" });
  });

  test("Same attack keeps the check ordered before temporary HP that was gained afterwards", async () => {
    const { driver, brann } = await createGameInCombat({ ...config, settings: { saves: 0 } });
    await brann.typeInBar("-32");
    await brann.sendAsGm("!hk damage 3");
    await brann.editSheet("hp_temp", 5);
    await driver.sendChat(driver.ann, "!deathsave --roll 1");
    await brann.sendAsGm("!hk fix same");
    await expect(brann).toHaveState({ condition: "last-stand", hp: 30, tempHp: 5 });
  });

  test("with no tracker, the card of a spent hero has Next turn", async () => {
    const { driver, brann } = await createGameInCombat({ ...config, settings: { saves: 0 } });
    await driver.openTracker();
    await brann.typeInBar("-32");
    let output = await brann.sendAsPlayer("!deathsave", 5);
    for (let click = 0; click < 4; click++) output = await output.click("Next turn");
    await expect(brann).toHaveState({ condition: "fading" });
  });

  test("!hk restore does not modify a negative HP", async () => {
    const { driver, gm, brann } = await createGameInCombat(config);
    await brann.typeInBar("-33");
    await brann.sendAsPlayer("!deathsave", 19);
    await driver.sendChat(gm, "!hk backup");
    await brann.typeInBar("-20");
    await driver.sendChat(gm, "!hk restore");
    await expect(brann).toHaveState({ condition: "downed", hp: -23 });
  });

  test("a ticked box is reported as the number of Death Saves left", async () => {
    const { brann } = await createGameInCombat(config);
    expect((await brann.editSheet("deathsave_succ1", "on")).text).toMatch(
      "4 of 6, which leaves 2 Death Saves",
    );
  });
});

describe.each(ENVIRONMENTS)("in a copied game on %s", (_, environment) => {
  test.each([
    ["dying", 2],
    ["dead", 1],
  ])("an old button is out of date for a hero who is secretly %s", async (condition, die) => {
    const settings = { "secret-saves": "blind", rolls: "auto" };
    const { driver, game, ann, brann } = await createGameInCombat({ ...environment, settings });
    await brann.typeInBar("-32");
    driver.queueDice(die, die);
    await driver.clickNext(4);
    await expect(brann).toHaveState({ condition });
    const status = await brann.sendAsPlayer("!hk status");
    game.copyGame();
    await driver.restart();
    await driver.clickNext();
    await brann.sendAsPlayer("!hk status");
    expect((await status.click("Stabilize", ann)).getTextFor(ann)).toMatch("out of date");
  });
});
