import { describe, expect, test } from "vitest";
import { GameDriver } from "../../../simulator/driver/game-driver.ts";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../simulator/driver/node-host.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import {
  createGameAtZeroHp,
  createGameWithAutoSaves,
  createGameWithBleeding,
  createGameWithFailedCheck,
  startCombat,
} from "../../support/game-setups.ts";
import { TURN_MARKER_STUB } from "../../support/script-stubs.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  /** Runs `operations`, a space-separated list of "next", "back" and "undo". */
  async function runOperations({ driver, brann }, operations) {
    const handlers = {
      next: () => driver.clickNext(),
      back: () => driver.clickBack(),
      undo: () => brann.sendAsGm("!hk undo"),
    };
    for (const operation of operations.split(" ")) await handlers[operation]();
  }

  describe("Back", () => {
    test("restores the last turn of a Last Stand, and reports it", async () => {
      const { driver, brann } = await startCombat(
        createGameWithFailedCheck(environment, 0, { ac: 18 }),
      );
      await driver.clickNext(5);
      await expect(brann).toHaveState({ condition: "spent" });
      expect((await driver.clickBack()).publicText).toMatch("Undone: the end of the turn");
      await expect(brann).toHaveState({ condition: "last-stand", markers: ["aura@1"], ac: 18 });
      await driver.clickNext();
      await expect(brann).toHaveState({ condition: "spent" });
    });

    test("reverts an automatic save, and Next does not reroll it", async () => {
      const { driver, game, brann } = await startCombat(
        createGameAtZeroHp({ ...environment, settings: { rolls: "auto" } }),
      );
      driver.queueDice(1, 20);
      await driver.clickNext();
      await driver.clickBack();
      await expect(brann).toHaveState({
        failures: 0,
        deathSaveBoxes: { successes: 0, failures: 0 },
      });
      await driver.clickNext();
      await expect(brann).toHaveState({ failures: 2 });
      expect(game.dice.history).toHaveLength(1);
    });

    test("keeps a save that was rolled, and does not ask for it again", async () => {
      const { driver, brann } = await startCombat(createGameAtZeroHp(environment));
      await driver.clickNext();
      await brann.sendAsPlayer("!deathsave", 5);
      await driver.clickBack();
      await expect(brann).toHaveState({ failures: 1, rollDue: false });
      await driver.clickNext();
      await expect(brann).toHaveState({ failures: 1, rollDue: false });
    });

    test("does not count this turn's save for the previous turn, whose save was never rolled", async () => {
      const { driver, brann } = await startCombat(createGameAtZeroHp(environment));
      await driver.clickNext(4);
      await brann.sendAsPlayer("!deathsave", 5);
      await driver.clickBack();
      await driver.clickNext();
      await expect(brann).toHaveState({ failures: 1, rollDue: false });
    });

    test("keeps both a late immediate save and the turn's own save", async () => {
      const { driver, brann } = await startCombat(createGameAtZeroHp(environment));
      for (const barInput of ["5", "0", "5", "0", "5", "0"]) await brann.typeInBar(barInput);
      await driver.clickNext();
      await brann.sendAsPlayer("!deathsave late", 12);
      await brann.sendAsPlayer("!deathsave", 12);
      await driver.clickBack();
      await driver.clickNext();
      await expect(brann).toHaveState({ successes: 2, rollDue: false });
    });

    test("keeps the end of a turn that a later action depends on, and notifies the GM", async () => {
      const { driver, gm, brann } = await startCombat(createGameWithFailedCheck(environment, 0));
      await driver.clickNext(5);
      await brann.sendAsPlayer("!deathsave passaway yes");
      const output = await driver.clickBack();
      expect(output).toBeVisibleOnlyTo(gm);
      expect(output.text).toMatch("Brann has acted since, so the end of the turn stands.");
      await expect(brann).toHaveState({ condition: "dead" });
    });

    test("lets a player block a hit that Next had expired", async () => {
      const { driver, brann } = await startCombat(
        createTestGame({ ...environment, shield: "Wooden Shield" }),
      );
      await brann.typeInBar("-12");
      await driver.clickNext();
      expect(await driver.clickBack()).toHaveNoMessages();
      await brann.sendAsPlayer("!shieldblock");
      await expect(brann).toHaveState({ hp: 25 });
    });

    test.each([
      [0, { condition: "dying", rollDue: false }],
      [1, { condition: "dying", rollDue: true }],
    ])(
      "then Next makes a save due only if %i more Backs go back before the knock-down",
      async (extraBackCount, expected) => {
        const { driver, brann } = await startCombat(createTestGame(environment));
        await driver.clickNext();
        await brann.typeInBar("-30");
        await driver.clickNext();
        for (let backCount = 0; backCount <= extraBackCount; backCount++) await driver.clickBack();
        await driver.clickNext(1 + extraBackCount);
        await expect(brann).toHaveState(expected);
      },
    );

    test.each([
      ["bleeds in that turn", 1, 1, { hp: -3 }],
      ["has a Last Stand of two turns", 0, 5, { condition: "spent" }],
    ])(
      "after a hit that knocked down the next hero: he %s",
      async (_, saves, turnCount, expected) => {
        const settings = { "death-rule": "last-stand", saves };
        const { driver, brann } = await startCombat(createTestGame({ ...environment, settings }));
        await driver.clickNext();
        await brann.typeInBar("-30");
        await brann.sendAsPlayer("!deathsave", 2);
        await driver.clickBack();
        driver.queueDice(3);
        await driver.clickNext(turnCount);
        await expect(brann).toHaveState(expected);
      },
    );

    test("assigns the late hit to the previous turn, for Same attack", async () => {
      const { driver, brann } = await startCombat(createTestGame(environment));
      await driver.clickNext(3);
      await brann.typeInBar("-32");
      await driver.clickNext();
      await brann.typeInBar("-3");
      await driver.clickBack();
      await brann.sendAsGm("!hk fix same");
      await expect(brann).toHaveState({ condition: "dying", failures: 0, rollDue: false });
    });
  });

  test.each([
    ["during the turn", 0],
    ["a turn later", 1],
  ])("Undo on a turn's card, %s, adds no turn to a Last Stand", async (_, laterTurnCount) => {
    const { driver, brann } = await startCombat(createGameWithFailedCheck(environment, 0));
    const card = await driver.clickNext();
    await driver.clickNext(laterTurnCount);
    await card.click("Undo");
    expect((await driver.clickNext(3 - laterTurnCount)).publicText).toMatch("The last turn");
    await driver.clickNext();
    await expect(brann).toHaveState({ condition: "spent" });
  });

  describe("Undo and Back", () => {
    test.each([
      "next back next",
      "next undo back next",
      "next next back back next",
      "next next undo back back next",
      "next next back undo back next",
      "next next undo back next back",
      "next next back undo next back",
      "next undo back next undo back next",
    ])("result in one bleed per round after %s", async (operations) => {
      const testGame = await createGameWithBleeding(environment);
      const { driver, brann, goblin, wolf } = testGame;
      await driver.openTracker(goblin, brann, wolf);
      await runOperations(testGame, operations);
      await driver.clickNext(2);
      await expect(brann).toHaveState({ hp: -2 });
      await driver.clickNext();
      await expect(brann).toHaveState({ hp: -3 });
    });

    test.each(["next undo back next", "next back next back next", "next back next"])(
      "result in one bleed in the first turn of a combat after %s",
      async (operations) => {
        const testGame = await createGameWithBleeding(environment);
        await testGame.driver.openTracker(testGame.brann, testGame.goblin, testGame.wolf);
        await runOperations(testGame, operations);
        await expect(testGame.brann).toHaveState({ hp: -2 });
      },
    );

    test("a turn start undone without Back stays undone until the next round", async () => {
      const testGame = await createGameWithBleeding(environment);
      await testGame.driver.openTracker(testGame.goblin, testGame.brann, testGame.wolf);
      await runOperations(testGame, "next undo next next");
      await expect(testGame.brann).toHaveState({ hp: -1 });
    });

    test.each(["undo next", "undo back next", "back undo next", "undo undo next", "back next"])(
      "the end of a Last Stand is reapplied after %s",
      async (operations) => {
        const testGame = await createGameWithFailedCheck(environment, 0);
        await testGame.driver.openTracker(testGame.goblin, testGame.brann, testGame.wolf);
        await testGame.driver.clickNext(5);
        await runOperations(testGame, operations);
        await expect(testGame.brann).toHaveState({ condition: "spent" });
      },
    );
  });

  test("Back reverts neither a rest nor the end of combat that it caused", async () => {
    const { driver, gm, brann, goblin, wolf } = await createTestGame(environment);
    await driver.openTracker(goblin, brann, wolf);
    await driver.clickNext(2);
    await driver.sendChat(gm, "!hk rest short");
    await driver.clickBack();
    expect((await brann.sendAsPlayer("!hk rest short")).buttonLabels).not.toContain("Allow");
  });

  test("Back keeps a Last Stand that a late check began, and Undo reports that it reverts it whole", async () => {
    const { driver, brann } = await createGameInCombat({
      ...environment,
      rule: "last-stand",
      settings: { saves: 0 },
    });
    await brann.typeInBar("0");
    await driver.clickNext();
    expect((await brann.sendAsPlayer("!deathsave", 2)).text).toMatch(
      environment.sheet === 2014 ? "half of the Hit Dice" : "slots and Hit Dice",
    );
    await driver.clickBack();
    await expect(brann).toHaveState({ condition: "last-stand" });
    expect((await brann.sendAsGm("!hk undo")).text).toMatch("and with it the whole Last Stand");
  });
});

