import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../../simulator/driver/game-driver.ts";
import {
  createCombatWithRollDue,
  createCombatWithShield,
  createGameInCombat,
  triggerRollPrompt,
} from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../../support/game-configs.ts";
import { createGameAfterKnockDown } from "../../../support/game-setups.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";
  const { rule } = config;
  const button = isPool ? "constitution check" : "death save";

  test("an amendment that reverts a death needs GM approval, except for a block", async () => {
    const { ann, brann } = await createCombatWithShield(config);
    const deathCard = await brann.typeInBar("-60");
    expect((await deathCard.applyFix("Half damage", ann)).buttonLabels).toEqual(["Allow"]);
    await expect(brann).toHaveState({ condition: "dead" });
    await deathCard.click("Shield block", ann);
    await expect(brann).toHaveState({ condition: isPool ? "downed" : "dying" });
  });

  test("a request is dropped once its roll has changed", async () => {
    const { driver, ann, bo, brann } = await createGameInCombat(config);
    await brann.typeInBar("0");
    if (!isPool) await driver.clickNext();
    const failedRoll = await brann.sendAsPlayer("!deathsave --roll 6");
    const request = await failedRoll.applyFix("Add a bonus", bo, { answer: "3" });
    await failedRoll.applyFix("Add a bonus", ann, { answer: "3" });
    expect((await request.click("Allow")).text).toMatch("the request is dropped");
    await expect(brann).toHaveState(isPool ? { saves: 2 } : { failures: 1 });
  });

  test("after the hero's next turn has ended, Stays at 1 HP needs GM approval", async () => {
    const { driver, brann, ann } = await createGameInCombat(config);
    const initial = await brann.getStatus();
    const hit = await brann.typeInBar("-35");
    if (rule === "last-stand") await brann.sendAsPlayer("!deathsave", 3);
    await driver.clickNext(2);
    const request = await hit.applyFix("Stays at 1 HP", ann);
    expect(request.buttonLabels).toEqual(["Allow"]);
    await expect(brann).toHaveState({ condition: "dying" });
    await request.click("Allow");
    await expect(brann).toHaveState({ ...initial, hp: 1, markers: [] });
  });

  test("a player's bonuses above 12 send the GM a request with the amounts", async () => {
    const { driver, brann, gm } = await createGameInCombat({
      ...config,
      constitution_mod: -9,
      death_save_bonus: -9,
    });
    await brann.typeInBar("0");
    if (config.rule === "additional") await driver.clickNext();
    await brann.sendAsPlayer("!deathsave", 2);
    expect((await brann.sendAsPlayer("!deathsave add 7")).publicText).toMatch("= 0");
    const request = await brann.sendAsPlayer("!deathsave add 50");
    expect(request.publicText).toBe("");
    expect(request.getTextFor(gm)).toMatch(
      "add 50 to the roll of 0 for Brann. That is more than 12",
    );
    expect((await request.click("Allow")).publicText).toMatch("= 50");
  });

  test("another player's bonus sends the GM a request with the amount", async () => {
    const combat = await createGameInCombat(config);
    await triggerRollPrompt(config, combat);
    const failedRoll = await combat.brann.clickSheet(button, {}, 9);
    const request = await failedRoll.applyFix("Add a bonus", combat.bo, { answer: "3" });
    expect(request.getTextFor(combat.gm)).toMatch(
      "Player Two asks to add 3 to the roll of 9 for Brann.",
    );
    expect((await request.click("Allow")).publicText).toMatch("= 12");
  });

  test("the helper can add a bonus to Medicine, and the patient needs GM approval", async () => {
    const { driver, brann, sable, ann, bo } = await createCombatWithRollDue(config);
    await brann.sendAsPlayer("!deathsave", 4);
    driver.queueDice(5);
    const attempt = await sable.sendAsPlayer(`!deathsave medicine ${brann.id}`);
    expect((await attempt.applyFix("Add a bonus", ann, { answer: "2" })).buttonLabels).toEqual([
      "Allow",
    ]);
    await expect(brann).toHaveState({ condition: "dying" });
    await attempt.applyFix("Add a bonus", bo, { answer: "2" });
    await expect(brann).toHaveState({ condition: "stable" });
  });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("after a death save in the same turn, an amendment needs GM approval", async () => {
    const { brann, ann } = await createTestGame(environment);
    const hit = await brann.typeInBar("-30");
    await brann.clickSheet("death save", {}, 4);
    expect((await hit.applyFix("Stays at 1 HP", ann)).buttonLabels).toEqual(["Allow"]);
    await expect(brann).toHaveState({ condition: "dying", failures: 1 });
  });

  test.each([
    ["a rolled save", (brann) => brann.sendAsPlayer("!deathsave", 9)],
    ["a ticked box", (brann) => brann.editSheet("deathsave_fail3", "on")],
  ])("Had rested needs GM approval, and reverts a death by %s", async (_, failSave) => {
    const { ann, brann } = await createGameAfterKnockDown(environment);
    for (const barInput of ["0", "5", "0"]) await brann.typeInBar(barInput);
    await failSave(brann);
    await expect(brann).toHaveState({ condition: "dead" });
    const request = await (await brann.sendAsPlayer("!hk fix")).findAndClick("Had rested", ann);
    expect(request.text).toMatch("takes away 2 carried failures");
    await request.click("Allow");
    await expect(brann).toHaveState({ condition: "dying", failures: 1, carried: 0 });
  });
});

test("an amendment with no target is never applied to two of a player's heroes", async () => {
  const { driver, ann, brann } = await createTestGame({ settings: { "death-rule": "off" } });
  const wren = driver.addHero({ name: "Wren" });
  for (const hero of [brann, wren]) await hero.typeInBar("-32");
  expect((await driver.sendChat(ann, "!deathsave stayup")).buttonLabels).toEqual(["Brann", "Wren"]);
  expect([brann.bar, wren.bar]).toEqual([-2, -2]);
});
