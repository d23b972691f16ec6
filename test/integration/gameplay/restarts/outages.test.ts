import { describe, expect, test } from "vitest";
import {
  createTestGame,
  ENVIRONMENTS,
  GameDriver,
} from "../../../../simulator/driver/game-driver.ts";
import { DEFAULT_QUIRKS } from "../../../../simulator/roll20/quirks.ts";
import { DEATH_RULES, LAST_STAND_SETTINGS } from "../../../support/game-configs.ts";
import {
  createGameWithEdits,
  rollBackAndRestart,
  runWhileStopped,
} from "../../../support/restarts.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  describe("after an outage", () => {
    test("no card is sent if nothing changed", async () => {
      const { driver, brann, goblin } = await createGameWithEdits(environment);
      await brann.typeInBar("-30");
      await goblin.typeInBar("-3");
      expect(await runWhileStopped(driver)).toHaveNoMessages();
    });

    test("failures ticked during the outage are kept, and only the GM is notified", async () => {
      const { driver, gm, brann, createSheetEdit } = await createGameWithEdits(environment);
      await brann.typeInBar("-30");
      const output = await runWhileStopped(
        driver,
        createSheetEdit("deathsave_fail1", "on"),
        createSheetEdit("deathsave_fail2", "on"),
      );
      await expect(brann).toHaveState({
        failures: 2,
        deathSaveBoxes: { failures: 2 },
        markers: ["sleepy", "skull@2"],
      });
      expect(output.messages).toHaveLength(1);
      expect(output).toBeVisibleOnlyTo(gm);
    });

    test("Death Saves spent during the outage stay spent", async () => {
      const { driver, brann, createSheetEdit } = await createGameWithEdits(environment, {
        settings: LAST_STAND_SETTINGS,
      });
      await runWhileStopped(
        driver,
        createSheetEdit("deathsave_succ1", "on"),
        createSheetEdit("deathsave_succ2", "on"),
      );
      await expect(brann).toHaveState({ saves: 1, condition: "up" });
    });

    test.each(DEATH_RULES)("under %s, new temporary HP absorbs no earlier hit", async (rule) => {
      const { driver, brann, createSheetEdit } = await createGameWithEdits(environment, {
        settings: { "death-rule": rule },
      });
      const output = await runWhileStopped(
        driver,
        createSheetEdit("hp", 12),
        createSheetEdit("hp_temp", 10),
      );
      await expect(brann).toHaveState({ hp: 12, bar: 12, tempHp: 10 });
      expect(output.text).toMatch("from 30 to 12");
    });

    test.each(DEATH_RULES)("under %s, old temporary HP absorbs nothing either", async (rule) => {
      const { driver, brann, createBarEdit } = await createGameWithEdits(environment, {
        settings: { "death-rule": rule },
      });
      await brann.editSheet("hp_temp", 10);
      await runWhileStopped(driver, createBarEdit("-18"));
      await expect(brann).toHaveState({ hp: 12, bar: 12, tempHp: 10 });
    });

    test.each([
      ["additional", { carried: 1 }],
      ["last-stand", { saves: 2 }],
    ])(
      "under %s, a dead hero whose HP was raised manually is revived, at the usual cost",
      async (rule, cost) => {
        const { driver, brann, createSheetEdit } = await createGameWithEdits(environment, {
          settings: { "death-rule": rule },
        });
        await brann.sendAsGm("!deathsave kill");
        await runWhileStopped(driver, createSheetEdit("hp", 10));
        await expect(brann).toHaveState({ hp: 10, bar: 10, condition: "up", ...cost });
        expect(brann.markers).not.toContain("dead");
      },
    );

    test("a Death Save ticked for a resurrection is not charged again", async () => {
      const { driver, brann, createSheetEdit } = await createGameWithEdits(environment, {
        settings: LAST_STAND_SETTINGS,
      });
      await brann.sendAsGm("!deathsave kill");
      await runWhileStopped(
        driver,
        createSheetEdit("hp", 10),
        createSheetEdit("deathsave_succ1", "on"),
      );
      await expect(brann).toHaveState({ condition: "up", saves: 2 });
    });

    test("a hero healed to full has no old save rolled", async () => {
      const { driver, game, brann, createSheetEdit } = await createGameWithEdits(environment);
      for (const barInput of ["0", "5", "0", "5", "0", "5", "0"]) await brann.typeInBar(barInput);
      await expect(brann).toHaveState({ rollDue: true, failures: 2 });
      driver.queueDice(2);
      await runWhileStopped(driver, createSheetEdit("hp", 30));
      await expect(brann).toHaveState({ hp: 30, condition: "up", carried: 2 });
      expect(game.dice.queuedFaces).toEqual([2]);
    });

    test("a hero who got up and cleared that knock-down's ticks carries one failure", async () => {
      const { driver, brann, createSheetEdit } = await createGameWithEdits(environment);
      await brann.typeInBar("-30");
      await brann.sendAsPlayer("!deathsave", 2);
      const output = await runWhileStopped(
        driver,
        createSheetEdit("hp", 9),
        createSheetEdit("deathsave_fail1", "0"),
      );
      await expect(brann).toHaveState({
        condition: "up",
        carried: 1,
        deathSaveBoxes: { failures: 1 },
      });
      expect(output.buttonLabels).not.toContain("Accept");
    });

    test("accumulated hits are not massive damage, and count as a knock-down", async () => {
      const { driver, brann, createBarEdit } = await createGameWithEdits(environment);
      await runWhileStopped(driver, createBarEdit("-29"), createBarEdit("-40"));
      await expect(brann).toHaveState({ hp: 0, bar: 0, condition: "dying", failures: 0 });
      await brann.typeInBar("+5");
      await expect(brann).toHaveState({ carried: 1 });
    });

    test.each(["ask", "auto"])(
      "with rolls %s, a check is prompted for, not rolled",
      async (rolls) => {
        const { driver, ann, brann, createSheetEdit } = await createGameWithEdits(environment, {
          settings: { ...LAST_STAND_SETTINGS, rolls },
        });
        const output = await runWhileStopped(driver, createSheetEdit("hp", 0));
        await expect(brann).toHaveState({ condition: "downed", rollDue: true, saves: 3 });
        driver.queueDice(15);
        await output.click("Roll Constitution check", ann);
        await expect(brann).toHaveState({ condition: "downed", rollDue: false });
      },
    );

    test("accumulated damage below minus the maximum does not kill, even after another restart", async () => {
      const { driver, brann, createBarEdit } = await createGameWithEdits(environment, {
        settings: LAST_STAND_SETTINGS,
      });
      await runWhileStopped(driver, createBarEdit("-65"));
      await driver.restart();
      await expect(brann).toHaveState({ condition: "downed", saves: 3, rollDue: true });
    });

    test("clearing a box that would refund a loss needs Accept", async () => {
      const { driver, brann, createSheetEdit } = await createGameWithEdits(environment);
      await brann.sendAsGm("!hk set carried 1");
      const output = await runWhileStopped(driver, createSheetEdit("deathsave_fail1", "0"));
      await expect(brann).toHaveState({ carried: 1, deathSaveBoxes: { failures: 1 } });
      await output.click("Accept");
      await expect(brann).toHaveState({ carried: 0, deathSaveBoxes: { failures: 0 } });
    });

    test("a whole party's changes are one card", async () => {
      const { driver, game, bo, brann, createSheetEdit } = await createGameWithEdits(environment);
      const sable = driver.addHero({ name: "Sable", player: bo });
      await driver.wait();
      const output = await runWhileStopped(driver, createSheetEdit("hp", 12), () =>
        game.editSheet(sable.character, "hp", 0),
      );
      expect(output.messages).toHaveLength(1);
      expect(output.text).toMatch(/Brann.*Sable|Sable.*Brann/s);
      await expect(brann).toHaveState({ hp: 12 });
    });

    test("turns that passed during the outage are not applied, and the next one is", async () => {
      const { driver, game, brann, goblin, wolf } = await createGameWithEdits(environment, {
        settings: LAST_STAND_SETTINGS,
      });
      await driver.openTracker(goblin, wolf, brann);
      await brann.typeInBar("-31");
      await brann.sendAsPlayer("!deathsave", 2);
      const stepForward = () => game.tracker.stepForward();
      await runWhileStopped(driver, stepForward, stepForward);
      driver.queueDice(3);
      await driver.clickNext(2);
      await expect(brann).toHaveState({ hp: -1 });
      await driver.clickNext();
      await expect(brann).toHaveState({ hp: -4 });
    });
  });
});

