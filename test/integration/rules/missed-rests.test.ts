import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { takeLongRest } from "../../../simulator/roll20/rests.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { LAST_STAND_SETTINGS } from "../../support/game-configs.ts";
import {
  createGameAfterKnockDown,
  createGameWithCarriedFailure,
} from "../../support/game-setups.ts";

const closeTracker = (driver) => driver.runAndSettle(() => (driver.game.tracker.open = false));

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  describe("the Long rest prompt", () => {
    test.each([
      ["the sheet", (brann) => brann.editSheet("hp", 30)],
      ["the bar", (brann) => brann.typeInBar("+25")],
      ["a command", (brann) => brann.sendAsGm("!hk heal 40")],
    ])(
      "follows full healing by %s, and clears the failures only on a click",
      async (_name, heal) => {
        const { ann, bo, gm, brann } = await createGameWithCarriedFailure(environment);
        const output = await heal(brann);
        expect(output.getTextFor(ann).match(/\[Long rest\]/g)).toHaveLength(1);
        for (const player of [bo, gm]) expect(output.getTextFor(player)).not.toMatch("Long rest");
        await expect(brann).toHaveState({ carried: 1 });
        await output.click("Long rest", ann);
        await expect(brann).toHaveState({ hp: 30, carried: 0 });
      },
    );

    test("follows Hit Dice that were refilled before HP", async () => {
      const { brann } = await createGameAfterKnockDown(environment);
      await brann.editSheet("hit_dice", 4);
      expect((await brann.editSheet("hp", 30)).buttonLabels).toEqual(["Long rest"]);
    });

    test("is not sent if the sheet's rest is counted", async () => {
      const { driver, game, brann } = await createGameAfterKnockDown(environment);
      const output = await driver.runAndSettle(() => takeLongRest(game, brann.character), 6000);
      expect(output.buttonLabels).not.toContain("Long rest");
      await expect(brann).toHaveState({ carried: 0 });
    });

    test("is sent once, and again only after a fight or a knock-down", async () => {
      const { driver, brann, goblin } = await createGameWithCarriedFailure(environment);
      const hitAndHeal = async (entry) => {
        await brann.typeInBar(entry);
        return (await brann.editSheet("hp", 30)).buttonLabels.includes("Long rest");
      };
      expect(await hitAndHeal("-1")).toBe(true);
      await driver.restart();
      expect(await hitAndHeal("-1")).toBe(false);
      await driver.openTracker(goblin, brann);
      await driver.clickNext();
      expect(await hitAndHeal("-1")).toBe(false);
      await closeTracker(driver);
      expect(await hitAndHeal("-1")).toBe(true);
      expect(await hitAndHeal("-30")).toBe(true);
    });

    test("is not sent below full HP", async () => {
      const { brann } = await createGameWithCarriedFailure(environment);
      expect(await brann.typeInBar("29")).toHaveNoMessages();
    });

    test("is not sent under last-stand, which has no carried failures", async () => {
      const { brann } = await createTestGame({ ...environment, settings: LAST_STAND_SETTINGS });
      for (const entry of ["0", "5"]) await brann.typeInBar(entry);
      expect(await brann.typeInBar("30")).toHaveNoMessages();
    });
  });

  describe("Had rested", () => {
    test("is not offered for a second fall in one fight", async () => {
      const { brann } = await createGameInCombat(environment);
      for (const entry of ["-31", "+5"]) await brann.typeInBar(entry);
      const card = await brann.typeInBar("-6");
      await expect(brann).toHaveState({ failures: 1 });
      expect(card.buttonLabels).not.toContain("Had rested");
      expect((await card.click("Fix")).buttonLabels).not.toContain("Had rested");
    });

    test("is offered for the first fall of the next fight", async () => {
      const { driver, brann } = await createGameInCombat(environment);
      for (const entry of ["-31", "+5"]) await brann.typeInBar(entry);
      await driver.sendChat(driver.gm, "!hk init call");
      await (await brann.typeInBar("-6")).click("Had rested");
      await expect(brann).toHaveState({ condition: "dying", failures: 0 });
    });
  });
});
