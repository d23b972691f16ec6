import { describe, expect, test } from "vitest";
import {
  createTestGame,
  ENVIRONMENTS,
  GameDriver,
} from "../../../../simulator/driver/game-driver.ts";
import { LAST_STAND_SETTINGS } from "../../../support/game-configs.ts";
import {
  AUTOMATIC_BACKUP_NAME,
  copyAndRestart,
  createForeignBackups,
  createGameWithEdits,
  findHandouts,
  rollBackAndRestart,
  runWhileStopped,
} from "../../../support/restarts.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  describe("the backup", () => {
    test("silently restores a hero at -3 HP after a copy", async () => {
      const { driver, brann } = await createGameWithEdits(environment, {
        settings: LAST_STAND_SETTINGS,
      });
      await brann.typeInBar("-33");
      await brann.sendAsPlayer("!deathsave", 2);
      const before = await brann.getSnapshot();
      expect(await copyAndRestart(driver)).toHaveNoMessages();
      expect(await brann.getSnapshot()).toEqual(before);
      expect(before).toMatchObject({ hp: -3, saves: 2 });
    });

    test("restores settings, knock-downs, shields and deaths after a copy", async () => {
      const { driver, game, bo, brann } = await createGameWithEdits(environment, {
        shield: "Wooden Shield",
        settings: { "immediate-save": 3 },
      });
      const sable = driver.addHero({ name: "Sable", player: bo });
      await driver.wait();
      await sable.sendAsGm("!deathsave kill");
      await brann.sendAsPlayer("!shieldblock 12 --new");
      for (const barInput of ["0", "5", "0", "9", "-2"]) await brann.typeInBar(barInput);
      expect(await copyAndRestart(driver)).toHaveNoMessages();
      expect(game.state.HardKnocks.settings["immediate-save"]).toBe("3");
      await expect(brann).toHaveState({ hp: 7, carried: 2, shield: { hp: 8 } });
      await expect(sable).toHaveState({ condition: "dead" });
      await brann.typeInBar("0");
      await expect(brann).toHaveState({ rollDue: true });
    });

    test("preserves which markers the script owns after a copy", async () => {
      const { driver, game, brann, goblin } = await createGameWithEdits(environment);
      await driver.runAndSettle(() => game.edit(brann.token, { statusmarkers: "red" }));
      await brann.typeInBar("0");
      await goblin.typeInBar("0");
      await copyAndRestart(driver);
      await brann.sendAsGm("!hk rest long");
      await brann.typeInBar("30");
      await brann.sendAsGm("!hk rest long");
      await goblin.typeInBar("3");
      expect([brann.markers, goblin.markers]).toEqual([["red"], []]);
    });

    test.each(["copy", "rollback"])(
      "after a %s a Last Stand continues, and AC and DC are restored",
      async (lossType) => {
        const { driver, game, gm, brann, goblin, wolf } = await createGameWithEdits(environment, {
          settings: { ...LAST_STAND_SETTINGS, saves: 0 },
          ac: 18,
          spell_save_dc: 13,
        });
        const { ac, spellDc } = brann;
        await driver.openTracker(goblin, brann, wolf);
        const snapshot = game.snapshotState();
        const loseState = () =>
          lossType === "copy" ? copyAndRestart(driver) : rollBackAndRestart(driver, snapshot);
        await brann.typeInBar("-30");
        await brann.sendAsPlayer("!deathsave", 2);
        await driver.clickNext();
        await loseState();
        await driver.clickNext(3);
        await expect(brann).toHaveState({ condition: "last-stand", markers: ["aura@1"] });
        await driver.clickNext();
        await loseState();
        await expect(brann).toHaveState({ condition: "spent" });
        await driver.sendChat(gm, "!hk time 5m");
        await expect(brann).toHaveState({ markers: ["dead"], ac, spellDc });
      },
    );

    test("a waking hero is still waking after a hit and a copy", async () => {
      const { driver, brann, goblin } = await createGameWithEdits(environment, {
        settings: LAST_STAND_SETTINGS,
      });
      await driver.openTracker(goblin, brann);
      await brann.typeInBar("-30");
      await brann.sendAsPlayer("!deathsave", 2);
      for (const barInput of ["+9", "-2"]) await brann.typeInBar(barInput);
      await copyAndRestart(driver);
      await expect(brann).toHaveState({ hp: 7, condition: "waking" });
    });

    test("with death-rule off, a copy sends no message about a hero at 0 HP", async () => {
      const { driver, brann } = await createGameWithEdits(environment, {
        settings: { "death-rule": "off" },
      });
      await brann.typeInBar("0");
      expect(await copyAndRestart(driver)).toHaveNoMessages();
    });

    test("a monster that is healed before the copy starts loses its marker", async () => {
      const { driver, game, goblin } = await createGameWithEdits(environment);
      await goblin.typeInBar("0");
      game.copyGame();
      await runWhileStopped(driver, () => game.typeInBar(goblin.token, "4"));
      expect(goblin.markers).toEqual([]);
    });

    test("an unlinked hero is restored to before the first knock-down", async () => {
      const { driver, gm, brann } = await createGameWithEdits(environment, { linked: false });
      await driver.sendChat(gm, "!hk backup");
      for (const barInput of ["0", "5"]) await brann.typeInBar(barInput);
      await driver.sendChat(gm, "!hk restore --confirm");
      await expect(brann).toHaveState({ hp: 5, carried: 0 });
    });

    test("an unlinked hero's first knock-down after a copy can be undone", async () => {
      const { driver, brann } = await createGameWithEdits(environment, {
        linked: false,
        shield: "Shield",
      });
      await copyAndRestart(driver);
      await (await brann.typeInBar("0")).click("Undo");
      await expect(brann).toHaveState({ hp: 30, condition: "up" });
    });

    test("a monster's spent reaction is preserved by a copy", async () => {
      const { driver, brann, goblin } = await createGameWithEdits(environment);
      await driver.openTracker(brann, goblin);
      await goblin.sendAsGm("!shieldblock equip wood");
      await goblin.sendAsGm("!shieldblock 2 --new");
      await copyAndRestart(driver);
      await expect(goblin).toHaveState({ reaction: false });
    });

    test("a copy made after Back repeats no turn", async () => {
      const { driver, brann, goblin, wolf } = await createGameWithEdits(environment, {
        settings: LAST_STAND_SETTINGS,
      });
      await driver.openTracker(goblin, brann, wolf);
      await brann.typeInBar("-31");
      await brann.sendAsPlayer("!deathsave", 2);
      driver.queueDice(2, 2);
      await driver.clickNext();
      await driver.clickBack();
      await copyAndRestart(driver);
      await driver.clickNext(2);
      await expect(brann).toHaveState({ hp: -3 });
    });
  });
});

