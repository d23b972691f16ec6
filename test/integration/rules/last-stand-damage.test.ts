import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import {
  formatDigitalRoll,
  rollTypedDamage,
  sendDamageCard2024,
  sendTemplate,
} from "../../support/damage-rolls.ts";
import { QUIRK_PROFILES } from "../../support/game-configs.ts";
import { createGameInLastStand } from "../../support/game-setups.ts";

/** Returns the lines of a maximized roll that follow "highest face". */
const getTotalLines = ({ publicText }) => publicText.split("highest face.\n")[1]?.split("\n");

const SMITE = [["2d8", "Radiant"]];
const SMITE_LINES = ["Damage: 16 Radiant", "If it adds to a critical hit: 32 Radiant"];

describe.each(ENVIRONMENTS)("maximized damage on %s", (_, environment) => {
  async function createGameAfterAttack() {
    const setup = await createGameInLastStand(environment);
    await setup.brann.clickSheet("attack", { name: "Flame Tongue", separateDamageRoll: true });
    return setup;
  }

  test("keeps its types apart, even if they rolled the same total", async () => {
    const { driver, brann } = await createGameAfterAttack();
    driver.queueDice(1, 2, 2);
    const output = await rollTypedDamage(brann, "Flame Tongue", [
      ["1d8+3", "Slashing"],
      ["2d6", "Fire"],
    ]);
    expect(getTotalLines(output)).toEqual(["Damage: 43 (19 Slashing, 24 Fire)"]);
  });

  test("adds up the rolls of one type", async () => {
    const { brann } = await createGameInLastStand(environment);
    const output = await rollTypedDamage(brann, "Blast", [
      ["1d8", "Fire"],
      ["1d6", "Fire"],
    ]);
    expect(getTotalLines(output)).toEqual(["Damage: 14 Fire"]);
  });

  test.each([
    ["Healing", "Healing: 19"],
    ["Temp HP", "Temporary HP: 19"],
  ])("of the type %s is not called damage, and is never critical", async (type, expected) => {
    const { brann } = await createGameAfterAttack();
    expect(getTotalLines(await rollTypedDamage(brann, "Spell", [["2d8+3", type]]))).toEqual([
      expected,
    ]);
    const mixed = await rollTypedDamage(brann, "Flame Tongue", [
      ["1d6", "Fire"],
      ["2d8+3", type],
    ]);
    expect(getTotalLines(mixed)).toEqual(["Damage: 12 Fire", expected]);
  });

  test("rolled on its own also gives its critical total, only after an attack", async () => {
    const { driver, brann } = await createGameInLastStand(environment);
    expect(getTotalLines(await rollTypedDamage(brann, "Divine Smite", SMITE))).toEqual([
      "Damage: 16 Radiant",
    ]);
    // On the 2014 sheet, this attack includes its own damage.
    await brann.clickSheet("attack");
    await driver.restart();
    expect(getTotalLines(await rollTypedDamage(brann, "Divine Smite", SMITE))).toEqual(SMITE_LINES);
  });

  test("with a DC has a critical total only if it is a smite", async () => {
    const { brann } = await createGameAfterAttack();
    const fireball = await rollTypedDamage(brann, "Fireball", [["8d6", "Fire"]], { dc: 14 });
    expect(getTotalLines(fireball)).toEqual(["Damage: 48 Fire", "DC: 30"]);
    const smite = await rollTypedDamage(brann, "Blinding Smite", SMITE, { dc: 14 });
    expect(getTotalLines(smite)).toEqual([...SMITE_LINES, "DC: 30"]);
  });

  test("typed as a plain roll after an attack gives its critical total, and a d20 has none", async () => {
    const { driver, ann } = await createGameAfterAttack();
    expect(getTotalLines(await driver.sendChat(ann, "/r 2d8+1"))).toEqual([
      "Roll: 17",
      "If it adds to a critical hit: 33",
    ]);
    expect(getTotalLines(await driver.sendChat(ann, "/r 1d20+1d4"))).toEqual(["Roll: 24"]);
  });

  test("does not follow an attack of a Last Stand that was undone", async () => {
    const { brann, card } = await createGameAfterAttack();
    await card.click("Undo");
    await brann.sendAsPlayer("!deathsave", 2);
    expect(getTotalLines(await rollTypedDamage(brann, "Divine Smite", SMITE))).toEqual([
      "Damage: 16 Radiant",
    ]);
  });

  test("shows a type with markup as text", async () => {
    const { brann } = await createGameInLastStand(environment);
    const output = await rollTypedDamage(brann, "Bolt", [["1d8", "[x](!hk undo) *y*"]]);
    expect(getTotalLines(output)).toEqual(["Damage: 8 [x](!hk undo) *y*"]);
    expect(output.messages[0].html).not.toMatch("[x]");
  });
});

