import { describe, expect, test } from "vitest";
import { createTestGame, GameDriver } from "../../../simulator/driver/game-driver.ts";
import { INVERTED_QUIRKS } from "../../../simulator/roll20/quirks.ts";
import { QUIRK_PROFILES } from "../../support/game-configs.ts";

describe.each(QUIRK_PROFILES)("the 2024 sheet, with %s", (_, quirks) => {
  const environment = { sheet: 2024, quirks };

  test.each([120, 400, 900])("counts rapid hits %i ms apart once each", async (intervalMs) => {
    const { driver, game, brann } = await createTestGame({ ...environment, hp_temp: 4 });
    for (const hit of ["-3", "-3", "-3"])
      await driver.runAndSettle(() => game.typeInBar(brann.token, hit), intervalMs);
    await driver.wait(10_000);
    await expect(brann).toHaveState({ hp: 25, bar: 25, sheetHp: 25, tempHp: 0 });
  });

  test("a read that hangs deals no damage, loses no hit, and does not block the queue", async () => {
    const { driver, brann, goblin } = await createTestGame(environment);
    brann.sheet2024.hangs.reads = true;
    await brann.typeInBar("-31");
    await goblin.typeInBar("-9");
    await driver.wait(10_000);
    expect(brann.markers).toEqual(["sleepy"]);
    expect(goblin.markers).toEqual(["dead"]);
    const output = await driver.runAndSettle(
      () => driver.game.chat.sendFromPlayer(driver.ann, "!deathsave"),
      20_000,
    );
    expect(output.text).toMatch("Death save: d20");
    const skill = await driver.runAndSettle(
      () => driver.game.chat.sendFromPlayer(driver.ann, "!hk init"),
      20_000,
    );
    expect(skill.text).toMatch("did not answer");
    expect(driver.game.dice.history).toHaveLength(1);
  });

  test("a hit on a hero whose sheet has never responded counts immediately", async () => {
    const driver = new GameDriver(environment);
    const brann = driver.addHero();
    brann.sheet2024.hangs.reads = true;
    await driver.runAndSettle(() => driver.game.start(), 20_000);
    await brann.typeInBar("-31");
    expect(brann.markers).toEqual(["sleepy"]);
  });

  test("writes that hang or are dropped are reported to the GM in one whisper, and duplicate nothing", async () => {
    const { driver, game, gm, brann } = await createTestGame({
      ...environment,
      quirks: { ...quirks, scriptBarReachesSheet: false },
      hp_temp: 2,
    });
    brann.sheet2024.hangs.writes = true;
    const output = await driver.runAndSettle(
      () => game.chat.sendFromPlayer(gm, "!hk damage 7", { selected: [brann.token] }),
      30_000,
    );
    const manualTasks = output.messages.filter(({ text }) => text.includes("To do by hand"));
    expect(manualTasks.map(({ text }) => text)).toEqual([expect.stringContaining("set HP to 25")]);
    await expect(brann).toHaveState({ bar: 25, tempHp: 0 });
    await brann.editSheet("hp", 25);
    await expect(brann).toHaveState({ hp: 25 });
  });

  test("an intermediate value of the script's writes can be set manually", async () => {
    const { driver, game, gm, brann } = await createTestGame({
      ...environment,
      settings: { "death-rule": "last-stand" },
    });
    await brann.editSheet("deathsave_fail2", "0");
    await driver.runAndSettle(() =>
      [5, 5].forEach((amount) =>
        game.chat.sendFromPlayer(gm, `!hk damage ${amount} --ids ${brann.id}`),
      ),
    );
    await brann.editSheet("hp", 25);
    await driver.wait();
    await expect(brann).toHaveState({ deathSaveBoxes: { successes: 0, failures: 3 }, hp: 25 });
  });

  test("a monster's HP is also clamped at 0 in a replay", async () => {
    const { brann } = await createTestGame({ ...environment, npc: 1, hp: 5, player: null });
    await brann.sendAsGm("!shieldblock equip wood");
    const offer = await brann.sendAsGm("!hk damage 23");
    await brann.sendAsGm("!hk heal 6");
    await offer.click("Shield block");
    expect(brann.bar).toBe(6);
  });

  test.each([100, 400, 500, 620, 900])(
    "a hit typed %i ms after one by command counts once",
    async (intervalMs) => {
      const { driver, game, gm, brann } = await createTestGame({ ...environment, hp: 60, max: 60 });
      await driver.runAndSettle(
        () => game.chat.sendFromPlayer(gm, `!hk damage 3 --ids ${brann.id}`),
        intervalMs,
      );
      await brann.typeInBar("-5");
      await expect(brann).toHaveState({ hp: 52, bar: 52, sheetHp: 52 });
    },
  );

  test("a bar that lags the sheet by 600 ms duplicates no hit", async () => {
    const { brann } = await createTestGame({
      sheet: 2024,
      quirks: { ...quirks, barEventDelay: 600 },
      hp: 5,
      hp_temp: 7,
    });
    await brann.editSheet("hp", 1);
    await expect(brann).toHaveState({ hp: 5, bar: 5, tempHp: 3 });
    await brann.typeInBar("-12");
    await expect(brann).toHaveState({ condition: "dying", failures: 0 });
  });

  test("blank reads do not turn a monster into a hero", async () => {
    const { brann } = await createTestGame({ ...environment, npc: 1, player: null });
    await brann.typeInBar("-1");
    brann.sheet2024.read = async () => undefined;
    await brann.typeInBar("0");
    expect(brann.markers).toEqual(["dead"]);
  });

  test("boxes that are cleared again while being restored are restored again", async () => {
    const { driver, game, brann } = await createTestGame({
      ...environment,
      settings: { "death-rule": "last-stand" },
    });
    await driver.runAndSettle(() => game.editSheet(brann.character, "deathsave_fail2", "0"), 1000);
    await brann.editSheet("deathsave_fail2", "0");
    await expect(brann).toHaveState({ deathSaveBoxes: { successes: 0, failures: 3 } });
  });

  test("boxes that cannot be written by field name are still written", async () => {
    const { driver, brann } = await createTestGame({ ...environment, hp: 0 });
    brann.sheet2024.readOnlyFields = ["deathsave"];
    await brann.sendAsPlayer("!deathsave", 3);
    expect(await driver.wait(10_000)).toHaveNoMessages();
    await expect(brann).toHaveState({ failures: 1, deathSaveBoxes: { successes: 0, failures: 1 } });
  });

  test.each([1, 150, 450, 700])("a restart %i ms after a hit loses nothing", async (intervalMs) => {
    const { driver, game, brann } = await createTestGame({
      ...environment,
      settings: { "death-rule": "last-stand" },
    });
    await driver.runAndSettle(
      () => game.typeInBar(brann.token, "-35"),
      intervalMs + quirks.barEventDelay,
    );
    await driver.restart();
    await expect(brann).toHaveState({ hp: -5, rollDue: true });
  });
});