test("stepping back starts nothing, and stepping forward again repeats nothing", async () => {
  const { driver, getSaveCount } = await createGameWithAutoSaves();
  await driver.clickNext(2);
  for (let step = 0; step < 2; step++) await driver.clickBack();
  await driver.clickNext(2);
  expect(getSaveCount()).toBe(1);
  await driver.clickNext(2);
  expect(getSaveCount()).toBe(2);
});

test("a turn that was skipped past applies its remaining effects when it is reached again", async () => {
  const { driver, brann, goblin, wolf } = await createTestGame();
  await driver.openTracker(wolf, brann, goblin);
  await driver.clickNext();
  await driver.clickBack();
  await brann.typeInBar("-30");
  await driver.clickNext();
  await expect(brann).toHaveState({ rollDue: true });
  await driver.clickBack();
  await driver.clickNext();
  await expect(brann).toHaveState({ rollDue: true, successes: 0, failures: 0 });
});

describe.each(ENVIRONMENTS)("in a combat with two rows, on %s", (_, environment) => {
  test.each([
    ["no turn script", []],
    ["a round marker", [TURN_MARKER_STUB]],
  ])("with %s, the turn's card reverts a Back that produced no card", async (_, scripts) => {
    const settings = { "death-rule": "last-stand" };
    const { driver, game, brann, goblin } = await createTestGame({
      ...environment,
      settings,
      scripts: [...scripts, BUILT_SCRIPT],
    });
    const marker = scripts.map(() => ({ id: game.dropToken({ name: "Round 1" }).id, pr: -1 }));
    await driver.openTracker(goblin, brann, ...marker);
    await brann.typeInBar("0");
    await brann.sendAsPlayer("!deathsave", 2);
    driver.queueDice(3);
    const turnCard = await driver.clickNext();
    await driver.clickBack();
    await turnCard.click("That was Back");
    await expect(brann).toHaveState({ hp: 0 });
    await driver.clickNext();
    await expect(brann).toHaveState({ hp: -3 });
  });
});