describe.each(QUIRK_PROFILES)("with %s", (_, quirks) => {
  test("the 2014 sheet's global damage is split by type, and a higher level has the spell's", async () => {
    const { brann } = await createGameInLastStand({ quirks });
    const output = await sendTemplate(brann, "atkdmg", {
      ...{ rname: "Inflict Wounds", r1: "[[1d20+5]]", normal: 1, damage: 1, dmg1flag: 1 },
      ...{ dmg1: "[[3d10]]", dmg1type: "Necrotic", crit1: "[[3d10[CRIT]]]" },
      ...{ dmg2: "[[1d4]]", dmg2type: "Cold", crit2: "[[1d4[CRIT]]]" },
      ...{ hldmg: "[[1d10]]", hldmgcrit: "[[1d10]]" },
      globaldamage: "[[1d6[Hex]+2[Rage]+1d4[Favor]]]",
      globaldamagecrit: "[[1d6[Hex]+1d4[Favor]]]",
      globaldamagetype: "Necrotic/Rage/Radiant",
      charname: "Brann",
    });
    expect(getTotalLines(output)).toEqual([
      "Attack: 25",
      "Damage: 102 (92 Necrotic, 2 Rage, 8 Radiant)",
    ]);
  });

  test("the 2014 sheet's global damage with fewer types than rows stays together", async () => {
    const { brann } = await createGameInLastStand({ quirks });
    const output = await sendTemplate(brann, "dmg", {
      ...{ rname: "Bolt", dmg1flag: 1, dmg1: "[[1d10]]", dmg1type: "", charname: "Brann" },
      ...{ globaldamage: "[[1d6[A]+2[B]+1d4[C]]]", globaldamagetype: "Fire/Cold" },
    });
    expect(getTotalLines(output)).toEqual(["Damage: 22 (10 other, 12 Fire/Cold)"]);
  });

  test("the 2024 sheet's critical button is not doubled again, and its healing is named", async () => {
    const { brann } = await createGameInLastStand({ sheet: 2024, quirks });
    await brann.clickSheet("attack");
    const smite = await sendDamageCard2024(brann, "Divine Smite", [["4d8", "Radiant"]], {
      button: "crit",
    });
    expect(getTotalLines(smite)).toEqual(["Damage: 32 Radiant"]);
    const cure = await sendDamageCard2024(brann, "Cure Wounds", [["2d8+3", ""]], {
      category: "Healing",
    });
    expect(getTotalLines(cure)).toEqual(["Healing: 19"]);
  });
});

