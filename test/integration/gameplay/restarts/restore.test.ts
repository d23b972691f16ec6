import { describe, expect, test } from "vitest";
import {
  createTestGame,
  ENVIRONMENTS,
  GameDriver,
} from "../../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS, LAST_STAND_SETTINGS } from "../../../support/game-configs.ts";
import {
  AUTOMATIC_BACKUP_NAME,
  copyAndRestart,
  createGameWithEdits,
  findHandouts,
  getBackupHandout,
  MANUAL_BACKUP_NAME,
} from "../../../support/restarts.ts";

describe("!hk restore", () => {
  /** Brann carries 1 failure in "HardKnocks backup, March", and 2 in the later manual backup. */
  async function createGameWithTwoBackups() {
    const testGame = await createTestGame();
    const { driver, game, brann } = testGame;
    game.startTimeMs = Date.parse("2027-03-05T19:30Z");
    await brann.sendAsGm("!hk set carried 1");
    await brann.sendAsGm("!hk backup");
    await driver.runAndSettle(() =>
      game.edit(findHandouts(game, MANUAL_BACKUP_NAME)[0], {
        name: `${AUTOMATIC_BACKUP_NAME}, March`,
      }),
    );
    game.startTimeMs = Date.parse("2027-04-09T20:00Z");
    await brann.sendAsGm("!hk set carried 2");
    await brann.sendAsGm("!hk backup");
    await brann.sendAsGm("!hk set carried 0");
    return testGame;
  }

  test.each(["", " --confirm"])(
    "%j lists several backups, latest first, and loads none",
    async (flag) => {
      const { driver, gm, brann } = await createGameWithTwoBackups();
      const output = await driver.sendChat(gm, `!hk restore${flag}`);
      expect(output.text).toMatch(/\(manual\)\n.*2027-04-09 20:00[^]*March\n.*2027-03-05 19:30/);
      expect(output.buttonLabels).toEqual(["Restore", "Restore"]);
      expect(output).toBeVisibleOnlyTo(gm);
      await expect(brann).toHaveState({ carried: 0 });
      expect((await output.click("Restore")).text).toMatch(
        `"${MANUAL_BACKUP_NAME}", saved 2027-04-09 20:00 UTC`,
      );
      await expect(brann).toHaveState({ carried: 2 });
    },
  );

  test("Restore anyway loads the backup that was confirmed, once", async () => {
    const { driver, gm, brann } = await createGameWithTwoBackups();
    await brann.sendAsGm("!hk set carried 2");
    const confirmation = await driver.sendChat(gm, `!hk restore ${AUTOMATIC_BACKUP_NAME}, March`);
    await expect(brann).toHaveState({ carried: 2 });
    expect((await confirmation.click("Restore anyway")).text).toMatch('March", saved 2027-03-05');
    await expect(brann).toHaveState({ carried: 1 });
    await brann.sendAsGm("!hk set carried 2");
    await confirmation.click("Restore anyway");
    await expect(brann).toHaveState({ carried: 2 });
  });

  test("restores the DC that a Last Stand has raised since the backup", async () => {
    const { brann } = await createTestGame({
      settings: { ...LAST_STAND_SETTINGS, saves: 0 },
      spell_save_dc: 13,
    });
    await brann.sendAsGm("!hk backup");
    await brann.typeInBar("-60");
    await (await brann.sendAsGm("!hk restore")).click("Restore anyway");
    await expect(brann).toHaveState({ condition: "up", spellDc: 13 });
  });

  test("keeps the Undo of a hero whom it does not change", async () => {
    const { brann } = await createTestGame();
    await brann.sendAsGm("!hk backup");
    await brann.typeInBar("-9");
    await brann.sendAsGm("!hk restore");
    await brann.sendAsGm("!hk undo");
    await expect(brann).toHaveState({ hp: 30 });
  });

  test("restores an unlinked hero's carried failures", async () => {
    const { brann } = await createTestGame({ linked: false });
    await brann.sendAsGm("!hk set carried 2");
    await brann.sendAsGm("!hk backup");
    await brann.typeInBar("-9");
    await brann.sendAsGm("!hk restore");
    await expect(brann).toHaveState({ carried: 2 });
  });

  test("lists a corrupt backup with no button", async () => {
    const { driver, game, gm } = await createGameWithTwoBackups();
    findHandouts(game, MANUAL_BACKUP_NAME)[0].props.gmnotes = "";
    const output = await driver.sendChat(gm, "!hk restore");
    expect(output.text).toMatch("(manual)\ndamaged");
    expect(output.buttonLabels).toEqual(["Restore"]);
  });

  test("reports a missing handout, and changes nothing", async () => {
    const { driver, gm, brann } = await createGameWithTwoBackups();
    expect((await driver.sendChat(gm, "!hk restore May")).text).toMatch('no handout "May"');
    await expect(brann).toHaveState({ carried: 0 });
  });

  test("waits for a slow handout, and reports a timeout", async () => {
    const { driver, game, gm, brann } = await createGameWithTwoBackups();
    game.quirks.notesDelay = 90_000;
    await driver.sendChat(gm, `!hk restore ${MANUAL_BACKUP_NAME}`);
    expect((await driver.wait(120_000)).text).toMatch("still on its way");
    await expect(brann).toHaveState({ carried: 0 });
    game.quirks.notesDelay = 20_000;
    await driver.sendChat(gm, `!hk restore ${MANUAL_BACKUP_NAME}`);
    await driver.wait(20_000);
    await expect(brann).toHaveState({ carried: 2 });
  });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  describe("the backup", () => {
    test("a restore needs confirmation only if it would refund a loss", async () => {
      const { driver, gm, brann } = await createGameWithEdits(environment);
      await brann.sendAsGm("!hk set carried 1");
      await driver.sendChat(gm, "!hk backup");
      await brann.sendAsGm("!hk set carried 0");
      await driver.sendChat(gm, "!hk restore");
      await expect(brann).toHaveState({ carried: 1 });
      await brann.sendAsGm("!hk set carried 2");
      const confirmation = await driver.sendChat(gm, "!hk restore");
      await expect(brann).toHaveState({ carried: 2 });
      await confirmation.click("Restore anyway");
      await expect(brann).toHaveState({ carried: 1, deathSaveBoxes: { failures: 1 } });
    });

    test("a restore keeps the game's HP, and persists after a copy", async () => {
      const { driver, gm, brann } = await createGameWithEdits(environment);
      await brann.typeInBar("0");
      await driver.sendChat(gm, "!hk backup");
      await brann.typeInBar("+9");
      await driver.sendChat(gm, "!hk restore --confirm");
      await copyAndRestart(driver);
      await expect(brann).toHaveState({ hp: 9, bar: 9, condition: "up" });
    });
  });
});

