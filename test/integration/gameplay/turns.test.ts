import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../simulator/driver/node-host.ts";
import { GAME_CONFIGS, selectByDeathRule } from "../../support/game-configs.ts";
import {
  createGameAtZeroHp,
  createGameWithAutoSaves,
  createGameWithBleeding,
  createGameWithFailedCheck,
  startCombat,
  startDying,
} from "../../support/game-setups.ts";
import { TURN_MARKER_STUB } from "../../support/script-stubs.ts";

const createRow = ({ id }, pr) => ({ id, pr: String(pr), custom: "" });

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  describe("the first turn", () => {
    test("prompts a dying hero on top, whose roll is that turn's only save", async () => {
      const { driver, ann, brann, goblin, wolf } = await createGameAtZeroHp(environment);
      const prompt = await driver.openTracker(brann, goblin, wolf);
      driver.queueDice(5);
      await prompt.click("Roll death save", ann);
      expect((await brann.sendAsPlayer("!deathsave")).text).toMatch("no death save due");
      await driver.clickNext();
      await expect(brann).toHaveState({ failures: 1, rollDue: false });
      await driver.clickNext(2);
      await expect(brann).toHaveState({ failures: 1, rollDue: true });
    });

    test("leaves its save due if nobody rolled it", async () => {
      const { driver, brann, goblin, wolf } = await createGameAtZeroHp(environment);
      await driver.openTracker(brann, goblin, wolf);
      await driver.clickNext();
      await expect(brann).toHaveState({ rollDue: true });
      await driver.clickNext(2);
      await expect(brann).toHaveState({ failures: 0, rollDue: true });
    });

    test("has its save rolled at the first Next, with automatic rolls", async () => {
      const { driver, brann, goblin, wolf } = await createGameAtZeroHp({
        ...environment,
        settings: { rolls: "auto" },
      });
      await driver.openTracker(brann, goblin, wolf);
      driver.queueDice(5);
      await driver.clickNext(2);
      await expect(brann).toHaveState({ failures: 1, successes: 0 });
    });

    test("applies bleeding once, with or without a restart", async () => {
      const { driver, brann, goblin, wolf } = await createGameWithBleeding(environment);
      await driver.openTracker(brann, goblin, wolf);
      await driver.restart();
      await driver.clickNext(2);
      await expect(brann).toHaveState({ hp: -2 });
    });

    test("does not start for a hero who is on top only until the next player rolls", async () => {
      const { driver, brann, goblin, wolf } = await createGameWithBleeding(environment);
      await brann.sendAsGm("!hk init --roll 10");
      await goblin.sendAsGm("!hk init --roll 18");
      await wolf.sendAsGm("!hk init --roll 15");
      await driver.clickNext();
      await expect(brann).toHaveState({ hp: -1 });
      await driver.clickNext();
      await expect(brann).toHaveState({ hp: -2 });
    });

    test("counts a save rolled early as that round's save", async () => {
      const { driver, brann, goblin, wolf } = await createGameAtZeroHp(environment);
      await brann.sendAsGm("!hk init --roll 10");
      await brann.sendAsPlayer("!deathsave", 5);
      await goblin.sendAsGm("!hk init --roll 18");
      await wolf.sendAsGm("!hk init --roll 5");
      await driver.clickNext(2);
      await expect(brann).toHaveState({ failures: 1, rollDue: false });
      await driver.clickNext(2);
      await expect(brann).toHaveState({ rollDue: true });
    });

    test("requires no save from a hero who goes down during it", async () => {
      const { driver, brann, goblin, wolf } = await createTestGame(environment);
      await driver.openTracker(brann, goblin, wolf);
      await brann.typeInBar("-30");
      await driver.clickNext(2);
      await expect(brann).toHaveState({ condition: "dying", rollDue: false });
    });

    test("counts as one of the two turns of a Last Stand started in an ambush", async () => {
      const { driver, brann, goblin, wolf } = await createGameWithFailedCheck(environment, 0);
      driver.queueDice(5, 4);
      await driver.sendChat(driver.gm, "!hk init", goblin, wolf);
      await brann.sendAsPlayer("!hk init");
      expect(driver.turnOrder[0]).toBe("Brann 20");
      await driver.clickNext(3);
      await expect(brann).toHaveState({ condition: "last-stand", markers: ["aura@1"] });
      await driver.clickNext();
      await expect(brann).toHaveState({ condition: "spent" });
    });

    test("counts for a hero who was already on top, and went down before rolling", async () => {
      const { driver, brann, goblin, wolf } = await createTestGame(environment);
      await driver.openTracker(createRow(brann, 9), createRow(goblin, 5), createRow(wolf, 4));
      await brann.typeInBar("-30");
      await brann.sendAsGm("!hk init --roll 15");
      await driver.clickNext();
      await expect(brann).toHaveState({ rollDue: true });
    });

    test("counts for a hero on top whose roll after the call equals their old row's value", async () => {
      const { driver, brann, goblin, wolf } = await createGameWithBleeding(environment);
      await driver.openTracker(createRow(brann, 15), createRow(goblin, 5), createRow(wolf, 4));
      await driver.clickNext(3);
      await expect(brann).toHaveState({ hp: -3 });
      await driver.sendChat(driver.gm, "!hk init call");
      await brann.sendAsGm("!hk init --roll 15");
      await driver.clickNext();
      await expect(brann).toHaveState({ hp: -4 });
    });

    test("counts in a second combat with the same order as the first", async () => {
      const { driver, brann, goblin, wolf } = await createGameWithBleeding(environment);
      await driver.openTracker(brann, goblin, wolf);
      await driver.clickNext(3);
      await driver.openTracker();
      await driver.openTracker(brann, goblin, wolf);
      await driver.clickNext();
      await expect(brann).toHaveState({ hp: -4 });
    });

    test("is not started by a sort that resembles a step", async () => {
      const { driver, game, brann, goblin, wolf } = await createGameWithBleeding(environment);
      await driver.openTracker(createRow(brann, 3), createRow(goblin, 20), createRow(wolf, 10));
      await driver.runAndSettle(() => game.tracker.sort());
      await driver.clickNext();
      await expect(brann).toHaveState({ hp: -1 });
      await driver.clickNext();
      await expect(brann).toHaveState({ hp: -2 });
    });
  });

  describe("a save that is still due after its turn", () => {
    test.each([
      ["healing", (brann) => brann.typeInBar("+5"), { hp: 5 }],
      ["damage", (brann) => brann.sendAsGm("!hk damage 2"), { failures: 2, rollDue: true }],
      ["help", (brann) => brann.sendAsGm("!deathsave stabilize"), { condition: "stable" }],
      ["the next turn", (brann) => brann.driver.clickNext(3), { failures: 1, rollDue: true }],
    ])("is not rolled by %s", async (_, intervene, expected) => {
      const { driver, brann } = await startCombat(createGameAtZeroHp(environment));
      await brann.sendAsGm("!hk set failures 1");
      await driver.clickNext(2);
      expect((await intervene(brann)).text).not.toMatch("d20");
      await expect(brann).toHaveState(expected);
    });

    test("can still be rolled by the player", async () => {
      const { driver, brann } = await startCombat(createGameAtZeroHp(environment));
      await driver.clickNext(2);
      await brann.clickSheet("death save", {}, 12);
      await brann.typeInBar("+5");
      await expect(brann).toHaveState({ hp: 5 });
      expect(driver.game.dice.history).toHaveLength(1);
    });
  });

  test("a save rolled on the sheet just before Next is that turn's only save", async () => {
    const { driver, brann } = await startCombat(createGameAtZeroHp(environment));
    await brann.clickSheet("death save", {}, 4);
    expect((await brann.clickSheet("death save", {}, 4)).buttonLabels).toEqual(["Use this roll"]);
    await driver.clickNext();
    await expect(brann).toHaveState({ failures: 1, rollDue: false });
    expect((await brann.sendAsPlayer("!deathsave")).text).toMatch("no death save due");
    await driver.clickNext(3);
    await expect(brann).toHaveState({ failures: 1, rollDue: true });
  });

  test("a delay does not end the last turn of a Last Stand", async () => {
    const settings = { "death-rule": "last-stand", saves: 0 };
    const { driver, game, brann, goblin, wolf } = await createTestGame({
      ...environment,
      settings,
    });
    await brann.typeInBar("-60");
    await driver.openTracker(goblin, brann, wolf, driver.addMonster({ name: "Ogre" }));
    await driver.clickNext(5);
    const [first, second, ...otherRows] = game.tracker.rows;
    await driver.runAndSettle(() => (game.tracker.rows = [second, first, ...otherRows]));
    await expect(brann).toHaveState({ condition: "last-stand" });
    await driver.clickNext(2);
    await expect(brann).toHaveState({ condition: "spent" });
  });
});