describe.each(ENVIRONMENTS)("Beyond20's damage in a Last Stand on %s", (_, environment) => {
  const TO_HIT = formatDigitalRoll("1d20", 7, 5);
  const SLASHING = formatDigitalRoll("1d8", 2, 3);
  const RADIANT = formatDigitalRoll("2d8", 5);
  const sheetFields = { charname: "Brann", damage: 1, dmg1flag: 1 };

  test("with Roll20's dice is split at each bar, and extra critical dice are the weapon's", async () => {
    const { brann } = await createGameInLastStand(environment);
    const output = await sendTemplate(brann, "atkdmg", {
      ...{ ...sheetFields, rname: "Greataxe", r1: "[[1d20 + 5]]", attack: 1, normal: 1 },
      ...{ dmg1: "[[1d12 + 3]]", dmg1type: "Slashing", crit1: "Crit: [[1d12]]" },
      ...{ dmg2flag: 1, dmg2: "2 | [[1d6]]", dmg2type: "Rage | Radiant" },
      crit2: "Crit: [[1d6]] | [[1d12]]",
    });
    expect(getTotalLines(output)).toEqual([
      "Attack: 25",
      "Damage: 53 (39 Slashing, 2 Rage, 12 Radiant)",
    ]);
  });

  test("does not add the slot's level to healing", async () => {
    const { brann } = await createGameInLastStand(environment);
    const output = await sendTemplate(brann, "dmg", {
      ...{ ...sheetFields, rname: "Cure Wounds", dmg1: "[[3d8 + 3]]", dmg1type: "Healing" },
      hldmg: "[[3]]rd Level",
    });
    expect(getTotalLines(output)).toEqual(["Healing: 27"]);
  });

  test("does not add up the two grips of a versatile weapon", async () => {
    const { brann } = await createGameInLastStand(environment);
    const output = await sendTemplate(brann, "atkdmg", {
      ...{ ...sheetFields, rname: "Longsword", r1: TO_HIT, normal: 1, dmg2flag: 1 },
      ...{ dmg1: SLASHING, dmg1type: "Slashing (1-Hand) Damage" },
      ...{ dmg2: formatDigitalRoll("1d10", 2, 3), dmg2type: "Slashing (2-Hand) Damage" },
    });
    expect(getTotalLines(output)[1]).toBe("Damage: 19 Slashing (1-Hand), 23 Slashing (2-Hand)");
  });

  test("with digital dice counts neither its own critical dice nor its totals", async () => {
    const { brann } = await createGameInLastStand(environment);
    const criticalDice = formatDigitalRoll("1d8", 4);
    const output = await sendTemplate(brann, "atkdmg", {
      ...{ ...sheetFields, rname: "Scimitar", r1: formatDigitalRoll("1d20", 20, 5), normal: 1 },
      ...{ dmg1: SLASHING, dmg1type: "Slashing Damage" },
      ...{ dmg2flag: 1, dmg2: criticalDice, dmg2type: "Slashing Critical Damage" },
    });
    expect(getTotalLines(output)).toEqual(["Attack: 25", "Damage: 19 Slashing"]);
    for (const [dmg1, dmg1type] of [
      [criticalDice, "Fire Critical Damage"],
      ["[[ 9 [5 + 4] = 5 + 4]]", "Total Damage"],
    ])
      expect(
        await sendTemplate(brann, "dmg", { damage: 1, dmg1flag: 1, dmg1, dmg1type }),
      ).toHaveNoMessages();
  });

  test.each([
    ["simple", { rname: "[Scimitar](!beyond20-rendered-roll-button-0.5)", r1: TO_HIT }],
    ["atk", { rname: "[Scimitar](!&#13;damage)", r1: "[[1d20 + 5]]" }],
  ])("is critical after an attack with a link in the template %s", async (template, fields) => {
    const { brann } = await createGameInLastStand(environment);
    await sendTemplate(brann, template, { charname: "Brann", ...fields, normal: 1, attack: 1 });
    const rollDamage = (rname, dmg1, dmg1type) =>
      sendTemplate(brann, "atkdmg", { ...sheetFields, rname, dmg1, dmg1type });
    expect(getTotalLines(await rollDamage("Scimitar", SLASHING, "Slashing Damage"))).toEqual([
      "Damage: 19 Slashing",
    ]);
    expect(getTotalLines(await rollDamage("Divine Smite", RADIANT, "Radiant Damage"))).toEqual(
      SMITE_LINES,
    );
  });

  test("in the plain template has an attack, a smite and healing", async () => {
    const { brann } = await createGameInLastStand(environment);
    const send = async (fields) => getTotalLines(await sendTemplate(brann, "default", fields));
    const attack = {
      ...{ name: "Brann", Scimitar: `{${TO_HIT}}`, "Slashing Damage": SLASHING },
      ...{ "Radiant Damage": RADIANT, Totals: "", "Total Damage": "[[ 10 [5 + 5] = 5 + 5]]" },
    };
    expect(await send(attack)).toEqual(["Attack: 25", "Damage: 51 (19 Slashing, 32 Radiant)"]);
    expect(await send({ name: "Divine Smite (Brann)", "Radiant Damage": RADIANT })).toEqual(
      SMITE_LINES,
    );
    expect(await send({ name: "Cure Wounds (Brann)", Healing: SLASHING })).toEqual(["Healing: 11"]);
  });

  test("in the plain template is critical after an attack with a link", async () => {
    const { brann } = await createGameInLastStand(environment);
    const send = async (fields) => getTotalLines(await sendTemplate(brann, "default", fields));
    await send({ name: "Brann", Scimitar: `{${TO_HIT}}`, "Roll Damages": "[Click](!beyond20-0)" });
    expect(await send({ name: "Scimitar (Brann)", "Slashing Damage": SLASHING })).toEqual([
      "Damage: 19 Slashing",
    ]);
  });
});

test("a macro's attack in the plain template counts its critical dice once", async () => {
  const { brann } = await createGameInLastStand({});
  const output = await sendTemplate(brann, "default", {
    ...{ name: "Brann", attack: "[[1d20+5]]", damage: "[[1d8+3]]", "Crit Damage": "[[1d8]]" },
  });
  expect(getTotalLines(output)).toEqual(["Attack: 25", "Damage: 19"]);
});
