import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import {
  createCombatWithRollDue,
  createGameInCombat,
  triggerRollPrompt,
} from "../../support/combat-setups.ts";
import {
  COMBAT_CONFIGS,
  GAME_CONFIGS,
  LAST_STAND_SETTINGS,
  selectByDeathRule,
} from "../../support/game-configs.ts";
import { createGameAtZeroHp } from "../../support/game-setups.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";
  const dc = isPool ? 12 : 10;
  const button = isPool ? "constitution check" : "death save";
  const failedState = isPool ? { condition: "dying", saves: 2 } : { successes: 0, failures: 1 };
  const passedState = isPool ? { condition: "downed", saves: 3 } : { successes: 1, failures: 0 };

  test("a prompt accepts a bonus, and the card shows it as typed", async () => {
    for (const [answer, dice, expectedText] of [
      ["3", [9], "9 + 3 (bonus) = 12"],
      ["1d4 + 1", [9, 2], "9 + 3 (1d4+1) = 12"],
      ["[[1d4]]", [3, 9], "9 + 3 (1d4) = 12"],
    ]) {
      const combat = await createGameInCombat(config);
      const prompt = await triggerRollPrompt(config, combat);
      combat.driver.queueDice(...dice);
      const output = await prompt.click("With a bonus", combat.ann, { answer });
      expect(output.publicText).toMatch(`${expectedText} against DC ${dc}: success`);
    }
  });

  test("the GM rolls for an absent player from the card", async () => {
    const combat = await createGameInCombat(config);
    const card = await triggerRollPrompt(config, combat);
    combat.driver.queueDice(15);
    expect((await card.click("Roll for them")).publicText).toMatch(
      `d20 15 against DC ${dc}: success`,
    );
  });

  test("a second roll on the sheet counts only with Use this roll, once", async () => {
    const { brann, ann } = await createCombatWithRollDue(config);
    await brann.clickSheet(button, {}, 4);
    const offer = await brann.clickSheet(button, {}, 16);
    expect(offer).toBeVisibleOnlyTo(ann);
    await expect(brann).toHaveState(failedState);
    await (await offer.click("Use this roll", ann)).allowIfRequested();
    await expect(brann).toHaveState(passedState);
    expect((await offer.click("Use this roll", ann)).text).toMatch("no use for that roll");
    expect((await brann.clickSheet(button, {}, 3)).buttonLabels).toEqual(
      config.rule === "additional" ? ["Count it"] : [],
    );
  });

  test("a second roll that has been used cannot be referenced again", async () => {
    const { brann, ann } = await createCombatWithRollDue(config);
    await brann.clickSheet(button, {}, 4);
    const offer = await brann.clickSheet(button, {}, 6);
    await (await offer.click("Use this roll", ann)).allowIfRequested();
    const [sheetRollFlag] = /--sheet \d+/.exec(offer.messages[0].buttons[0].command);
    expect((await brann.sendAsGm(`!deathsave use ${sheetRollFlag}`)).text).toMatch(
      "no use for that roll",
    );
  });

  test("a second roll that needs GM approval waits for Allow", async () => {
    const { driver, brann, ann } = await createCombatWithRollDue(config);
    await brann.clickSheet(button, {}, 4);
    const offer = await brann.clickSheet(button, {}, 16);
    await driver.clickNext(4);
    const request = await offer.click("Use this roll", ann);
    await expect(brann).toHaveState(failedState);
    await request.click("Allow");
    await expect(brann).toHaveState(passedState);
  });

  if (config.sheet === 2014) {
    test.each([
      [4, 16, "It had advantage", failedState, passedState],
      [16, 4, "It had disadvantage", passedState, failedState],
    ])(
      "of the sheet's %i and %i the first counts, until %s",
      async (firstDie, secondDie, label, before, after) => {
        const { brann, ann } = await createCombatWithRollDue(config);
        const output = await brann.clickSheet(button, { mode: "always" }, firstDie, secondDie);
        expect(output.publicText).toMatch("the first d20 counts");
        expect(
          output.buttonLabels.filter((buttonLabel) => buttonLabel.startsWith("It had")),
        ).toEqual([label]);
        await expect(brann).toHaveState(before);
        await (await output.click(label, ann)).allowIfRequested();
        await expect(brann).toHaveState(after);
      },
    );

    test("a second d20 that changes nothing gets no button", async () => {
      const { brann } = await createCombatWithRollDue(config);
      const output = await brann.clickSheet(button, { mode: "always" }, 13, 17);
      expect(output.buttonLabels.join()).not.toMatch("It had");
    });

    test("an unparsable modifier is reported, with Add a bonus", async () => {
      const query = "[[?{Aura|0}]]";
      const { brann, ann } = await createCombatWithRollDue({
        ...config,
        global_save_mod: query,
        constitution_mod: query,
      });
      const output = await brann.sendAsPlayer("!deathsave", 9);
      expect(output.publicText).toMatch("could not read");
      await (await output.click("Add a bonus", ann, { answer: "3" })).allowIfRequested();
      await expect(brann).toHaveState(passedState);
    });

    test("Medicine whose second d20 would stabilize is offered for advantage", async () => {
      const { brann, sable, bo } = await createCombatWithRollDue(config);
      await brann.sendAsPlayer("!deathsave", 4);
      const offer = await sable.clickSheet("medicine", { mode: "always" }, 2, 12);
      expect(offer.text).toMatch("If it had advantage, Medicine 15");
      await offer.click("Stabilize Brann", bo);
      await expect(brann).toHaveState({ condition: "stable" });
    });
  } else {
    test("exhaustion is reported, and one click subtracts it", async () => {
      const { brann } = await createCombatWithRollDue({
        ...config,
        integrants: { tired: { type: "Exhaustion", value: 2 } },
      });
      const output = await brann.sendAsPlayer("!deathsave", 13);
      expect((await output.click("Take off exhaustion")).publicText).toMatch(
        "13 - 4 (exhaustion) = 9",
      );
      await expect(brann).toHaveState(failedState);
    });
  }
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  const unchangedState = selectByDeathRule(
    environment,
    { successes: 0, failures: 0 },
    { saves: 3, rollDue: true },
  );

  describe("a plain d20", () => {
    const bonuses = { death_save_bonus: 2, constitution_mod: 2 };

    async function createGameAwaitingRoll() {
      const testGame = await createTestGame({ ...environment, ...bonuses });
      await testGame.driver.openTracker(testGame.goblin, testGame.brann, testGame.wolf);
      await testGame.brann.typeInBar("0");
      if (environment.settings["death-rule"] === "additional") await testGame.driver.clickNext();
      return testGame;
    }

    test.each([
      ["/r 1d20", "d20 11 + 2 = 13"],
      ["/r 1d20+1", "d20 11 + 1 = 12"],
      ["I roll [[1d20]]", "d20 11 + 2 = 13"],
    ])("sent as %s can be used as the due roll with one click", async (text, sum) => {
      const { ann, brann } = await createGameAwaitingRoll();
      const offer = await brann.sendAsPlayer(text, 11);
      expect(offer).toBeVisibleOnlyTo(ann);
      await expect(brann).toHaveState({ rollDue: true });
      expect((await offer.click("Use this roll", ann)).publicText).toMatch(sum);
      expect((await offer.click("Use this roll", ann)).text).toMatch("Not done");
      await expect(brann).toHaveState({
        rollDue: false,
        ...selectByDeathRule(environment, { successes: 1 }, { saves: 3 }),
      });
    });

    test("is ignored from another player", async () => {
      const { driver, gm, bo, brann } = await createGameAwaitingRoll();
      for (const player of [gm, bo])
        expect(await driver.sendChat(player, "/r 1d20")).toHaveNoMessages();
      await expect(brann).toHaveState({ rollDue: true });
    });
  });

  if (environment.settings["death-rule"] === "last-stand")
    test("a d20 still counts for the check if healing comes before the click", async () => {
      const { ann, brann } = await createTestGame(environment);
      await brann.typeInBar("-35");
      const offer = await brann.sendAsPlayer("/r 1d20", 17);
      await brann.sendAsGm("!hk heal 2");
      await (await offer.click("Use this roll", ann)).allowIfRequested();
      await expect(brann).toHaveState({ hp: -3, condition: "downed", saves: 3 });
    });

  test.each([
    ["shows no d20", "Brann", "[[14]]", "no d20"],
    ["contains no roll", "Brann", "14", "no d20"],
    ["names an unknown character", "Bran the Bold", "[[1d20]]", "that name"],
  ])("a due roll that %s is rejected with the reason", async (_, name, r1, reason) => {
    const { driver, ann, brann } = await createGameAtZeroHp(environment, "0");
    const rname = selectByDeathRule(environment, "Death Saving Throw", "Constitution");
    const fields = `{{charname=${name}}} {{rname=${rname}}} {{r1=${r1}}} {{normal=1}}`;
    const output = await driver.sendChat(ann, `&{template:simple} ${fields}`);
    expect(output.getTextFor(ann)).toMatch(new RegExp(`Not counted[^]*${reason}`));
    await expect(brann).toHaveState(unchangedState);
  });
});