describe("a copy of the game preserves", () => {
  async function copyGameAndRestart({ driver, game }) {
    game.copyGame();
    await driver.restart();
  }

  test("a setting that was the most recent change", async () => {
    const testGame = await createTestGame();
    await testGame.brann.sendAsGm("!hk config odd-point shield");
    await copyGameAndRestart(testGame);
    expect(testGame.game.state.HardKnocks.settings["odd-point"]).toBe("shield");
  });

  test("the original DC from before a Last Stand", async () => {
    const testGame = await createTestGame({
      settings: { ...LAST_STAND_SETTINGS, saves: 0 },
      spell_save_dc: 13,
    });
    await testGame.brann.typeInBar("-60");
    await testGame.brann.editSheet("spell_save_dc", 14);
    await copyGameAndRestart(testGame);
    await testGame.brann.sendAsGm("!hk time 10m");
    await expect(testGame.brann).toHaveState({ condition: "dead", spellDc: 14 });
  });

  test("the end of a combat whose tracker was left open", async () => {
    const testGame = await createTestGame();
    await testGame.driver.openTracker(testGame.goblin, testGame.brann);
    await testGame.driver.clickNext();
    await testGame.brann.sendAsGm("!hk time 1m");
    await copyGameAndRestart(testGame);
    expect((await testGame.brann.sendAsPlayer("!hk rest short")).buttonLabels).not.toContain(
      "Allow",
    );
  });
});

test("a character that is matched by name has its DC from before a Last Stand restored", async () => {
  const originalGame = await createTestGame({
    settings: { ...LAST_STAND_SETTINGS, saves: 0 },
    spell_save_dc: 13,
  });
  await originalGame.brann.typeInBar("-60");
  const handout = JSON.parse(
    JSON.stringify(findHandouts(originalGame.game, AUTOMATIC_BACKUP_NAME)[0].props).replaceAll(
      "-O",
      "-X",
    ),
  );
  for (const isFirstStart of [true, false]) {
    const driver = new GameDriver();
    const brann = driver.addHero({ spell_save_dc: 30 });
    if (!isFirstStart) await driver.start();
    driver.game.create("handout", handout);
    await (isFirstStart ? driver.start() : driver.sendChat(driver.gm, "!hk restore"));
    await driver.sendChat(driver.gm, "!hk time 10m");
    await expect(brann).toHaveState({ condition: "dead", spellDc: 13 });
  }
});

test("a copy loads the game's own backup, not one imported from a longer campaign", async () => {
  const { automatic } = await createForeignBackups();
  const { driver, game } = await createTestGame();
  game.create("handout", automatic);
  game.copyGame();
  expect(await driver.restart()).toHaveNoMessages();
  expect(game.state.HardKnocks.settings["death-rule"]).toBe("additional");
});

test("a name in a backup that matches two characters is restored to neither", async () => {
  const { automatic } = await createForeignBackups();
  const { driver, game, gm, brann } = await createTestGame();
  const sameNameHero = driver.addHero({ player: driver.bo });
  game.create("handout", automatic);
  await driver.wait();
  expect((await driver.sendChat(gm, "!hk restore")).text).toMatch("Not found in this game: Brann");
  await expect(brann).toHaveState({ saves: 3 });
  await expect(sameNameHero).toHaveState({ saves: 3 });
});