test("a step forward or a removed top row starts a turn", async () => {
  const { driver, game, getSaveCount } = await createGameWithAutoSaves();
  await driver.clickNext(3);
  expect(getSaveCount()).toBe(1);
  await driver.runAndSettle(() => (game.tracker.rows = game.tracker.rows.slice(1)));
  expect(getSaveCount()).toBe(2);
});

test("a counter row that is renamed as it rotates causes no missed turn", async () => {
  const { driver, game, brann, goblin, getSaveCount } = await createGameWithAutoSaves();
  await driver.openTracker({ id: "-1", pr: 30, custom: "Round 1" }, brann, goblin);
  const [counter, ...rest] = game.tracker.rows;
  await driver.runAndSettle(
    () => (game.tracker.rows = [...rest, { ...counter, custom: "Round 2" }]),
  );
  expect(getSaveCount()).toBe(1);
  await driver.clickNext(2);
  expect(getSaveCount()).toBe(1);
  await driver.clickNext();
  expect(getSaveCount()).toBe(2);
});

test("sorting, adding and editing rows start no turn", async () => {
  const { driver, game, brann, goblin, wolf, getSaveCount } = await createGameWithAutoSaves();
  await driver.runAndSettle(() => game.tracker.setRow(brann.token, 30));
  await driver.runAndSettle(() => game.tracker.sort());
  await driver.openTracker({ id: "-1", pr: 1, custom: "Round" }, brann, goblin, wolf);
  expect(getSaveCount()).toBe(0);
});

