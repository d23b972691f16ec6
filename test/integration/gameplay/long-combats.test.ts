import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";
import { createGameInLastStand } from "../../support/game-setups.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("three blasts on 40 monsters do not expire a hero's block offer", async () => {
    const { driver, gm, ann, brann, goblin } = await createGameInCombat({
      ...config,
      shield: "Shield",
    });
    const horde = Array.from({ length: 40 }, () =>
      driver.addToken(goblin, { bar1_value: 9, bar1_max: 9 }),
    );
    const offer = await brann.typeInBar("-13");
    for (let blast = 0; blast < 3; blast++) await driver.sendChat(gm, "!hk damage 1", ...horde);
    await offer.click("Shield block", ann);
    await expect(brann).toHaveState({ hp: 26 });
  });
});

describe.each(ENVIRONMENTS)("a Last Stand on %s", (_, environment) => {
  test("keeps its critical damage through a restart after the attack", async () => {
    const { driver, brann } = await createGameInLastStand(environment, { strength_mod: 3 });
    const attack = { separateDamageRoll: true, damage: "1d8" };
    await brann.clickSheet("attack", attack);
    await driver.restart();
    expect((await brann.clickSheet("damage", attack)).text).toMatch("Damage: 19");
  });

  test("says that a hero who is Downed in it cannot act", async () => {
    const { driver, brann } = await createGameInLastStand(environment);
    for (const output of [
      await brann.typeInBar("-33"),
      await driver.clickNext(),
      await brann.sendAsPlayer("!hk status"),
    ]) {
      expect(output.text).toMatch("cannot act");
      expect(output.text).not.toMatch("dodging");
    }
  });
});