test("a player can roll any time off the tracker and only when due on it; the GM can always roll", async () => {
  const { driver, brann, goblin } = await createTestGame({ hp: 0 });
  await brann.sendAsPlayer("!deathsave", 12);
  await driver.openTracker(goblin, brann);
  expect((await brann.sendAsPlayer("!deathsave")).text).toMatch("no death save due");
  await brann.sendAsGm("!deathsave", 12);
  await expect(brann).toHaveState({ successes: 2 });
});

test("a turn whose start was not detected allows one save", async () => {
  const { driver, brann, goblin } = await createTestGame({ hp: 0 });
  await driver.openTracker(brann, goblin);
  await brann.sendAsPlayer("!deathsave", 12);
  await brann.sendAsPlayer("!deathsave");
  await expect(brann).toHaveState({ successes: 1, failures: 0 });
});

test("a hero who is not dying gets their status", async () => {
  const { driver, game, ann } = await createTestGame();
  expect((await driver.sendChat(ann, "!deathsave")).getTextFor(ann)).toMatch("HP 30/30");
  expect(game.dice.history).toEqual([]);
});

test("a sheet roll by name counts only for a character that the sender controls", async () => {
  const { driver, game, bo, brann } = await createTestGame({
    hp: 0,
    quirks: { rollsCarryCharacterId: false },
  });
  const twin = driver.addHero({ hp: 0, player: bo });
  await driver.wait();
  driver.queueDice(4);
  await driver.runAndSettle(() => game.clickSheet(bo, twin.character, "death save"));
  await expect(brann).toHaveState({ failures: 0 });
  await expect(twin).toHaveState({ failures: 1 });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("a prompt reports that its check has been rolled already", async () => {
    const { ann, brann } = await createTestGame({ ...environment, settings: LAST_STAND_SETTINGS });
    const prompt = await brann.typeInBar("-33");
    await brann.sendAsGm("!deathsave", 15);
    expect((await prompt.click("Roll Constitution check", ann)).text).toMatch("no such roll");
  });

  test("a save that was rolled early cannot be rolled early again", async () => {
    const { driver, brann, goblin, wolf } = await createTestGame(environment);
    await brann.typeInBar("0");
    await driver.openTracker(goblin, brann, wolf);
    for (const face of [14, 15]) await brann.clickSheet("death save", {}, face);
    await expect(brann).toHaveState({ successes: 1 });
    await driver.clickNext();
    await driver.clickBack();
    await brann.clickSheet("death save", {}, 16);
    await expect(brann).toHaveState({ successes: 1 });
  });
});

describe("two d20s", () => {
  const FIRST_D20_NOTE = "d20 4 (from the sheet; the first d20 counts, not the 17) against";

  test.each([
    ["always", FIRST_D20_NOTE],
    ["normal", "d20 4 (from the sheet) against"],
    ["advantage", "d20 17 (from the sheet) against"],
    ["disadvantage", "d20 4 (from the sheet) against"],
  ])("from the 2014 sheet are resolved according to the mode %s", async (mode, text) => {
    const { brann } = await createCombatWithRollDue({ rule: "last-stand" });
    expect((await brann.clickSheet("constitution check", { mode }, 4, 17)).publicText).toMatch(
      text,
    );
  });
});
