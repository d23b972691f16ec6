import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS } from "../../support/game-configs.ts";

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  const closeTracker = (driver) => driver.runAndSettle(() => (driver.game.tracker.open = false));

  describe("the call for initiative", () => {
    test.each([
      ["an old tracker", () => {}],
      ["Clear", ({ driver }) => driver.openTracker()],
      [
        "the first Next",
        async ({ driver, goblin }) => [
          await goblin.sendAsGm("!hk init", 9),
          await driver.clickNext(),
        ],
      ],
      ["a restart", ({ driver }) => driver.restart()],
    ])("stays active after %s, once for each hero", async (_, intervene) => {
      const testGame = await createTestGame(environment);
      const { driver, gm, brann, goblin, wolf } = testGame;
      await driver.openTracker(goblin, wolf, brann);
      await driver.clickNext();
      await driver.sendChat(gm, "!hk init call");
      await intervene(testGame);
      await brann.clickSheet("perception", { mode: "normal" }, 7);
      await brann.clickSheet("perception", { mode: "normal" }, 15);
      expect(driver.turnOrder).toContain("Brann 7");
    });

    test.each([
      ["closing the tracker", ({ driver }) => closeTracker(driver)],
      [
        "Clear, after an answer",
        async ({ driver, goblin }) => [
          await goblin.sendAsGm("!hk init", 9),
          await driver.openTracker(),
        ],
      ],
    ])("opens the tracker, and expires after %s", async (_, expireCall) => {
      const testGame = await createTestGame(environment);
      const { driver, game, gm, brann } = testGame;
      await driver.sendChat(gm, "!hk init call");
      expect(game.campaign.props.initiativepage).toBeTruthy();
      await expireCall(testGame);
      expect(await brann.clickSheet("perception", { mode: "normal" }, 7)).toHaveNoMessages();
      expect(driver.turnOrder).toEqual([]);
    });

    test("offers Remove old rows, which keeps new rolls and custom rows", async () => {
      const { driver, gm, brann, goblin, wolf } = await createTestGame(environment);
      await driver.openTracker(goblin, { id: "-1", pr: 5, custom: "Lair" }, wolf, brann);
      await driver.clickNext();
      await closeTracker(driver);
      const initiativeCall = await driver.sendChat(gm, "!hk init call");
      await brann.sendAsPlayer("!hk init", 7);
      await initiativeCall.click("Remove old rows");
      expect(driver.turnOrder).toEqual(["Brann 7", "Lair 5"]);
      expect((await driver.sendChat(gm, "!hk init call")).buttonLabels).toEqual([
        "Roll initiative",
      ]);
    });

    test("reports hidden tracker rows only to the GM", async () => {
      const { driver, game, gm, bo, brann, goblin } = await createTestGame(environment);
      for (const { token } of [brann, goblin]) game.edit(token, { layer: "gmlayer" });
      await driver.openTracker(goblin);
      await driver.clickNext();
      await closeTracker(driver);
      await brann.sendAsGm("!hk init", 7);
      const initiativeCall = await driver.sendChat(gm, "!hk init call");
      expect(initiativeCall.getTextFor(bo)).not.toMatch(/Brann|old rows/);
      expect(initiativeCall.getTextFor(gm)).toMatch(/Brann[^]*Remove old rows/);
    });

    test("keeps a row that was rolled since the last Next", async () => {
      const { driver, gm, brann, goblin, wolf } = await createTestGame(environment);
      await driver.openTracker(goblin, wolf, brann);
      await driver.clickNext();
      await brann.sendAsPlayer("!hk init", 7);
      expect((await driver.sendChat(gm, "!hk init call")).publicText).toMatch(
        "that roll stands: Brann.",
      );
      await brann.clickSheet("perception", { mode: "normal" }, 15);
      expect(driver.turnOrder).toContain("Brann 7");
    });

    test("sorts the rolls that it keeps", async () => {
      const { driver, gm, brann, goblin, wolf } = await createTestGame(environment);
      await driver.openTracker(goblin, wolf, brann);
      await driver.clickNext();
      await brann.sendAsPlayer("!hk init", 7);
      await goblin.sendAsGm("!hk init --bonus 2", 20);
      await driver.sendChat(gm, "!hk init call");
      expect(driver.turnOrder).toEqual(["Goblin 22", "Wolf 19", "Brann 7"]);
    });

    test.each([
      ["closing an empty tracker", ({ driver }) => closeTracker(driver)],
      [
        "Clear, after an answer",
        async ({ driver, goblin }) => [
          await goblin.sendAsGm("!hk init", 9),
          await driver.openTracker(),
        ],
      ],
    ])("ends an allowed skill when it ends by %s", async (_, endCall) => {
      const testGame = await createTestGame(environment);
      const { driver, gm, brann } = testGame;
      await brann.sendAsGm("!hk init allow stealth");
      await driver.sendChat(gm, "!hk init call");
      await endCall(testGame);
      expect(await brann.clickSheet("stealth", { mode: "normal" }, 7)).toHaveNoMessages();
      expect(driver.turnOrder).toEqual([]);
    });

    test("keeps an allowed skill when the previous combat's rows are cleared", async () => {
      const { driver, gm, brann, goblin, wolf } = await createTestGame(environment);
      await driver.openTracker(goblin, wolf, brann);
      await driver.clickNext();
      await brann.sendAsGm("!hk init allow stealth");
      await driver.sendChat(gm, "!hk init call");
      await driver.openTracker();
      await brann.clickSheet("stealth", { mode: "normal" }, 7);
      expect(driver.turnOrder).toEqual(["Brann 7"]);
    });

    test("has a button that stays valid after a death, and expires when time passes", async () => {
      const { driver, gm, ann, bo, goblin } = await createTestGame(environment);
      const sable = driver.addHero({ name: "Sable", player: bo });
      const initiativeCall = await driver.sendChat(gm, "!hk init call");
      await goblin.typeInBar("0");
      driver.queueDice(7);
      await initiativeCall.click("Roll initiative", ann);
      await driver.sendChat(gm, "!hk time 1m");
      expect((await initiativeCall.click("Roll initiative", bo)).text).toMatch("out of date");
      await sable.clickSheet("perception", { mode: "normal" }, 15);
      expect(driver.turnOrder).toEqual(["Brann 7"]);
    });

    test("tells a hero who rolls Perception that their Stealth is spent", async () => {
      const { driver, gm, brann } = await createTestGame(environment);
      await brann.sendAsGm("!hk init allow stealth");
      await driver.sendChat(gm, "!hk init call");
      expect((await brann.clickSheet("perception")).publicText).toMatch(
        "allowance to roll Stealth is spent",
      );
    });
  });
});

