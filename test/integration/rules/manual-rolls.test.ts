import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createCombatWithRollDue, createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  const lastStand = { ...environment, rule: "last-stand" };

  test("a box ticked while the check is due counts as failing that check", async () => {
    const { driver, brann } = await createCombatWithRollDue(lastStand, "-32");
    await brann.editSheet("deathsave_succ1", "on");
    await expect(brann).toHaveState({ condition: "dying", saves: 2, rollDue: false });
    await driver.clickNext();
    await expect(brann).toHaveState({ saves: 2 });
  });

  test("that box is cleared with the knock-down when the hit is amended", async () => {
    const { brann } = await createCombatWithRollDue(lastStand, "-32");
    await brann.editSheet("deathsave_succ1", "on");
    await brann.sendAsGm("!hk correct --damage 3");
    await expect(brann).toHaveState({ hp: 27, saves: 3 });
  });

  test("a box ticked after a failed check offers That was the same roll", async () => {
    const { ann, brann } = await createCombatWithRollDue(lastStand, "-32");
    await brann.sendAsPlayer("!deathsave", 2);
    const tickOutput = await brann.editSheet("deathsave_succ2", "on");
    await expect(brann).toHaveState({ saves: 1 });
    await (await tickOutput.click("That was the same roll", ann)).allowIfRequested();
    await expect(brann).toHaveState({ condition: "dying", saves: 2 });
  });

  test("a ticked failure is not the same roll as a success", async () => {
    const { brann } = await createCombatWithRollDue(environment);
    await brann.sendAsPlayer("!deathsave", 15);
    expect((await brann.editSheet("deathsave_fail1", "on")).buttonLabels).not.toContain(
      "That was the same roll",
    );
    await brann.sendAsPlayer("!deathsave same");
    await expect(brann).toHaveState({ successes: 1, failures: 1 });
  });

  test("a tick that makes a stable hero dying again is public, and is not matched to an earlier turn's roll", async () => {
    const { driver, brann } = await createCombatWithRollDue(environment);
    await brann.sendAsPlayer("!deathsave", 5);
    await brann.sendAsGm("!deathsave stabilize");
    await driver.clickNext(3);
    const output = await brann.editSheet("deathsave_fail1", "on");
    expect(output.publicText).toMatch("Is dying again");
    expect(output.buttonLabels).not.toContain("That was the same roll");
  });

  test("a ticked save is dropped with the knock-down, and is not a carried failure", async () => {
    const { brann } = await createCombatWithRollDue(environment, "-32");
    await brann.editSheet("deathsave_fail1", "on");
    await brann.sendAsGm("!hk correct --damage 3");
    await expect(brann).toHaveState({ hp: 27, carried: 0 });
  });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("Use this roll stays valid after an ally's failed Medicine", async () => {
    const { driver, ann, brann, sable } = await createCombatWithRollDue(config, "-32");
    driver.queueDice(15);
    const offer = await driver.sendChat(ann, "/r 1d20");
    // Under last-stand the script rolls the check first, and the player's roll then replaces it.
    await sable.sendAsPlayer(
      `!deathsave medicine ${brann.id}`,
      2,
      ...(config.rule === "last-stand" ? [3] : []),
    );
    await (await offer.click("Use this roll", ann)).allowIfRequested();
    await expect(brann).toHaveState(
      config.rule === "last-stand" ? { condition: "downed", saves: 3 } : { successes: 1 },
    );
  });

  describe("after a call for initiative", () => {
    const advantageFields = { initiative_style: "{@{d20},@{d20}}kh1" };

    test.each([
      ["one die", "normal", [4, 17], 17],
      ["two dice", "always", [4, 17], 17],
      ["advantage of its own", "advantage", [17, 4], 17],
      ["disadvantage, which cancels it", "disadvantage", [9, 4], 9],
    ])("Perception with %s has advantage on initiative", async (_, mode, dice, total) => {
      const { driver, game, gm, brann } = await createGameInCombat({
        ...config,
        ...advantageFields,
      });
      await driver.sendChat(gm, "!hk init call");
      await brann.clickSheet("perception", { mode }, ...dice);
      expect(driver.turnOrder).toContain(`Brann ${total}`);
      expect(game.dice.queuedFaces).toEqual([]);
    });

    test("the sheet's Initiative gives no second turn to a hero who has had one", async () => {
      const { driver, gm, ann, brann, sable, goblin } = await createGameInCombat(config);
      await driver.sendChat(gm, "!hk init call");
      for (const [creature, die] of [
        [brann, 19],
        [sable, 12],
        [goblin, 8],
      ])
        await creature.sendAsGm("!hk init", die);
      await driver.clickNext();
      const order = driver.turnOrder;
      const output = await brann.clickSheet("initiative", { mode: "normal" }, 2);
      expect(output.getTextFor(ann)).toMatch("first roll stands");
      expect(driver.turnOrder).toEqual(order);
      expect(order.at(-1)).toBe("Brann 19");
    });

    test.each([
      ["typed", false],
      ["corrected", true],
    ])(
      "an initiative that the GM has %s is not overwritten by the sheet's Initiative",
      async (_, hasRolled) => {
        const { driver, game, gm, brann, goblin } = await createGameInCombat(config);
        await driver.sendChat(gm, "!hk init call");
        if (hasRolled) await brann.sendAsGm("!hk init", 5);
        await driver.openTracker(
          { id: brann.id, pr: "12.5", custom: "" },
          { id: goblin.id, pr: "4", custom: "" },
        );
        await brann.clickSheet("initiative", { mode: "normal" }, 2);
        expect(driver.turnOrder).toEqual(["Brann 12.5", "Goblin 4"]);
        await driver.restart();
        expect(game.state.HardKnocks.quarantined).toEqual([]);
      },
    );

    test.each([
      ["button", "perception"],
      ["button", "initiative"],
      ["perception", "button"],
      ["perception", "initiative"],
      ["initiative", "button"],
      ["initiative", "perception"],
      ["initiative", "initiative"],
    ])(
      "a roll by %s is not overwritten by one by %s, but is by !hk init",
      async (...rollMethods) => {
        const { driver, gm, ann, brann } = await createGameInCombat(config);
        const initiativeCall = await driver.sendChat(gm, "!hk init call");
        const [rollFirst, rollSecond] = rollMethods.map(
          (rollMethod) => () =>
            rollMethod === "button"
              ? initiativeCall.click("Roll initiative", ann)
              : brann.clickSheet(rollMethod, { mode: "normal" }),
        );
        driver.game.dice.roll = () => 7;
        await rollFirst();
        driver.game.dice.roll = () => 12;
        expect((await rollSecond()).getTextFor(ann)).toMatch("first roll stands");
        expect(driver.turnOrder).toContain("Brann 7");
        await brann.sendAsPlayer("!hk init");
        expect(driver.turnOrder).toContain("Brann 12");
      },
    );
  });
});
