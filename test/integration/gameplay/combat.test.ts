import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS, GAME_CONFIGS } from "../../support/game-configs.ts";
import {
  createGameAtZeroHp,
  createGameWithBleeding,
  createGameWithFailedCheck,
} from "../../support/game-setups.ts";

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  describe("a combat", () => {
    test("is active with enemies on a custom row", async () => {
      const { driver, brann } = await createTestGame({ ...environment, shield: "Shield" });
      await driver.openTracker({ id: "-1", pr: 25, custom: "Orcs" }, brann);
      await brann.sendAsPlayer("!shieldblock 9");
      await expect(brann).toHaveState({ reaction: false });
      expect((await brann.sendAsPlayer("!hk rest long")).buttonLabels).toEqual(["Allow"]);
    });

    test("continues after its last enemy is gone", async () => {
      const { driver, brann, goblin } = await createTestGame({ ...environment, shield: "Shield" });
      await driver.openTracker(goblin, brann);
      await brann.sendAsPlayer("!shieldblock 9");
      expect(await goblin.typeInBar("-120")).toHaveNoMessages();
      await expect(brann).toHaveState({ reaction: false });
    });

    test("adds reinforcements to the current round", async () => {
      const { driver, gm, brann, goblin, wolf } = await createTestGame(environment);
      const rat = driver.addMonster({ name: "Rat" });
      await driver.openTracker(goblin, brann);
      await driver.clickNext();
      await goblin.typeInBar("0");
      driver.queueDice(20, 2);
      await driver.sendChat(gm, "!hk init", wolf, rat);
      expect(driver.turnOrder).toEqual(["Brann 19", "Rat 2", "Goblin 20", "Wolf 20"]);
    });

    test("ends for the whole party with one Allow of a rest", async () => {
      const { driver, bo, brann, goblin } = await createTestGame({ ...environment, hp: 9 });
      const sable = driver.addHero({ name: "Sable", hp: 4, player: bo });
      await driver.openTracker(goblin, brann, sable);
      await (await brann.sendAsPlayer("!hk rest long")).click("Allow");
      for (const hero of [brann, sable]) await expect(hero).toHaveState({ hp: 30 });
    });
  });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  describe("the end of a combat", () => {
    const COMBAT_END_ACTIONS = [
      ["emptying", (tracker) => (tracker.rows = [])],
      ["closing", (tracker) => (tracker.open = false)],
    ];

    test.each(COMBAT_END_ACTIONS)(
      "by %s the tracker consumes no turn of a Last Stand",
      async (_, endCombat) => {
        const { driver, game, brann, goblin, wolf } = await createGameWithFailedCheck(
          environment,
          0,
        );
        await driver.openTracker(goblin, brann, wolf);
        await driver.clickNext(4);
        const output = await driver.runAndSettle(() => endCombat(game.tracker));
        await expect(brann).toHaveState({ condition: "last-stand", markers: ["aura@1"] });
        await output.click("Next turn");
        await expect(brann).toHaveState({ condition: "spent" });
      },
    );

    test.each(COMBAT_END_ACTIONS)(
      "by %s it offers a dying hero's next turn",
      async (_, endCombat) => {
        const { driver, game, gm, brann, goblin, wolf } = await createGameWithBleeding(environment);
        await driver.openTracker(goblin, wolf, brann);
        await driver.clickNext();
        const output = await driver.runAndSettle(() => endCombat(game.tracker));
        expect(output).toBeVisibleOnlyTo(gm);
        const repeatOutput = await output.click("Next turn");
        await output.click("Next turn");
        await expect(brann).toHaveState({ hp: -2 });
        await repeatOutput.click("Next turn");
        await expect(brann).toHaveState({ hp: -3 });
      },
    );

    test.each(["!hk time 10m", "!hk rest short", "!hk rest long"])(
      "%s skips a dying hero, and offers their next turn",
      async (command) => {
        const { driver, gm, brann } = await createGameAtZeroHp(environment);
        await (await driver.sendChat(gm, command)).click("Next turn");
        await expect(brann).toHaveState({ condition: "dying", rollDue: true });
      },
    );

    test("is cancelled if the tracker is reopened, even after Back", async () => {
      const { driver, game, brann, goblin, wolf } = await createGameWithBleeding(environment);
      await driver.openTracker(goblin, brann, wolf);
      await driver.clickNext();
      await driver.clickBack();
      for (const open of [false, true]) await driver.runAndSettle(() => (game.tracker.open = open));
      await driver.clickNext(3);
      await expect(brann).toHaveState({ hp: -2 });
    });
  });

  describe("a new combat", () => {
    async function createRunningCombat() {
      const testGame = await createTestGame(environment);
      await testGame.driver.openTracker(testGame.goblin, testGame.brann, testGame.wolf);
      await testGame.driver.clickNext();
      return testGame;
    }

    test.each(["!hk rest short", "!hk time 10m"])("is sorted after %s", async (command) => {
      const { driver, gm, brann, goblin, wolf } = await createRunningCombat();
      await driver.sendChat(gm, command);
      await brann.sendAsPlayer("!hk init", 2);
      await goblin.sendAsGm("!hk init", 9);
      await wolf.sendAsGm("!hk init", 15);
      expect(driver.turnOrder).toEqual(["Wolf 15", "Goblin 9", "Brann 2"]);
    });

    test("is sorted when the roll after a rest comes from the sheet", async () => {
      const { driver, gm, brann } = await createRunningCombat();
      await driver.sendChat(gm, "!hk rest short");
      await brann.clickSheet("initiative", {}, 2);
      expect(driver.turnOrder).toEqual(["Goblin 20", "Wolf 18", "Brann 2"]);
    });

    test("is sorted when everyone rolls at once", async () => {
      const { driver, gm, brann, goblin, wolf } = await createRunningCombat();
      driver.queueDice(2, 9, 15);
      await driver.sendChat(gm, "!hk init", brann, goblin, wolf);
      expect(driver.turnOrder).toEqual(["Wolf 15", "Goblin 9", "Brann 2"]);
    });

    test("does not start when one creature rerolls", async () => {
      const { driver, goblin } = await createRunningCombat();
      await goblin.sendAsGm("!hk init", 3);
      expect(driver.turnOrder[0]).toBe("Brann 19");
    });
  });

  test.each(["closes", "opens again"])(
    "a hit with no event is applied when the tracker %s",
    async (trackerAction) => {
      const { driver, game, brann, goblin } = await createTestGame({
        ...environment,
        linked: false,
      });
      const isOpened = trackerAction === "opens again";
      await driver.openTracker(goblin, brann);
      await driver.clickNext();
      await driver.runAndSettle(() => (game.tracker.open = !isOpened));
      await driver.runAndSettle(() =>
        game.edit(brann.token, { bar1_value: 0 }, { raisesEvent: false }),
      );
      const output = await driver.runAndSettle(() => (game.tracker.open = isOpened));
      expect(output.publicText).toMatch("goes down");
    },
  );
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("an old request gives no rest in the next combat, and heals no later knock-down", async () => {
    const { driver, gm, bo, brann, sable, goblin } = await createGameInCombat({
      ...config,
      hp: 10,
    });
    const restRequest = await brann.sendAsPlayer("!hk rest long");
    await driver.openTracker();
    await driver.openTracker(goblin, brann, sable);
    await driver.clickNext();
    expect((await restRequest.click("Allow")).text).toMatch("out of date");
    const healRequest = await driver.sendChat(bo, `!hk heal 5 --ids ${brann.id}`);
    await driver.sendChat(gm, "!hk damage 10", brann);
    expect((await healRequest.click("Allow")).text).toMatch("out of date");
    await expect(brann).toHaveState({ hp: 0 });
  });

  test("allowing one hero's rest keeps another's request valid", async () => {
    const { brann, sable } = await createGameInCombat(config);
    for (const hero of [brann, sable]) await hero.typeInBar("-9");
    const requests = [
      await brann.sendAsPlayer("!hk rest long"),
      await sable.sendAsPlayer("!hk rest long"),
    ];
    for (const request of requests) await request.click("Allow");
    expect([brann.bar, sable.bar]).toEqual([30, 30]);
  });

  test("a restart after the party is defeated sends no message", async () => {
    const { driver, brann, sable } = await createGameInCombat(config);
    for (const hero of [brann, sable]) {
      await hero.typeInBar("0");
      await hero.sendAsGm("!deathsave", 4);
    }
    expect(await driver.restart()).toHaveNoMessages();
  });
});