test("a corrupt history entry discards only that creature's history", async () => {
  const { driver, game, brann, goblin } = await createTestGame();
  await goblin.typeInBar("-2");
  for (const barInput of ["0", "5"]) await brann.typeInBar(barInput);
  const state = JSON.parse(game.snapshotState());
  state.HardKnocks.creatures[brann.character.id].history[0].entries[0].action.amount = null;
  const output = await rollBackAndRestart(driver, JSON.stringify(state));
  expect(output.text).not.toMatch("backup");
  await expect(brann).toHaveState({ hp: 5, carried: 1 });
  expect((await brann.sendAsGm("!hk undo")).text).toMatch("nothing to undo");
  await goblin.sendAsGm("!hk undo");
  await expect(goblin).toHaveState({ bar: 7 });
});

test.each(["1e999", "-1e999", "9".repeat(400), "-1e308", "NaN"].map((text) => [text]))(
  "no non-finite number is stored for the bar input %$",
  async (text) => {
    const { driver, game, brann, goblin } = await createTestGame({
      settings: { "death-rule": "off" },
    });
    for (const field of ["hp", "hp_temp", "hp_max", "hit_dice"]) await brann.editSheet(field, text);
    await brann.typeInBar(text);
    await goblin.typeInBar(text);
    await driver.openTracker({ id: brann.id, pr: text }, { id: goblin.id, pr: 3 });
    await brann.editSheet("perception_bonus", text);
    await brann.sendAsGm("!hk init");
    JSON.stringify(game.state, (_, value) => {
      if (typeof value === "number") expect(Number.isFinite(value)).toBe(true);
      return value;
    });
    expect((await driver.restart()).text).not.toMatch("kept aside");
  },
);

