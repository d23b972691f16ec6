import { describe, expect, test } from "vitest";
import {
  createTestGame,
  ENVIRONMENTS,
  GameDriver,
} from "../../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../../support/combat-setups.ts";
import {
  AUTOMATIC_BACKUP_NAME,
  createForeignBackups,
  createGameWithEdits,
  findHandouts,
  getBackupHandout,
  MANUAL_BACKUP_NAME,
  readBackupText,
} from "../../../support/restarts.ts";

describe.each([
  ["a new id", () => undefined],
  ["its original id", ({ _id }) => _id],
])("a backup imported into another game, under %s", (_, getId) => {
  const importHandout = (game, props) => game.create("handout", props, getId(props));

  test("is not modified while its characters are missing, across restarts", async () => {
    const { automatic } = await createForeignBackups();
    const driver = new GameDriver();
    const imported = importHandout(driver.game, automatic);
    const output = await driver.start();
    expect(output.text).toMatch("Not found in this game: Brann");
    expect(output).toBeVisibleOnlyTo(driver.gm);
    const brann = driver.addHero();
    await driver.wait();
    await brann.typeInBar("-4");
    expect(await driver.restart()).toHaveNoMessages();
    driver.game.copyGame();
    await driver.restart();
    await driver.sendChat(driver.gm, "!hk restore");
    await expect(brann).toHaveState({ saves: 1, hp: 26 });
    expect(imported.props).toEqual({ ...automatic, _id: imported.id });
    expect(findHandouts(driver.game, AUTOMATIC_BACKUP_NAME)).toHaveLength(2);
  });

  test("is neither loaded nor modified by a game that has its own state", async () => {
    const { automatic } = await createForeignBackups();
    const { driver, game, brann } = await createTestGame();
    const imported = importHandout(game, automatic);
    await driver.restart();
    await brann.typeInBar("0");
    await expect(brann).toHaveState({ condition: "dying" });
    expect(imported.props).toEqual({ ...automatic, _id: imported.id });
  });

  test("is not overwritten by !hk backup", async () => {
    const { manual } = await createForeignBackups();
    const { driver, game, gm } = await createTestGame();
    const imported = importHandout(game, manual);
    await driver.restart();
    await driver.sendChat(gm, "!hk backup");
    expect(imported.props).toEqual({ ...manual, _id: imported.id });
    expect(findHandouts(game, MANUAL_BACKUP_NAME)).toHaveLength(2);
  });
});

test("a backup imported with its characters is loaded at the first start, with a notification", async () => {
  const { automatic } = await createForeignBackups();
  const driver = new GameDriver();
  const brann = driver.addHero();
  const imported = driver.game.create("handout", automatic);
  expect((await driver.start()).text).toMatch(`1 creature from "${AUTOMATIC_BACKUP_NAME}", saved`);
  await brann.typeInBar("0");
  await expect(brann).toHaveState({ saves: 1, condition: "downed" });
  expect(imported.props.gmnotes).toBe(automatic.gmnotes);
});