describe("a linked bar on a slow 2024 sheet", () => {
  test.each([700, 775, 850])(
    "that was synchronized with no event is the baseline for a hit typed %i ms after a command",
    async (intervalMs) => {
      const quirks = { ...INVERTED_QUIRKS, sheetBeforeBar: false };
      const { driver, game, gm, brann } = await createTestGame({ sheet: 2024, quirks });
      await driver.runAndSettle(
        () => game.chat.sendFromPlayer(gm, `!hk damage 3 --ids ${brann.id}`),
        intervalMs,
      );
      await driver.runAndSettle(() => game.typeInBar(brann.token, "-5"), 10_000);
      await expect(brann).toHaveState({ hp: 22, bar: 22, sheetHp: 22 });
    },
  );

  test.each([625, 725, 825])(
    "whose correction reaches the sheet late does not heal a hit made %i ms after the first",
    async (intervalMs) => {
      const quirks = { scriptBarReachesSheet: true, sheetLatency: 300, barEventDelay: 600 };
      const { driver, game, brann } = await createTestGame({ sheet: 2024, quirks });
      await driver.runAndSettle(() => game.editSheet(brann.character, "hp", 27), intervalMs);
      await driver.runAndSettle(() => game.editSheet(brann.character, "hp", 22), 10_000);
      await expect(brann).toHaveState({ hp: 22, bar: 22, sheetHp: 22 });
    },
  );
});

describe("sandbox 1.0", () => {
  test.each(QUIRK_PROFILES)(
    "with %s, the GM is warned once, and a spurious 0 HP is ignored",
    async (_, quirks) => {
      const driver = new GameDriver({ sandboxVersion: "1.0", quirks });
      const brann = driver.addHero();
      const sable = driver.addHero({ name: "Sable", sheet: 2024 });
      const goblin = driver.addMonster({ sheet: 2024 });
      expect((await driver.start()).text.match(/switch the sandbox/g)).toHaveLength(1);
      const laterOutputs = [
        await sable.typeInBar("-40"),
        await driver.restart(),
        await goblin.typeInBar("0"),
      ];
      for (const output of laterOutputs) expect(output).toHaveNoMessages();
      expect(sable.markers).toEqual([]);
      expect(await sable.getStatus()).toBeUndefined();
      for (const [creature, command] of [
        [sable, "!deathsave"],
        [goblin, "!hk init"],
      ]) {
        expect((await creature.sendAsGm(command)).text).toMatch("sandbox 1.0");
      }
      await brann.typeInBar("0");
      expect(brann.markers).toEqual(["sleepy"]);
      expect(driver.turnOrder).toEqual([]);
    },
  );

  test("edits made before the switch are not replayed after it", async () => {
    const driver = new GameDriver({ sandboxVersion: "1.0" });
    const sable = driver.addHero({ sheet: 2024, linked: false });
    await driver.start();
    for (const hp of ["0", "-1", "-1", "-1", "30"]) await sable.typeInBar(hp);
    driver.game.sandboxVersion = "1.5";
    expect(await driver.restart()).toHaveNoMessages();
    await expect(sable).toHaveState({ hp: 30, carried: 0 });
  });

  test("adding a 2024 character later triggers the warning", async () => {
    const driver = new GameDriver({ sandboxVersion: "1.0" });
    await driver.start();
    const output = await driver.runAndSettle(() => driver.addHero({ sheet: 2024 }));
    expect(output.text.match(/switch the sandbox/g)).toHaveLength(1);
  });
});

describe.each(QUIRK_PROFILES)("a 2024 monster, with %s", (_, quirks) => {
  test("is read when it is first hit, and not at start-up", async () => {
    const driver = new GameDriver({ sheet: 2024, quirks });
    const goblin = driver.addMonster();
    const ogre = driver.addMonster({ constitution_mod: 3 });
    await driver.start({ "death-rule": "last-stand", rolls: "auto" });
    expect(driver.game.cost.sheetReads).toBe(0);
    await goblin.typeInBar("-3");
    driver.game.cost.sheetReads = 0;
    await driver.restart();
    expect(driver.game.cost.sheetReads).toBe(0);
    await ogre.typeInBar("-8");
    expect((await ogre.sendAsGm("!deathsave hero", 10)).text).toMatch("d20 10 + 3 = 13");
  });
});
