import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import {
  createCombatWithRollDue,
  createCombatWithShield,
  createGameInCombat,
  knockDown,
} from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("each of two equal heals on an ally reaches the GM, and each can be allowed", async () => {
    const { driver, bo, brann } = await createGameInCombat(config);
    await knockDown(config, brann);
    const first = await driver.sendChat(bo, "!hk heal 1", brann);
    const second = await driver.sendChat(bo, "!hk heal 1", brann);
    await first.click("Allow");
    await second.click("Allow");
    await expect(brann).toHaveState({ hp: 2 });
  });

  test("Allow on an ordinary heal answers the GM and the healer", async () => {
    const { driver, gm, bo, brann } = await createGameInCombat({ ...config, hp: 5 });
    const output = await (await driver.sendChat(bo, `!hk heal 5 --ids ${brann.id}`)).click("Allow");
    for (const reader of [gm, bo])
      expect(output.getTextFor(reader)).toMatch("Brann gets 5 healing");
  });

  test("a second click on one button is told that its request is waiting, however late", async () => {
    const { driver, gm, bo, brann } = await createGameInCombat(config);
    const card = await knockDown(config, brann);
    const request = await card.click("Stabilize", bo);
    await driver.wait(600_000);
    const repeat = await card.click("Stabilize", bo);
    expect(repeat.getTextFor(bo)).toMatch("Already waiting for the GM");
    expect(repeat.getTextFor(gm)).toBe("");
    await request.click("Allow");
    await expect(brann).toHaveState({ condition: "stable" });
  });

  describe("with a shield that each rest mends by 4", () => {
    async function createGameWithDamagedShield() {
      const setup = await createCombatWithShield(config, { tools: ["Smith's Tools"] });
      await setup.brann.sendAsGm("!hk set shield-hp 1");
      return setup;
    }

    test("three nights that one player asks for are three rests", async () => {
      const { brann } = await createGameWithDamagedShield();
      const requests = [];
      for (let night = 0; night < 3; night++)
        requests.push(await brann.sendAsPlayer("!hk rest long"));
      for (const request of requests) await request.click("Allow");
      await expect(brann).toHaveState({ shield: { hp: 13 } });
    });

    test("one night that two players ask for is one rest", async () => {
      const { brann, sable } = await createGameWithDamagedShield();
      const requests = [
        await brann.sendAsPlayer("!hk rest long"),
        await sable.sendAsPlayer("!hk rest long"),
      ];
      for (const request of requests) await request.click("Allow");
      await expect(brann).toHaveState({ shield: { hp: 5 } });
    });
  });

  test.each(["Stabilize", "Medicine"])(
    "%s outlasts a rest that skipped the dying hero",
    async (label) => {
      const { driver, gm, brann, sable } = await createGameInCombat(config);
      const card = await knockDown(config, brann);
      await driver.sendChat(gm, "!hk rest short");
      if (label === "Medicine") driver.queueDice(15);
      await card.click(label, gm, { selected: [sable] });
      await expect(brann).toHaveState({ condition: "stable" });
    },
  );

  test("the card of a hit on a stable hero has Medicine and Stabilize", async () => {
    const { brann } = await createGameInCombat(config);
    await (await knockDown(config, brann)).click("Stabilize");
    const hit = await brann.sendAsGm("!hk damage 2");
    expect(hit.publicText).toMatch(/\[Medicine]/);
    await hit.click("Stabilize");
    await expect(brann).toHaveState({ condition: "stable" });
  });

  test("an old Stabilize does not reach a later knock-down", async () => {
    const { brann } = await createGameInCombat(config);
    const card = await knockDown(config, brann);
    await brann.sendAsGm("!hk heal 5");
    await knockDown(config, brann);
    expect((await card.click("Stabilize")).text).toMatch("out of date");
    await expect(brann).toHaveState({ condition: "dying" });
  });

  test("Pass time outlasts a monster's death", async () => {
    const { gm, brann, goblin } = await createGameInCombat(config);
    await (await knockDown(config, brann)).click("Stabilize");
    const status = await brann.sendAsGm("!hk status");
    await goblin.typeInBar("0");
    await status.click("Pass time", gm, { answer: "6h" });
    await expect(brann).toHaveState({ hp: 1 });
  });

  test.each(["Shield block", "Give the damage"])(
    "%s refuses less damage than was seen, and stays usable",
    async (label) => {
      const { ann, brann } = await createCombatWithShield(config, { hp: 5 });
      const hit = await brann.typeInBar("0");
      expect((await hit.click(label, ann, { answer: "2" })).text).toMatch("took at least 5");
      await expect(brann).toHaveState({ hp: 0 });
      expect((await hit.click(label, ann, { answer: "9" })).publicText).toMatch(
        label === "Shield block" ? "9 - 5 DR" : "The hit was 9",
      );
    },
  );
});

test.each(ENVIRONMENTS)(
  "an old Next turn expires once the tracker runs again, on %s",
  async (_, environment) => {
    const { driver, game, brann } = await createCombatWithRollDue(
      { ...environment, rule: "last-stand", settings: { saves: 0 } },
      "-33",
    );
    await brann.sendAsPlayer("!deathsave", 2);
    const closed = await driver.runAndSettle(() => (game.tracker.open = false));
    await driver.runAndSettle(() => (game.tracker.open = true));
    await driver.clickNext(4);
    expect((await closed.click("Next turn")).text).toMatch("out of date");
    await expect(brann).toHaveState({ condition: "last-stand" });
  },
);