test("a first sort that resembles a step back consumes no turn", async () => {
  const { driver, game, brann, goblin, wolf, getSaveCount } = await createGameWithAutoSaves();
  await driver.openTracker();
  await driver.openTracker(brann, goblin, wolf);
  await driver.runAndSettle(() => game.tracker.setRow(wolf.token, 30));
  await driver.runAndSettle(() => game.tracker.sort());
  expect(getSaveCount()).toBe(0);
  await driver.clickNext();
  expect(getSaveCount()).toBe(1);
});

test("a row whose token was deleted is ignored", async () => {
  const { driver, game, goblin, getSaveCount } = await createGameWithAutoSaves();
  await driver.runAndSettle(() => game.destroy(goblin.token));
  // The goblin was on top, so Brann's turn starts immediately, then at every second Next.
  await driver.clickNext(4);
  expect(getSaveCount()).toBe(3);
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  const afterOneTurn = selectByDeathRule(environment, { rollDue: true }, { hp: -3 });
  const beforeAnyTurn = { rollDue: false, hp: 0 };

  describe("a turn", () => {
    test("starts when the token above it is deleted", async () => {
      const { driver, brann, goblin, wolf } = await createTestGame(environment);
      const rat = driver.addMonster({ name: "Rat" });
      await driver.openTracker(rat, goblin, brann, wolf);
      await driver.clickNext();
      await startDying(environment, brann);
      await driver.runAndSettle(() => driver.game.destroy(goblin.token));
      await expect(brann).toHaveState(afterOneTurn);
      await driver.clickNext(2);
      await expect(brann).toHaveState(afterOneTurn);
    });

    test("starts when Next passes over a deleted token's row", async () => {
      const { driver, brann, goblin, wolf } = await createTestGame(environment);
      const rat = driver.addMonster({ name: "Rat" });
      await driver.openTracker(rat, wolf, goblin, brann);
      await driver.clickNext();
      await startDying(environment, brann);
      await driver.runAndSettle(() => driver.game.destroy(goblin.token, { raisesEvent: false }));
      await driver.clickNext();
      await expect(brann).toHaveState(afterOneTurn);
    });

    test.each([
      ["!eot", "first", [TURN_MARKER_STUB, BUILT_SCRIPT]],
      ["!eot", "last", [BUILT_SCRIPT, TURN_MARKER_STUB]],
      ["Next", "first", [TURN_MARKER_STUB, BUILT_SCRIPT]],
      ["Next", "last", [BUILT_SCRIPT, TURN_MARKER_STUB]],
    ])(
      "starts when %s skips a hidden row, with the turn script %s",
      async (advanceMethod, _, scripts) => {
        const { driver, gm, brann, goblin, wolf } = await createTestGame({
          ...environment,
          scripts,
        });
        const lurker = driver.addMonster({ name: "Lurker", token: { layer: "gmlayer" } });
        await driver.openTracker(wolf, goblin, lurker, brann);
        await driver.clickNext();
        await startDying(environment, brann);
        await (advanceMethod === "Next" ? driver.clickNext() : driver.sendChat(gm, advanceMethod));
        await expect(brann).toHaveState(afterOneTurn);
      },
    );

    test("with two rows is reverted by That was Back, and starts again", async () => {
      const { driver, brann, goblin } = await createTestGame(environment);
      await driver.openTracker(brann, goblin);
      await driver.clickNext();
      await startDying(environment, brann);
      await (await driver.clickBack()).click("That was Back");
      await expect(brann).toHaveState(beforeAnyTurn);
      await driver.clickNext();
      await expect(brann).toHaveState(beforeAnyTurn);
      await driver.clickNext();
      await expect(brann).toHaveState(afterOneTurn);
    });

    test("with no tracker can be run again after Undo", async () => {
      const { brann } = await createTestGame(environment);
      await startDying(environment, brann);
      const turn = await (await brann.sendAsGm("!hk status")).click("Next turn");
      await (await turn.click("Undo")).click("Next turn");
      await expect(brann).toHaveState(afterOneTurn);
    });
  });

  if (environment.settings["death-rule"] === "last-stand")
    test("a hero in a Last Stand on top of a new tracker is notified when that turn starts", async () => {
      const { driver, brann, goblin, wolf } = await createTestGame({
        ...environment,
        settings: { ...environment.settings, saves: 0 },
      });
      await startDying(environment, brann);
      expect((await driver.openTracker(brann, goblin, wolf)).publicText).toMatch(
        "The first of two turns",
      );
      expect((await driver.clickNext(3)).publicText).toMatch(/^Brann.*\nThe last turn/);
    });
});