test.each(ENVIRONMENTS)("a negative maximum is never stored on %s", async (_, environment) => {
  const { driver, brann } = await createTestGame({ ...environment, max: -5 });
  await brann.sendAsGm("!hk reset");
  await brann.typeInBar("-2");
  expect(await driver.restart()).toHaveNoMessages();
});

describe.each([0, 400, 1500])("on a 2024 sheet that takes %i ms", (sheetLatency) => {
  const quirks = {
    ...DEFAULT_QUIRKS,
    negativeBarJumpsBack: true,
    negativeHpReturns: true,
    sheetLatency,
  };

  test.each([
    ["a hero", {}],
    ["a monster made a hero", { npc: 1, player: null }],
  ])(
    "%s knocked down in an outage is not hit again when the sheet resends the negative HP",
    async (_, options) => {
      const driver = new GameDriver({ sheet: 2024, quirks });
      const brann = driver.addHero({ hp: 6, ...options });
      await driver.start();
      await runWhileStopped(driver, () => driver.game.typeInBar(brann.token, "-7"));
      await brann.sendAsGm("!hk set role hero");
      await expect(brann).toHaveState({ condition: "dying", failures: 0, bar: 0 });
    },
  );
});

test.each(ENVIRONMENTS)(
  "on %s, a hero who was reset and then knocked down in an outage is down",
  async (_, environment) => {
    for (const linked of [true, false]) {
      const { driver, game, brann } = await createTestGame({ ...environment, linked });
      await brann.sendAsGm("!hk reset");
      await runWhileStopped(driver, () => game.typeInBar(brann.token, "-33"));
      await expect(brann).toHaveState({ bar: 0, markers: expect.arrayContaining(["sleepy"]) });
    }
  },
);