describe.each(ENVIRONMENTS)("Perception on %s", (_, environment) => {
  const createGameWithSkillBonuses = () =>
    createTestGame({ ...environment, perception_bonus: 4, stealth_bonus: 7 });

  test("counts as initiative after the GM's call, whose button works for every player", async () => {
    const { driver, gm, ann, bo, brann } = await createGameWithSkillBonuses();
    driver.addHero({ name: "Sable", player: bo });
    driver.addHero({ name: "Wren", player: driver.game.addPlayer("Player Three") });
    await driver.wait();
    const initiativeCall = await (await driver.sendChat(gm, "!hk")).click("Call for initiative");
    expect((await brann.clickSheet("perception", {}, 11)).publicText).toMatch("Brann, Perception");
    driver.queueDice(18, 3);
    await initiativeCall.click("Roll initiative", bo);
    await initiativeCall.click("Roll initiative", driver.game.getAll("player").at(-1));
    expect(driver.turnOrder).toEqual(["Sable 18", "Brann 15", "Wren 3"]);
    expect(initiativeCall.getTextFor(ann)).toMatch("Perception");
  });

  test("counts as initiative once the tracker has a row, and only the first time", async () => {
    const { driver, brann, goblin, wolf } = await createGameWithSkillBonuses();
    await goblin.sendAsGm("!hk init", 12);
    await brann.clickSheet("perception", {}, 11);
    expect(await brann.clickSheet("perception", {}, 19)).toHaveNoMessages();
    expect(await wolf.clickSheet("perception", {}, 19)).toHaveNoMessages();
    expect(driver.turnOrder).toEqual(["Brann 15", "Goblin 12"]);
  });

  test.each([
    ["with no tracker", async () => {}],
    [
      "after the first turn",
      (driver, enemies) => driver.openTracker(...enemies).then(() => driver.clickNext()),
    ],
    [
      "after a call and then a rest",
      (driver) =>
        driver
          .sendChat(driver.gm, "!hk init call")
          .then(() => driver.sendChat(driver.gm, "!hk time 1h")),
    ],
  ])("does not count as initiative %s", async (_, before) => {
    const { driver, brann, goblin, wolf } = await createGameWithSkillBonuses();
    await before(driver, [goblin, wolf]);
    expect(await brann.clickSheet("perception", {}, 11)).toHaveNoMessages();
    expect(driver.turnOrder.join()).not.toMatch("Brann");
  });

  test.each(["left open", "closed"])(
    "replaces a row of the previous combat, whose tracker was %s",
    async (trackerAction) => {
      const { driver, game, gm, brann, goblin, wolf } = await createGameWithSkillBonuses();
      await driver.openTracker(goblin, brann);
      await driver.clickNext();
      await goblin.typeInBar("0");
      if (trackerAction === "closed") await driver.runAndSettle(() => (game.tracker.open = false));
      await driver.sendChat(gm, "!hk init call");
      await wolf.sendAsGm("!hk init", 9);
      expect((await brann.clickSheet("perception", {}, 2)).text).not.toMatch("replaces");
      expect(driver.turnOrder).toEqual(["Goblin 20", "Wolf 9", "Brann 6"]);
    },
  );
});
