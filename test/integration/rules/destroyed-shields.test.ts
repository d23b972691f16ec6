import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { QUIRK_PROFILES } from "../../support/game-configs.ts";
import { createGameWithShield, createGameWithShieldInCombat } from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("a destroyed shield is unequipped where the sheet allows, and Undo restores it", async () => {
    const { brann } = await createGameWithShieldInCombat(environment);
    const output = await brann.sendAsPlayer("!shieldblock 27");
    await expect(brann).toHaveState({
      markers: ["edge-crack"],
      ac: environment.sheet === 2014 ? 16 : 18,
    });
    expect(output.text).toMatch(environment.sheet === 2014 ? "unequipped" : "Lower AC");
    await output.click("Undo");
    await expect(brann).toHaveState({ shield: { hp: 12 }, ac: 18 });
  });

  test("a destroyed shield is re-equipped immediately when the GM sets its HP", async () => {
    const { brann } = await createGameWithShieldInCombat(environment);
    await brann.sendAsPlayer("!shieldblock 27");
    expect((await brann.sendAsGm("!hk set shield-hp 1")).text).toMatch("Shield 1/12");
    await expect(brann).toHaveState({ markers: ["broken-shield"], ac: 18 });
  });

  test("equipping a destroyed shield again asks the GM whether it is new", async () => {
    const { driver, brann } = await createGameWithShieldInCombat(environment);
    const setEquipped = (isEquipped) =>
      environment.sheet === 2014
        ? brann.editSheet("repeating_inventory_-Row_1_equipped", isEquipped ? "1" : "0")
        : driver.runAndSettle(() =>
            brann.sheet2024.updateStore(
              (store) => (store.integrants.integrants.item.equipData.equipped = isEquipped),
            ),
          );
    await brann.sendAsPlayer("!shieldblock 27");
    await setEquipped(false);
    const prompt = await setEquipped(true);
    await expect(brann).toHaveState({ shield: { hp: 0 } });
    expect(prompt.messages).toHaveLength(1);
    await prompt.click("Yes, a new shield");
    await expect(brann).toHaveState({ shield: { hp: 12 }, markers: [], ac: 18 });
    await setEquipped(false);
    await expect(brann).toHaveState({ shield: null });
    expect(await brann.typeInBar("-1")).toHaveNoMessages();
  });

  test("a destroyed shield's card leads to Repair, which asks the GM and restores full HP", async () => {
    const { ann, brann } = await createGameWithShield(environment);
    const card = await (await brann.sendAsPlayer("!shieldblock 46")).click("Shield", ann);
    expect(card.text).toMatch("0/20 HP, DR 5");
    const request = await card.click("Repair", ann);
    await expect(brann).toHaveState({ shield: { hp: 0 } });
    await request.click("Allow");
    await expect(brann).toHaveState({ shield: { hp: 20 }, markers: [], ac: 18 });
  });
});

describe.each(QUIRK_PROFILES)("a destroyed shield on the 2014 sheet, with %s", (_, quirks) => {
  const ROW_PREFIX = "repeating_inventory_-Row_1_";

  const SPARE_SHIELD_FIELDS = {
    "repeating_inventory_-Row_2_itemname": "Shield",
    "repeating_inventory_-Row_2_itemmodifiers": "Item Type: Shield, AC: 2",
    "repeating_inventory_-Row_2_equipped": "0",
  };

  const equipSpare = (brann) => brann.editSheet("repeating_inventory_-Row_2_equipped", "1");

  test.each([
    ["a custom AC", "custom_ac_flag", "2", 18, 16],
    ["a typed AC", "ac", 21, 21, 19],
    ["a magic shield's AC", `${ROW_PREFIX}itemmodifiers`, "Item Type: Shield, AC: 3", 19, 16],
  ])("lowers %s, and Undo restores it", async (_, field, value, originalAc, loweredAc) => {
    const { brann } = await createGameWithShieldInCombat({ quirks });
    await brann.editSheet(field, value);
    const output = await brann.sendAsPlayer("!shieldblock 27");
    await expect(brann).toHaveState({ ac: loweredAc });
    await output.click("Undo");
    await expect(brann).toHaveState({ ac: originalAc });
    expect(brann.readField(`${ROW_PREFIX}equipped`)).toBe("1");
  });

  test("whose bonus the sheet does not apply must be subtracted manually", async () => {
    const { brann } = await createGameWithShieldInCombat({
      quirks,
      [`${ROW_PREFIX}itemmodifiers`]: "",
    });
    expect((await brann.sendAsPlayer("!shieldblock 27")).text).toMatch("Lower AC by hand");
    await expect(brann).toHaveState({ ac: 18 });
  });

  test("is undone without losing a buff added since", async () => {
    const { brann } = await createGameWithShieldInCombat({
      quirks,
      "repeating_acmod_-F_global_ac_val": 5,
    });
    const output = await brann.sendAsPlayer("!shieldblock 27");
    await brann.editSheet("repeating_acmod_-F_global_ac_active_flag", "1");
    await output.click("Undo");
    await expect(brann).toHaveState({ ac: 23 });
  });

  test("that version 1.1 left under a custom AC adds nothing when it is undone", async () => {
    const { driver, game, brann } = await createGameWithShieldInCombat({
      quirks,
      custom_ac_flag: "2",
    });
    const output = await brann.sendAsPlayer("!shieldblock 27");
    await brann.editSheet("ac", 18);
    game.state.HardKnocks.sheets[brann.character.id].overrides["unequip:-Row_1"] = [
      { name: `${ROW_PREFIX}equipped`, originalValue: "1", writtenValue: "0" },
    ];
    await driver.restart();
    await output.click("Undo");
    expect([brann.ac, brann.readField(`${ROW_PREFIX}equipped`)]).toEqual([18, "1"]);
  });

  test("stays unequipped when the GM removes the next shield", async () => {
    const { brann } = await createGameWithShieldInCombat({ quirks, ...SPARE_SHIELD_FIELDS });
    await brann.sendAsPlayer("!shieldblock 27");
    await equipSpare(brann);
    await brann.sendAsGm("!shieldblock unequip");
    expect([brann.ac, brann.readField(`${ROW_PREFIX}equipped`)]).toEqual([18, "0"]);
  });
});