test("a backup imported from a longer campaign is loaded only by a restore", async () => {
  const otherGame = await createTestGame({ settings: LAST_STAND_SETTINGS });
  for (const saves of [2, 1, 0]) await otherGame.brann.sendAsGm(`!hk set saves ${saves}`);
  const { driver, game, gm, brann } = await createTestGame();
  await brann.sendAsGm("!hk set carried 2");
  const { gmnotes } = getBackupHandout(otherGame.game).props;
  game.create("handout", { name: "HardKnocks backup", gmnotes });
  await driver.restart();
  await expect(brann).toHaveState({ carried: 2 });
  await driver.sendChat(gm, "!hk restore --confirm");
  await expect(brann).toHaveState({ saves: 0 });
});

test("a restore that changes the HP bar deals no damage", async () => {
  const driver = new GameDriver();
  const token = { bar1_value: 5, bar3_value: 30, bar3_max: 30 };
  const brann = driver.addHero({ linked: false, shield: "Shield", token });
  await driver.start();
  await driver.sendChat(driver.gm, "!hk backup");
  await driver.sendChat(driver.gm, "!hk config hp-bar 3");
  await brann.typeInBar("-2", 3);
  const output = await driver.sendChat(driver.gm, "!hk restore --confirm");
  expect(output.text).toMatch("Restored");
  expect(output.text).not.toMatch("hit for");
  await expect(brann).toHaveState({ hp: 5, bar: 5 });
});

test.each(ENVIRONMENTS)(
  "on %s, a restore overwrites boxes that were ticked while death-rule was off",
  async (_, environment) => {
    const { brann } = await createTestGame(environment);
    await brann.sendAsGm("!hk backup");
    await brann.sendAsGm("!hk config death-rule off");
    await brann.editSheet("deathsave_fail1", "on");
    await brann.sendAsGm("!hk restore");
    await expect(brann).toHaveState({ carried: 0, deathSaveBoxes: { failures: 0 } });
  },
);

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("Restore anyway works once, and expires after a further loss", async () => {
    const { driver, gm, brann } = await createGameInCombat({ ...config, shield: "Shield" });
    await driver.sendChat(gm, "!hk backup");
    await brann.sendAsGm("!hk set shield-hp 9");
    const oldPrompt = await driver.sendChat(gm, "!hk restore");
    await brann.sendAsGm("!hk set shield-hp 4");
    expect((await oldPrompt.click("Restore anyway")).text).toMatch("out of date");
    const confirmation = await driver.sendChat(gm, "!hk restore");
    await confirmation.click("Restore anyway");
    await expect(brann).toHaveState({ shield: { hp: 20 } });
    expect((await confirmation.click("Restore anyway")).text).toMatch("has been used");
  });
});

describe.each(ENVIRONMENTS)("a last-stand campaign that is moved, on %s", (_, environment) => {
  test("keeps a Downed hero's negative HP", async () => {
    const { driver, game, gm, brann } = await createTestGame({
      ...environment,
      settings: LAST_STAND_SETTINGS,
    });
    await brann.typeInBar("-39");
    await brann.sendAsPlayer("!deathsave", 15);
    await driver.sendChat(gm, "!hk backup");
    game.copyGame();
    game.destroy(getBackupHandout(game));
    await driver.restart();
    await driver.sendChat(gm, "!hk restore");
    await expect(brann).toHaveState({ hp: -9, condition: "downed", saves: 3 });
  });
});
