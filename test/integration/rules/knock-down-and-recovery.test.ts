import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS, GameDriver } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { LAST_STAND_SETTINGS } from "../../support/game-configs.ts";
import { createGameWithFailedCheck, startCombat } from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  const is2024 = environment.sheet === 2024;

  test("the number of ticked boxes is six minus the pool, failures first, and tracks the setting", async () => {
    const { driver, gm, brann } = await createTestGame({
      ...environment,
      settings: LAST_STAND_SETTINGS,
    });
    await expect(brann).toHaveState({ deathSaveBoxes: { successes: 0, failures: 3 } });
    await brann.typeInBar("-31");
    await brann.sendAsPlayer("!deathsave", 2);
    await expect(brann).toHaveState({
      deathSaveBoxes: { successes: 1, failures: 3 },
      markers: ["pummeled", "half-heart@2", "sleepy"],
    });
    await driver.sendChat(gm, "!hk config saves 6");
    await expect(brann).toHaveState({ deathSaveBoxes: { successes: 0, failures: 1 }, saves: 5 });
  });

  test("a manually ticked box is a lost Death Save, and a cleared one is restored", async () => {
    const { brann } = await createTestGame({ ...environment, settings: LAST_STAND_SETTINGS });
    await brann.editSheet("deathsave_succ1", "on");
    const output = await brann.editSheet("deathsave_succ1", "0");
    await expect(brann).toHaveState({ saves: 2, deathSaveBoxes: { successes: 1, failures: 3 } });
    await output.click("Accept");
    await expect(brann).toHaveState({ saves: 3 });
  });

  test("boxes ticked before installation are imported as lost Death Saves", async () => {
    const driver = new GameDriver(environment);
    const brann = driver.addHero();
    for (const box of ["fail1", "fail2", "fail3", "succ1", "succ2"])
      await brann.editSheet(`deathsave_${box}`, "on");
    await driver.start();
    const output = await driver.sendChat(driver.gm, "!hk config death-rule last-stand");
    await expect(brann).toHaveState({ saves: 1, deathSaveBoxes: { successes: 2, failures: 3 } });
    expect(output.publicText).toMatch("Brann: 1 Death Save");
    expect(output.text).toMatch("Counted the boxes");
  });

  test("the script's own ticks for carried failures are not imported", async () => {
    const { driver, gm, brann } = await createTestGame({ ...environment, settings: { saves: 6 } });
    await brann.sendAsGm("!hk set carried 2");
    await driver.sendChat(gm, "!hk config death-rule last-stand");
    await expect(brann).toHaveState({ saves: 6, deathSaveBoxes: { successes: 0, failures: 0 } });
  });

  test("negative HP is kept, shown on cards, and survives a restart", async () => {
    const { driver, brann } = await createTestGame({
      ...environment,
      settings: LAST_STAND_SETTINGS,
    });
    expect((await brann.typeInBar("-39")).publicText).toMatch("HP -9/30");
    await brann.sendAsPlayer("!deathsave", 12);
    await driver.restart();
    await brann.typeInBar("-3");
    await brann.typeInBar("+7");
    const displayedHp = is2024 ? 0 : -5;
    await expect(brann).toHaveState({ hp: -5, bar: displayedHp, sheetHp: displayedHp });
    await brann.typeInBar("+7");
    await expect(brann).toHaveState({ hp: 2, condition: "up", bar: 2 });
  });

  test("a Constitution check on the sheet counts while one is due; a save does not", async () => {
    const { brann } = await createTestGame({
      ...environment,
      settings: LAST_STAND_SETTINGS,
      constitution_mod: 3,
    });
    expect(await brann.clickSheet("constitution check", {}, 2)).toHaveNoMessages();
    await brann.typeInBar("-31");
    expect((await brann.clickSheet("constitution save", {}, 2)).text).toMatch("not a saving throw");
    await brann.clickSheet("death save", {}, 15);
    await expect(brann).toHaveState({
      rollDue: true,
      saves: 3,
      deathSaveBoxes: { successes: 0, failures: 3 },
    });
    expect((await brann.clickSheet("constitution check", {}, 9)).publicText).toMatch("can speak");
    await expect(brann).toHaveState({ condition: "downed", rollDue: false, saves: 3 });
  });

  test("the hero bleeds, is healed, spends a turn waking, and is up", async () => {
    const { driver, brann, goblin } = await createTestGame({
      ...environment,
      settings: { ...LAST_STAND_SETTINGS, rolls: "auto" },
    });
    await driver.openTracker(goblin, brann);
    driver.queueDice(3, 4);
    await brann.typeInBar("-31");
    await driver.clickNext(2);
    await brann.sendAsGm("!hk heal 6");
    await driver.clickNext();
    await expect(brann).toHaveState({
      hp: 1,
      condition: "waking",
      markers: ["sleepy", "back-pain"],
    });
    await driver.clickNext();
    expect(brann.markers).toEqual(["back-pain"]);
  });

  test("a Downed hero is told that a check is due, then that they cannot act, also on their turn", async () => {
    const { driver, ann, brann, goblin } = await createTestGame({
      ...environment,
      settings: LAST_STAND_SETTINGS,
    });
    await driver.openTracker(goblin, brann);
    expect((await brann.typeInBar("-33")).publicText).toMatch("DC 12 Constitution check is due");
    expect((await brann.sendAsPlayer("!deathsave", 15)).publicText).toMatch("cannot act or move");
    expect((await driver.clickNext()).getTextFor(ann)).toMatch("cannot act or move");
  });

  test("bleeding reports its damage once", async () => {
    const { brann } = await createTestGame({ ...environment, settings: LAST_STAND_SETTINGS });
    await brann.typeInBar("-33");
    await brann.sendAsPlayer("!deathsave", 2);
    expect((await brann.sendAsGm("!hk turn", 3)).publicText.match(/\d+ damage/g)).toEqual([
      "3 damage",
    ]);
  });

  test("a Downed hero is told once what they can do on their turn", async () => {
    const { driver, brann } = await createGameInCombat({ ...environment, rule: "last-stand" });
    await brann.typeInBar("0");
    await brann.sendAsPlayer("!deathsave", 15);
    expect((await driver.clickNext(9)).text.match(/Downed on their turn/g)).toHaveLength(1);
  });

  test("the Downed turn reminder goes only to the player, or else to the GM", async () => {
    const settings = { "death-rule": "last-stand" };
    for (const player of [undefined, null]) {
      const { driver, gm, ann, brann } = await startCombat(
        createTestGame({ ...environment, settings, player }),
      );
      await brann.typeInBar("-33");
      await brann.sendAsGm("!deathsave", 15);
      const output = await driver.clickNext();
      expect(output.text).toMatch("Downed on their turn");
      expect(output).toBeVisibleOnlyTo(player === null ? gm : ann);
    }
  });

  describe("waking", () => {
    test("costs a turn in combat", async () => {
      const { driver, brann } = await startCombat(createGameWithFailedCheck(environment, 3));
      await brann.typeInBar("+5");
      expect((await driver.clickNext()).publicText).toMatch("Spends this turn waking up");
    });

    test("costs no turn in a later combat in which the healing is replayed", async () => {
      const { driver, brann, goblin, wolf } = await createGameWithFailedCheck(environment, 3);
      await brann.typeInBar("+5");
      await driver.openTracker(goblin, brann, wolf);
      await brann.sendAsGm("!hk correct 7");
      await expect(brann).toHaveState({ hp: 7, condition: "up" });
    });
  });
});
