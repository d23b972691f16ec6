import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameAtZeroHp, createGameWithCarriedFailure } from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("carried failures show in the boxes and on the token while up", async () => {
    const { brann } = await createGameWithCarriedFailure(environment);
    await expect(brann).toHaveState({
      deathSaveBoxes: { successes: 0, failures: 1 },
      markers: ["broken-heart@1", "back-pain"],
    });
    await brann.typeInBar("-5");
    await brann.sendAsGm("!deathsave stabilize", 1);
    await expect(brann).toHaveState({ deathSaveBoxes: { successes: 0, failures: 1 } });
    expect(brann.markers.sort()).toEqual(["back-pain", "chained-heart", "sleepy"]);
  });

  test("clearing a carried failure is reverted, until the GM accepts it", async () => {
    const { brann } = await createGameWithCarriedFailure(environment);
    const output = await brann.editSheet("deathsave_fail1", "0");
    await expect(brann).toHaveState({ carried: 1, deathSaveBoxes: { successes: 0, failures: 1 } });
    await output.click("Accept");
    await expect(brann).toHaveState({ carried: 0, deathSaveBoxes: { successes: 0, failures: 0 } });
  });

  test("a carried failure cleared while dying, once accepted, does not apply to the next knock-down", async () => {
    const { brann } = await createGameWithCarriedFailure(environment);
    await brann.typeInBar("-5");
    await (await brann.editSheet("deathsave_fail1", "0")).click("Accept");
    await expect(brann).toHaveState({ condition: "dying", failures: 0, carried: 0 });
    await brann.typeInBar("+5");
    await brann.typeInBar("-5");
    await expect(brann).toHaveState({ condition: "dying", failures: 1, carried: 1 });
  });

  test("a Hit Die counts when spent by the card's button, a sheet roll, or an edit of the count", async () => {
    const hitDice = environment.sheet === 2024 ? { hit_dice_max: 4 } : { hit_dice: [4, 4] };
    const spendMethods = [
      ({ ann }, card) => card.click("Spent Hit Dice", ann),
      ({ brann }) => brann.clickSheet("hit die"),
      ({ brann }) => brann.editSheet("hit_dice", 3),
    ];
    for (const spendHitDie of spendMethods) {
      const testGame = await createGameAtZeroHp({ ...environment, ...hitDice });
      await testGame.brann.typeInBar("+5");
      const card = await testGame.driver.sendChat(testGame.gm, "!hk rest short");
      await expect(testGame.brann).toHaveState({ carried: 1 });
      await spendHitDie(testGame, card);
      await expect(testGame.brann).toHaveState({
        carried: 0,
        deathSaveBoxes: { successes: 0, failures: 0 },
      });
    }
  });
});
