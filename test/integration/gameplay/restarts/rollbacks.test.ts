import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS, LAST_STAND_SETTINGS } from "../../../support/game-configs.ts";
import { startDying } from "../../../support/game-setups.ts";
import {
  AUTOMATIC_BACKUP_NAME,
  createGameWithEdits,
  findHandouts,
  MANUAL_BACKUP_NAME,
  readBackupText,
  rollBackAndRestart,
} from "../../../support/restarts.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  describe("the backup", () => {
    test("a rollback past a healing leaves no marker behind", async () => {
      const { driver, game, brann } = await createGameWithEdits(environment);
      await brann.typeInBar("0");
      const snapshot = game.snapshotState();
      await brann.typeInBar("+6");
      const before = await brann.getSnapshot();
      await rollBackAndRestart(driver, snapshot);
      expect(await brann.getSnapshot()).toEqual(before);
    });

    test.each([0, 200, 3000])("a rollback %i ms after a hit counts it once", async (intervalMs) => {
      const { driver, game, brann, createBarEdit } = await createGameWithEdits(environment);
      const snapshot = game.snapshotState();
      await driver.runAndSettle(createBarEdit("-8"), intervalMs);
      await rollBackAndRestart(driver, snapshot);
      await driver.wait(20_000);
      await expect(brann).toHaveState({ hp: 22, bar: 22, sheetHp: 22 });
    });

    test.each([
      ["a reset", { linked: true }, "!hk reset"],
      ["an unlinked hero's rest", { linked: false }, "!hk rest long"],
    ])("a rollback does not revert %s", async (_, options, command) => {
      const { driver, game, brann } = await createGameWithEdits(environment, options);
      await brann.sendAsGm("!hk set carried 2");
      const snapshot = game.snapshotState();
      await brann.sendAsGm(command);
      await rollBackAndRestart(driver, snapshot);
      await expect(brann).toHaveState({ carried: 0, markers: [], deathSaveBoxes: { failures: 0 } });
    });
  });
});