describe("the script's own handouts", () => {
  test("are hidden from players, also after the GM has shared one", async () => {
    const { driver, game, ann, brann } = await createTestGame();
    await brann.sendAsGm("!hk backup");
    const backups = [
      ...findHandouts(game, AUTOMATIC_BACKUP_NAME),
      ...findHandouts(game, MANUAL_BACKUP_NAME),
    ];
    const hiddenHandout = { props: { inplayerjournals: "", controlledby: "" } };
    expect(backups).toMatchObject([hiddenHandout, hiddenHandout]);
    const sharedProps = { inplayerjournals: "all", controlledby: ann.id };
    await driver.runAndSettle(() => backups.forEach((handout) => game.edit(handout, sharedProps)));
    await brann.typeInBar("0");
    await brann.sendAsGm("!hk backup");
    expect(backups).toMatchObject([hiddenHandout, hiddenHandout]);
    for (const { props } of backups) expect(props.notes).not.toMatch(/Brann|dying/);
  });

  test("are not written by a restart", async () => {
    const { driver, game, brann } = await createTestGame();
    await brann.typeInBar("0");
    const before = readBackupText(game);
    await driver.restart();
    expect(readBackupText(game)).toBe(before);
  });

  test("are not duplicated by restarts or a game copy", async () => {
    const { driver, game, brann } = await createTestGame();
    for (const carried of [1, 2, 0]) {
      await brann.sendAsGm(`!hk set carried ${carried}`);
      await brann.sendAsGm("!hk backup");
      if (carried === 2) game.copyGame();
      await driver.restart();
    }
    expect([
      findHandouts(game, AUTOMATIC_BACKUP_NAME).length,
      findHandouts(game, MANUAL_BACKUP_NAME).length,
    ]).toEqual([1, 1]);
  });

  describe.each([AUTOMATIC_BACKUP_NAME, MANUAL_BACKUP_NAME])("%s, once renamed", (name) => {
    test.each(["runs", "is stopped", "gets no event"])(
      "while the script %s, is kept",
      async (scriptState) => {
        const { driver, game, gm, brann } = await createTestGame();
        await brann.sendAsGm("!hk set carried 2");
        await brann.sendAsGm("!hk backup");
        const [handout] = findHandouts(game, name);
        const { gmnotes } = handout.props;
        if (scriptState === "is stopped") game.stop();
        await driver.runAndSettle(() =>
          game.edit(
            handout,
            { name: "Before the dragon" },
            { raisesEvent: scriptState === "runs" },
          ),
        );
        if (scriptState === "is stopped") await driver.restart();
        await brann.sendAsGm("!hk set carried 0");
        await brann.sendAsGm("!hk backup");
        expect(handout.props).toMatchObject({ name: "Before the dragon", gmnotes });
        expect(findHandouts(game, name)).toHaveLength(1);
        const output = await driver.sendChat(gm, '!hk restore "before the Dragon"');
        expect(output.text).toMatch('from "Before the dragon"');
        await expect(brann).toHaveState({ carried: 2 });
      },
    );
  });

  test.each([
    ["deleted", (game, handout) => game.destroy(handout)],
    ["renamed", (game, handout) => game.edit(handout, { name: "Old" })],
  ])("the automatic backup is recreated as soon as it is %s", async (_, loseBackup) => {
    const { driver, game, brann } = await createTestGame();
    await brann.sendAsGm("!hk set carried 2");
    await brann.sendAsGm("!hk config immediate-save 3");
    await driver.runAndSettle(
      () => loseBackup(game, findHandouts(game, AUTOMATIC_BACKUP_NAME)[0]),
      0,
    );
    game.copyGame();
    expect(await driver.restart()).toHaveNoMessages();
    expect(game.state.HardKnocks.settings["immediate-save"]).toBe("3");
  });

  test("a corrupt backup is not modified, and is reported in a game copy", async () => {
    const { driver, game } = await createTestGame();
    const [handout] = findHandouts(game, AUTOMATIC_BACKUP_NAME);
    handout.props.gmnotes = "{oops";
    game.copyGame();
    expect((await driver.restart()).text).toMatch("is damaged");
    await driver.restart();
    expect(handout.props).toMatchObject({ name: AUTOMATIC_BACKUP_NAME, gmnotes: "{oops" });
    expect(findHandouts(game, AUTOMATIC_BACKUP_NAME)).toHaveLength(2);
  });
});

test("a renamed backup is found, and other handouts are ignored", async () => {
  const { driver, game, gm, brann } = await createGameInCombat({ rule: "last-stand" });
  game.create("handout", { name: "The lich's plan", gmnotes: "Wait." });
  await driver.sendChat(gm, "!hk backup");
  const handout = game.getAll("handout").find(({ props }) => props.name.endsWith("(manual)"));
  await driver.runAndSettle(() => game.edit(handout, { name: "Before the dragon" }));
  await brann.sendAsGm("!hk set saves 1");
  const output = await (await driver.sendChat(gm, "!hk restore")).click("Restore anyway");
  expect(output.text).toMatch('from "Before the dragon"');
  await expect(brann).toHaveState({ saves: 3 });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  describe("the backup", () => {
    test("is not written for an ordinary hit or turn, and is written within two seconds of a knock-down", async () => {
      const { driver, game, brann, goblin, wolf, createBarEdit } = await createGameWithEdits(
        environment,
        { hp_temp: 3 },
      );
      await driver.openTracker(goblin, brann, wolf);
      await driver.clickNext();
      const before = getBackupHandout(game).props.gmnotes;
      for (const barInput of ["-5", "+2", "-7"]) await brann.typeInBar(barInput);
      await goblin.typeInBar("-2");
      await driver.clickNext(3);
      expect(getBackupHandout(game).props.gmnotes).toBe(before);
      await driver.runAndSettle(createBarEdit("0"), 2000);
      expect(getBackupHandout(game).props.gmnotes).toMatch("dying");
    });
  });
});
