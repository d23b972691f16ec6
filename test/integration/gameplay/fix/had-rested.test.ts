import { describe, expect, test } from "vitest";
import { createGameInCombat } from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../../support/game-configs.ts";

describe.each(COMBAT_CONFIGS.filter(([, { rule }]) => rule === "additional"))(
  "under %s",
  (_, config) => {
    /** Knocks Brann down with one carried failure and his shield at 10 of 20 HP. */
    async function createGameAfterCarriedKnockDown() {
      const testGame = await createGameInCombat({
        ...config,
        shield: "Shield",
        tools: ["Smith's Tools"],
      });
      for (const field of ["shield-hp 10", "carried 1"])
        await testGame.brann.sendAsGm(`!hk set ${field}`);
      return { ...testGame, card: await testGame.brann.typeInBar("-32") };
    }

    test("Had rested is a fifth button on the knock-down's card, with no whisper to the GM", async () => {
      const { gm, card } = await createGameAfterCarriedKnockDown();
      expect(card.publicText.match(/\[.*?\]/g)).toHaveLength(5);
      expect(card.publicText).toMatch("[Had rested]");
      expect(card.getTextFor(gm)).toBe(card.publicText);
    });

    test("Had rested asks the GM, and removes only the carried failures", async () => {
      const { ann, brann, card } = await createGameAfterCarriedKnockDown();
      const request = await card.click("Had rested", ann);
      await expect(brann).toHaveState({ failures: 1 });
      await request.click("Allow");
      await expect(brann).toHaveState({ hp: 0, failures: 0, carried: 0, shield: { hp: 10 } });
    });

    test("Had rested persists after an earlier hit is amended", async () => {
      const { brann } = await createGameInCombat(config);
      await brann.sendAsGm("!hk set carried 1");
      await brann.typeInBar("-4");
      const first = await brann.sendAsGm("!hk fix");
      await (await brann.typeInBar("-32")).click("Had rested");
      await first.click("Half damage");
      await expect(brann).toHaveState({ condition: "dying", failures: 0 });
    });

    test("Had rested reverts the immediate save", async () => {
      const { brann } = await createGameInCombat(config);
      for (const barInput of ["0", "5", "0", "5", "0", "5", "0"]) await brann.typeInBar(barInput);
      await brann.sendAsPlayer("!deathsave", 4);
      await brann.sendAsGm("!hk fix rested");
      await expect(brann).toHaveState({ condition: "dying", failures: 0, rollDue: false });
    });

    test("rolling initiative does not prompt about a rest", async () => {
      const { driver, brann } = await createGameAfterCarriedKnockDown();
      await brann.typeInBar("5");
      await driver.openTracker();
      expect((await brann.sendAsPlayer("!hk init")).buttonLabels).toEqual([]);
    });
  },
);