describe.each(ENVIRONMENTS)("a backup that loads slowly, on %s", (_, environment) => {
  async function createGameWithSlowBackup(notesDelay, options = {}) {
    const testGame = await createTestGame({
      ...environment,
      quirks: { ...environment.quirks, notesDelay },
      ...options,
    });
    return { ...testGame, waitForBackup: () => testGame.driver.wait(notesDelay) };
  }

  test.each([8000, 300_000])("restores a hero at -3 HP in a copy after %i ms", async (delayMs) => {
    const { driver, game, brann, waitForBackup } = await createGameWithSlowBackup(delayMs, {
      settings: LAST_STAND_SETTINGS,
    });
    await brann.typeInBar("-33");
    await brann.sendAsPlayer("!deathsave", 2);
    const before = await brann.getSnapshot();
    game.copyGame();
    await driver.restart();
    const output = await waitForBackup();
    expect(output.text).toMatch(delayMs > 15_000 ? /^Waiting for the backup\n.*$/ : /^$/);
    expect(await brann.getSnapshot()).toEqual(before);
    expect(before).toMatchObject({ hp: -3, saves: 2 });
    expect(findHandouts(game, AUTOMATIC_BACKUP_NAME)).toHaveLength(1);
  });

  test("delays no hit, is not written before it is read, and adds no handout", async () => {
    const { driver, game, brann, waitForBackup } = await createGameWithSlowBackup(14_000);
    const before = readBackupText(game);
    await driver.restart();
    await driver.wait();
    expect((await brann.typeInBar("-30")).publicText).toMatch("Brann");
    expect(readBackupText(game)).toBe(before);
    expect(await waitForBackup()).toHaveNoMessages();
    expect(readBackupText(game)).toMatch("dying");
    expect(findHandouts(game, AUTOMATIC_BACKUP_NAME)).toHaveLength(1);
  });

  test.each([
    ["additional", { carried: 1 }],
    ["last-stand", { saves: 2 }],
  ])(
    "under %s, recovers from a rollback, and keeps changes made while loading",
    async (rule, cost) => {
      const options = { shield: "Shield", settings: { "death-rule": rule } };
      const { driver, game, bo, brann, waitForBackup } = await createGameWithSlowBackup(
        40_000,
        options,
      );
      const sable = driver.addHero({ name: "Sable", player: bo, shield: "Shield" });
      await driver.wait();
      const snapshot = game.snapshotState();
      await brann.sendAsPlayer("!shieldblock 9 --new");
      await brann.typeInBar("0");
      await brann.sendAsPlayer("!deathsave", 2);
      await brann.typeInBar("9");
      const before = await brann.getSnapshot();
      game.crashAndRollBack(snapshot);
      await driver.restart();
      await driver.wait();
      await sable.sendAsPlayer("!shieldblock 9 --new");
      await sable.sendAsGm("!hk config odd-point shield");
      await waitForBackup();
      expect(await brann.getSnapshot()).toEqual(before);
      expect(before).toMatchObject({ ...cost, shield: { hp: 18 } });
      await expect(sable).toHaveState({ shield: { hp: 18 }, markers: ["broken-shield"] });
      expect(game.state.HardKnocks.settings["odd-point"]).toBe("shield");
      await brann.sendAsGm("!hk reset");
      expect(brann.markers).toEqual([]);
      expect(findHandouts(game, AUTOMATIC_BACKUP_NAME)).toHaveLength(1);
    },
  );

  test("recovers from a rollback past a rest, although the old failures were ticked again", async () => {
    const { driver, game, brann, waitForBackup } = await createGameWithSlowBackup(10_000);
    await brann.sendAsGm("!hk set carried 2");
    const snapshot = game.snapshotState();
    await brann.sendAsGm("!hk rest long");
    game.crashAndRollBack(snapshot);
    await driver.restart();
    await waitForBackup();
    await expect(brann).toHaveState({ carried: 0, markers: [], deathSaveBoxes: { failures: 0 } });
  });

  test("restores hp-bar, and does not use the bar read while loading as the HP baseline", async () => {
    const { driver, game, gm, waitForBackup } = await createGameWithSlowBackup(20_000);
    const ogre = driver.addMonster({ name: "Ogre", token: { bar3_value: 30, bar3_max: 30 } });
    const snapshot = game.snapshotState();
    await driver.sendChat(gm, "!hk config hp-bar 3");
    game.crashAndRollBack(snapshot);
    await driver.restart();
    await driver.wait();
    await ogre.sendAsGm("!hk status");
    await waitForBackup();
    await ogre.typeInBar("-4", 3);
    await ogre.sendAsGm("!hk undo");
    await expect(ogre).toHaveState({ hp: 30 });
  });

  test("detects a manual backup that was made while loading", async () => {
    const { driver, game, gm, waitForBackup } = await createGameWithSlowBackup(14_000);
    for (let start = 0; start < 2; start++) {
      await driver.restart();
      if (start) await waitForBackup();
      await driver.sendChat(gm, "!hk backup");
      await waitForBackup();
    }
    expect(findHandouts(game, MANUAL_BACKUP_NAME)).toHaveLength(1);
  });

  test("recovers from a rollback past the start of a Last Stand, and restores the DC", async () => {
    const options = { spell_save_dc: 13, settings: { ...LAST_STAND_SETTINGS, saves: 0 } };
    const { driver, game, gm, brann, waitForBackup } = await createGameWithSlowBackup(
      10_000,
      options,
    );
    const snapshot = game.snapshotState();
    await brann.typeInBar("-30");
    await brann.sendAsPlayer("!deathsave", 2);
    game.crashAndRollBack(snapshot);
    await driver.restart();
    await waitForBackup();
    await expect(brann).toHaveState({ condition: "last-stand" });
    await driver.sendChat(gm, "!hk time 10m");
    await expect(brann).toHaveState({ condition: "dead", spellDc: 13 });
  });
});

const LAST_STAND_CONFIGS = GAME_CONFIGS.filter(
  ([, { settings }]) => settings["death-rule"] === "last-stand",
);

describe.each(LAST_STAND_CONFIGS)("under %s", (_, environment) => {
  test("a Death Save that is lost while a rolled-back state waits for its backup stays lost", async () => {
    const { driver, brann } = await createTestGame(environment);
    const oldState = driver.game.snapshotState();
    await brann.sendAsGm("!hk set saves 2");
    driver.game.crashAndRollBack(oldState);
    driver.game.quirks.notesDelay = 40_000;
    await driver.restart();
    await driver.wait(5000);
    await startDying(environment, brann);
    await driver.wait(40_000);
    await expect(brann).toHaveState({ condition: "dying", saves: 1 });
  });
});
