import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameWithShield, createGameWithShieldInCombat } from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  /** Returns the fields of an untyped, equipped item, so only `name` identifies a shield. */
  const createItemFields = (name) =>
    environment.sheet === 2024
      ? { integrants: { item: { type: "Item", name, equipData: { equipped: true } } } }
      : {
          "repeating_inventory_-Row_1_itemname": name,
          "repeating_inventory_-Row_1_itemmodifiers": "Item Type: , AC: 2",
        };

  test.each([
    ...["Shield", "Sentinel Shield"].map((name) => [name, 5]),
    ["Shield, +1", 7],
    ["Shield +2", 9],
    ["+1 Shield", 7],
    ...["Bouclier", "Escudo", "Schild", "Scudo", "Shield of Missile Attraction"].map((name) => [
      name,
      5,
    ]),
    ...["Bouclier en bois", "Escudo de madera", "Holzschild"].map((name) => [name, 3]),
  ])("%s with a blank type is a shield of DR %i", async (name, dr) => {
    const { brann } = await createTestGame({ ...environment, ...createItemFields(name) });
    await expect(brann).toHaveState({ shield: { dr } });
  });

  test.each([
    "Scroll of Shield",
    "Spell Scroll (Shield)",
    "Brooch of Shielding",
    "Ring of Mind Shielding",
    "Shield Guardian Amulet",
    "Parchemin de bouclier",
  ])("%s is not a shield", async (name) => {
    const { brann } = await createTestGame({ ...environment, ...createItemFields(name) });
    await expect(brann).toHaveState({ shield: null });
  });

  test.each([
    [["Armures légères", "Boucliers"]],
    [["Leichte Rüstung"]],
    [["Armaduras ligeras"]],
    [["Light Armor", "Αόρατο"]],
  ])("the armor list %j does not prevent a block", async (armor) => {
    const { brann } = await createTestGame({ ...environment, shield: "Shield", armor });
    await brann.sendAsPlayer("!shieldblock 9");
    await expect(brann).toHaveState({ hp: 28, shield: { hp: 18 } });
  });

  test("armor proficiencies without shields prevent the block, until the GM overrides them", async () => {
    const { brann } = await createGameWithShieldInCombat({
      ...environment,
      armor: ["Light Armor"],
    });
    expect(await brann.typeInBar("-12")).toHaveNoMessages();
    expect((await brann.sendAsPlayer("!shieldblock 9")).text).toMatch("not proficient");
    expect((await brann.sendAsPlayer("!shieldblock --force")).text).toMatch("Only the GM");
    expect(brann.bar).toBe(18);
    await (await brann.sendAsGm("!shieldblock")).click("Block anyway");
    expect(brann.bar).toBe(25);
  });

  test.each([
    ["Shield, +2", 9, 40],
    ["+1 Wooden Shield", 5, 22],
    ["Shield (+2 AC)", 5, 20],
    ["Shield (AC +2)", 5, 20],
  ])("a %j has DR %i and %i HP", async (name, dr, maxHp) => {
    await expect((await createGameWithShield(environment, name)).brann).toHaveState({
      shield: { dr, maxHp },
    });
  });
});

test.each([
  ["Ring of Mind Shielding", false],
  ["Scroll of Shield", false],
  ["Spell Scroll (Shield)", false],
  ["Shield Guardian Amulet", false],
  ["Shield, +1", true],
  ["Shield of Missile Attraction", true],
])("an untyped item called %s is a shield: %s", async (name, isShield) => {
  const { brann } = await createTestGame({ "repeating_inventory_-R_itemname": name });
  expect((await brann.getStatus()).shield !== null).toBe(isShield);
});