describe.each(ENVIRONMENTS)("a closed tracker on %s", (_, environment) => {
  const setTrackerOpen = (driver, isOpen) =>
    driver.runAndSettle(() => (driver.game.tracker.open = isOpen));

  test("that is reopened reverts nothing, and Next continues the round", async () => {
    const { driver, brann, goblin, wolf } = await createGameWithBleeding(environment);
    await driver.openTracker(goblin, brann, wolf);
    await driver.clickNext(3);
    await brann.typeInBar("9");
    await expect(brann).toHaveState({ condition: "waking" });
    await setTrackerOpen(driver, false);
    expect(await setTrackerOpen(driver, true)).toHaveNoMessages();
    await expect(brann).toHaveState({ condition: "up" });
    await brann.sendAsGm("!hk damage 10");
    await brann.sendAsPlayer("!deathsave --roll 2");
    const { hp } = await brann.getStatus();
    await driver.clickNext();
    await expect(brann).toHaveState({ hp: hp - 1 });
  });

  test("that is reopened keeps an announced death public", async () => {
    const { driver, brann } = await createGameInCombat({
      ...environment,
      settings: { "secret-saves": "on" },
    });
    await brann.typeInBar("-32");
    await brann.sendAsGm("!hk set failures 3");
    for (const isOpen of [false, true]) await setTrackerOpen(driver, isOpen);
    await expect(brann).toHaveState({ markers: ["dead"] });
  });

  test("that is reopened sorts the next combat's rolls", async () => {
    const { driver, brann, goblin, wolf } = await createTestGame(environment);
    await driver.openTracker(goblin, wolf, brann);
    await driver.clickNext();
    for (const isOpen of [false, true]) await setTrackerOpen(driver, isOpen);
    await wolf.sendAsGm("!hk init", 2);
    expect(driver.turnOrder).toEqual(["Goblin 20", "Brann 18", "Wolf 2"]);
  });

  test("whose rows rotate warns the GM once, and counts no turn", async () => {
    const { driver, gm, brann, goblin, wolf } = await createGameWithBleeding(environment);
    await driver.openTracker(goblin, brann, wolf);
    await setTrackerOpen(driver, false);
    const output = await driver.clickNext();
    expect(output).toBeVisibleOnlyTo(gm);
    expect(output.text).toMatch("no turns are being counted");
    await driver.restart();
    expect(await driver.clickNext(3)).toHaveNoMessages();
    expect(await setTrackerOpen(driver, true)).toHaveNoMessages();
    await expect(brann).toHaveState({ hp: -1 });
  });

  test("whose rows were rerolled starts a new combat, even after a restart", async () => {
    const { driver, game, brann, goblin, wolf } = await createTestGame(environment);
    await driver.openTracker(goblin, wolf, brann);
    await driver.clickNext(3);
    await setTrackerOpen(driver, false);
    await driver.runAndSettle(() => game.tracker.setRow(goblin.token, 25));
    await driver.restart();
    await setTrackerOpen(driver, true);
    await brann.clickSheet("perception", {}, 7);
    expect(driver.turnOrder).toContain("Brann 7");
  });

  test("keeps a request to repair a shield valid", async () => {
    const { driver, ann, brann } = await createGameInCombat({ ...environment, shield: "Shield" });
    await brann.sendAsPlayer("!shieldblock 15");
    const request = await (await brann.sendAsPlayer("!hk shield")).click("Repair", ann);
    await setTrackerOpen(driver, false);
    await request.click("Allow");
    await expect(brann).toHaveState({ shield: { hp: 20 } });
  });
});
