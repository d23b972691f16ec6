import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../../simulator/driver/game-driver.ts";
import {
  createCombatWithRollDue,
  createGameInCombat,
  knockDownWithSheetRoll,
  triggerRollPrompt,
} from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../../support/game-configs.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";
  const button = isPool ? "constitution check" : "death save";
  const failedState = isPool ? { condition: "dying", saves: 2 } : { successes: 0, failures: 1 };
  const passedState = isPool ? { condition: "downed", saves: 3 } : { successes: 1, failures: 0 };

  test("Add a bonus turns a failure into a success on the same die, in one card, and can be undone", async () => {
    const combat = await createGameInCombat(config);
    const { brann, ann } = combat;
    await triggerRollPrompt(config, combat);
    const failedRoll = await brann.clickSheet(button, {}, 9);
    const beforeBonus = await brann.getSnapshot();
    const amended = await (
      await failedRoll.applyFix("Add a bonus", ann, { answer: "3" })
    ).allowIfRequested();
    expect(amended.publicText).toMatch("d20 9 + 3 (bonus) = 12");
    expect(amended.messages).toHaveLength(1);
    await expect(brann).toHaveState(
      isPool ? { condition: "downed", saves: 3 } : { successes: 1, failures: 0 },
    );
    await amended.click("Undo");
    expect(await brann.getSnapshot()).toEqual(beforeBonus);
  });

  test("a bonus that is too small can be followed by another", async () => {
    const combat = await createGameInCombat(config);
    await triggerRollPrompt(config, combat);
    const failedRoll = await combat.brann.clickSheet(button, {}, 7);
    const first = await failedRoll.applyFix("Add a bonus", combat.ann, { answer: "2" });
    combat.driver.queueDice(3);
    const second = await (
      await first.applyFix("Add a bonus", combat.ann, { answer: "1d4" })
    ).allowIfRequested();
    expect(second.publicText).toMatch("d20 7 + 2 (bonus) + 3 (1d4) = 12");
    expect((await second.click("Fix")).buttonLabels).not.toContain("Add a bonus");
  });

  test("whoever fails a Medicine check can add a bonus to it", async () => {
    const combat = await createGameInCombat(config);
    const { driver, brann, bo, ann } = combat;
    const card = await knockDownWithSheetRoll(config, combat);
    driver.queueDice(5);
    const failedRoll = await card.click("Medicine", bo);
    driver.queueDice(2);
    expect((await failedRoll.applyFix("Add a bonus", bo, { answer: "1d4" })).publicText).toMatch(
      "Sable tries Medicine: d20 5 + 3 + 2 (1d4) = 10 against DC 10: success",
    );
    await expect(brann).toHaveState({ condition: "stable" });
    expect((await failedRoll.click("Fix", ann)).text).not.toMatch(/Medicine: .*\n\[Add a bonus/);
  });

  test("Reroll keeps the bonus, and a third try asks the GM", async () => {
    const { driver, brann, ann } = await createCombatWithRollDue({
      ...config,
      death_save_bonus: 2,
      constitution_mod: 2,
    });
    const first = await brann.clickSheet(button, {}, 1);
    driver.queueDice(4);
    const second = await (await first.applyFix("Reroll", ann)).allowIfRequested();
    await expect(brann).toHaveState(failedState);
    const request = await second.applyFix("Reroll", ann);
    expect(request.text).toMatch("rolled again once already");
    driver.queueDice(10);
    expect((await request.click("Allow")).publicText).toMatch("d20 10 + 2 = 12");
    await expect(brann).toHaveState(passedState);
  });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("the paladin's aura saves a hero who died on an 8", async () => {
    const { driver, brann, ann } = await createGameInCombat(environment);
    for (const barInput of ["0", "-1", "-1"]) await brann.typeInBar(barInput);
    await driver.clickNext();
    const deathCard = await brann.clickSheet("death save", {}, 8);
    await expect(brann).toHaveState({ condition: "dead" });
    await (await deathCard.applyFix("Add a bonus", ann, { answer: "3" })).allowIfRequested();
    await expect(brann).toHaveState({
      condition: "dying",
      deathSaveBoxes: { successes: 1, failures: 2 },
    });
    expect(brann.markers).not.toContain("dead");
  });

  test("no bonus is offered for a natural 1", async () => {
    const { driver, brann } = await createGameInCombat(environment);
    await brann.typeInBar("0");
    await driver.clickNext();
    await brann.clickSheet("death save", {}, 1);
    expect((await brann.sendAsPlayer("!hk fix")).buttonLabels).not.toContain("Add a bonus");
    expect((await brann.sendAsPlayer("!deathsave add 12")).text).toMatch("natural 1");
  });

  test("a bonus reverts the Last Stand that a failed check started", async () => {
    const { brann, ann } = await createGameInCombat({
      ...environment,
      rule: "last-stand",
      settings: { saves: 0 },
      hit_dice: 0,
    });
    await brann.typeInBar("-32");
    const before = await brann.getSnapshot();
    await (
      await brann.clickSheet("constitution check", {}, 10)
    ).applyFix("Add a bonus", ann, { answer: "2" });
    expect(await brann.getSnapshot()).toEqual({ ...before, rollDue: false });
  });
});