describe.each(ENVIRONMENTS)("a premature Next, on %s", (_, environment) => {
  test("still asks for the save of a hero who is hit in it, and drops after Back", async () => {
    const { driver, brann, goblin, wolf } = await createTestGame(environment);
    await driver.openTracker(wolf, goblin, brann);
    await driver.clickNext(2);
    await brann.typeInBar("-20");
    await driver.clickBack();
    await brann.typeInBar("-20");
    await driver.clickNext();
    await expect(brann).toHaveState({ rollDue: true });
  });
});

describe.each(ENVIRONMENTS)("a turn that Back has reverted, on %s", (_, environment) => {
  test("still asks for its save after one that was rolled outside combat", async () => {
    const { driver, gm, brann, goblin, wolf } = await createTestGame(environment);
    await driver.openTracker(wolf, goblin, brann);
    await brann.typeInBar("0");
    await driver.clickNext(2);
    await driver.clickBack();
    await driver.sendChat(gm, "!hk time 6s");
    await brann.sendAsPlayer("!deathsave", 15);
    await driver.clickNext();
    await expect(brann).toHaveState({ successes: 1, rollDue: true });
  });
});

test("Back reverts a first turn in which a hero with no history began a Last Stand", async () => {
  const driver = new GameDriver();
  const brann = driver.addHero();
  const monsters = [driver.addMonster(), driver.addMonster({ name: "Wolf" })];
  await driver.start({ "death-rule": "last-stand", saves: 0 });
  await driver.openTracker(brann, ...monsters);
  await brann.typeInBar("-32");
  await brann.sendAsPlayer("!deathsave", 2);
  await driver.clickBack();
  await driver.clickNext(2);
  expect(brann.markers).toEqual(["aura@1"]);
});

test("a turn that starts again after passed time keeps its new die through Back", async () => {
  const driver = new GameDriver();
  const brann = driver.addHero();
  const monsters = ["Goblin", "Wolf"].map((name) => driver.addMonster({ name }));
  await driver.start({ rolls: "auto" });
  await brann.typeInBar("-3");
  await driver.openTracker(brann, ...monsters);
  await driver.sendChat(driver.gm, "!hk time 1m");
  await driver.clickBack();
  await brann.typeInBar("-30");
  driver.queueDice(12, 7);
  await driver.clickNext();
  await driver.clickBack();
  await driver.clickNext();
  await expect(brann).toHaveState({ successes: 1, failures: 0 });
});
