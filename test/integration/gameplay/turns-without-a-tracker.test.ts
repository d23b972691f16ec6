import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";
import {
  createGameInLastStand,
  createGameWithAutoSaves,
  createGameWithFailedCheck,
  startCombat,
} from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  describe("with no tracker", () => {
    test("Next turn starts a turn of a Last Stand, and the next click ends it", async () => {
      const { brann } = await createGameWithFailedCheck(environment, 0);
      const first = await brann.sendAsGm("!hk turn --next");
      const second = await first.click("Next turn");
      expect(second.publicText).toMatch("The last turn");
      await expect(brann).toHaveState({ condition: "last-stand" });
      await second.click("Next turn");
      await expect(brann).toHaveState({ condition: "spent", hp: 30 });
    });

    test("a turn started by command is kept when the old tracker is reopened", async () => {
      const { driver, game, brann } = await startCombat(createGameWithFailedCheck(environment, 0));
      await driver.clickNext(2);
      await driver.runAndSettle(() => (game.tracker.open = false));
      await brann.sendAsGm("!hk turn");
      expect(await driver.runAndSettle(() => (game.tracker.open = true))).toHaveNoMessages();
      await expect(brann).toHaveState({ condition: "spent" });
    });

    test("!hk turn runs a complete turn", async () => {
      const { brann } = await createGameWithFailedCheck(environment, 0);
      for (let turn = 0; turn < 2; turn++) await brann.sendAsGm("!hk turn");
      await expect(brann).toHaveState({ condition: "spent" });
    });
  });

  describe("Play it out", () => {
    async function createDefeatedParty(settings = {}) {
      const testGame = await createTestGame({ ...environment, settings });
      const sable = testGame.driver.addHero({ name: "Sable", player: testGame.bo });
      await testGame.driver.wait();
      await testGame.driver.openTracker(testGame.goblin, testGame.brann, sable);
      for (const hero of [testGame.brann, sable]) await hero.typeInBar("-30");
      return { ...testGame, sable };
    }

    test("resolves every dying hero, on one card with one Undo", async () => {
      const { driver, gm, brann, sable, goblin } = await createDefeatedParty();
      driver.queueDice(5, 12, 1, 3, 20);
      const card = await driver.sendChat(gm, "!deathsave playout", goblin);
      await expect(brann).toHaveState({ condition: "dead" });
      await expect(sable).toHaveState({ condition: "up", hp: 1, carried: 1 });
      expect(card.messages.filter(({ recipients }) => recipients === "everyone")).toHaveLength(1);
      expect(card.buttonLabels.filter((label) => label === "Undo")).toHaveLength(1);
      await card.click("Undo");
      for (const hero of [brann, sable])
        await expect(hero).toHaveState({ condition: "dying", failures: 0 });
    });

    test("resolves only a selected hero, starting with a save that is due", async () => {
      const { driver, brann, sable } = await createDefeatedParty();
      await driver.clickNext();
      await brann.sendAsGm("!deathsave playout", 10, 11, 12, 2);
      await expect(brann).toHaveState({ condition: "stable" });
      await expect(sable).toHaveState({ condition: "dying" });
    });

    test("keeps secret saves secret", async () => {
      const { bo, brann } = await createDefeatedParty({ "secret-saves": "on" });
      const output = await brann.sendAsGm("!deathsave playout", 2, 3, 4);
      await expect(brann).toHaveState({ condition: "dead" });
      expect(output.getTextFor(bo)).not.toMatch(/Dies|dead|d20/i);
    });

    test("asks for confirmation if the heroes would bleed to death, and reports it in one line", async () => {
      const { game, gm, brann } = await createGameWithFailedCheck(environment, 3);
      game.dice.roll = () => 4;
      const confirmation = await brann.sendAsGm("!deathsave playout");
      expect(confirmation).toBeVisibleOnlyTo(gm);
      await expect(brann).toHaveState({ hp: 0 });
      expect((await confirmation.click("Bleed to death")).publicText).toMatch(
        "for 8 turns: 32 damage",
      );
      await expect(brann).toHaveState({ condition: "dead", hp: -30 });
    });

    test.each([
      ["the tracker is cleared", ({ driver }) => driver.openTracker()],
      [
        "the tracker is closed",
        ({ driver, game }) => driver.runAndSettle(() => (game.tracker.open = false)),
      ],
    ])("is offered to the GM, once, when %s", async (_, endCombat) => {
      const testGame = await createDefeatedParty();
      const output = await endCombat(testGame);
      expect(output.buttonLabels.filter((label) => label === "Play it out")).toHaveLength(1);
      expect(output.getTextFor(testGame.ann)).not.toMatch("Play it out");
      testGame.driver.queueDice(20, 20);
      await output.click("Play it out");
      for (const hero of [testGame.brann, testGame.sable])
        await expect(hero).toHaveState({ hp: 1 });
    });

    test("reports when no hero is dying", async () => {
      const { driver, gm } = await createTestGame(environment);
      expect((await driver.sendChat(gm, "!deathsave playout")).text).toMatch("no dying hero");
    });
  });

  test("off the tracker, a knock-down offers the GM the hero's next turn", async () => {
    const { driver, brann, goblin } = await createTestGame(environment);
    const knockDownCard = await brann.typeInBar("0");
    expect((await knockDownCard.click("Next turn")).buttonLabels).toContain("Roll death save");
    await brann.typeInBar("5");
    await driver.openTracker(goblin, brann);
    expect((await brann.typeInBar("0")).buttonLabels).not.toContain("Next turn");
  });

  test("a Last Stand that continues after the tracker ends offers the GM its turns", async () => {
    const { driver, brann } = await createGameInLastStand(environment);
    let output = await driver.openTracker();
    for (let turn = 0; turn < 3; turn++) output = await output.click("Next turn");
    await expect(brann).toHaveState({ condition: "spent" });
    expect(output.buttonLabels).toContain("Pass away");
  });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";

  test("Play it out is offered once, and includes a check that is still due", async () => {
    const { driver, game, brann, goblin } = await createGameInCombat(config);
    await brann.typeInBar("-33");
    expect(await goblin.typeInBar("-7")).toHaveNoMessages();
    const offer = await driver.runAndSettle(() => (game.tracker.open = false));
    game.dice.roll = (sides) => Math.min(sides, 4);
    const output = await offer.click("Play it out");
    if (isPool) await output.click("Bleed to death");
    await expect(brann).toHaveState({ condition: "dead" });
  });
});

test("a closed tracker counts as empty, and !hk turn runs a turn without it", async () => {
  const { driver, game, brann, getSaveCount } = await createGameWithAutoSaves();
  await driver.runAndSettle(() => (game.tracker.open = false));
  await driver.clickNext();
  expect(getSaveCount()).toBe(0);
  await brann.sendAsGm("!hk turn");
  expect(getSaveCount()).toBe(1);
});
