import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { createCombatWithRollDue, createGameInCombat } from "../../support/combat-setups.ts";
import { LAST_STAND_SETTINGS, QUIRK_PROFILES } from "../../support/game-configs.ts";
import {
  parseRollTotal,
  rollByScriptAndSheet,
  rollMedicineCheck,
} from "../../support/roll-totals.ts";

const RELIABLE_TALENT_FIELDS = {
  2014: { reliable_talent: 10, medicine_prof: "(@{pb}*@{medicine_type})" },
  2024: {
    integrants: {
      talent: { type: "Features", name: "Reliable Talent" },
      skill: {
        ...{ type: "Proficiency", category: "Skill" },
        ...{ proficiency: "Medicine", proficiencyLevel: "Proficient" },
      },
    },
  },
};

/** Attributes of a character last saved by an early version of the 2014 sheet. */
const LEGACY_SHEET_FIELDS = { version: "1.6" };

describe.each(QUIRK_PROFILES)("The 2014 sheet's global modifiers, with %s", (_, quirks) => {
  const blessOptions = { quirks, death_save_bonus: 1, global_save_mod: "[[1d4[BLESS]+2[Aura]]]" };

  test("the button and the sheet give the same result for the same dice", async () => {
    const buttonGame = await createGameInCombat(blessOptions);
    await buttonGame.brann.typeInBar("0");
    const prompt = await buttonGame.driver.clickNext();
    buttonGame.driver.queueDice(4, 3);
    expect((await prompt.click("Roll death save", buttonGame.ann)).publicText).toMatch(
      "d20 4 + 1 + 3 (BLESS 1d4) + 2 (Aura) = 10 against DC 10: success",
    );
    const { driver, brann } = await createGameInCombat(blessOptions);
    await brann.typeInBar("0");
    await driver.clickNext();
    expect((await brann.clickSheet("death save", {}, 4, 3)).publicText).toMatch(
      "= 10 (from the sheet) against DC 10: success",
    );
  });

  test("Bless also applies to an automatic save", async () => {
    const { driver, brann } = await createGameInCombat({
      ...blessOptions,
      settings: { rolls: "auto" },
    });
    await brann.typeInBar("0");
    driver.queueDice(4, 3);
    expect((await driver.clickNext()).publicText).toMatch("3 (BLESS 1d4) + 2 (Aura) = 10");
  });

  test("Guidance counts for Medicine and initiative, and Bless does not", async () => {
    const { driver, brann, sable, ann } = await createGameInCombat({
      ...blessOptions,
      global_skill_mod: "[[1d4[GUIDANCE]]]",
    });
    const hit = await sable.typeInBar("0");
    driver.queueDice(7, 3);
    expect((await hit.click("Medicine", ann)).publicText).toMatch("d20 7 + 3 (GUIDANCE 1d4) = 10");
    expect((await brann.sendAsPlayer("!hk init", 7, 2)).publicText).toMatch(
      "d20 7 + 2 (GUIDANCE 1d4) = 9",
    );
  });

  test("Bless applies only to saves, not to the Constitution check", async () => {
    const { brann } = await createGameInCombat({ ...blessOptions, rule: "last-stand" });
    await brann.typeInBar("0");
    expect((await brann.sendAsPlayer("!deathsave", 11)).publicText).toMatch(
      "d20 11 against DC 12: failure",
    );
  });
});

describe("the 2014 sheet", () => {
  test.each([
    ["1d4cs>5cf<0[Bless]", [2], 2],
    ["2d4kh1[Bless]", [2, 2], 2],
    ["-(1d4)[Bane]", [2], -2],
    ["1d4[Bless]+-1d4[Bane]+1[Cloak (+1)]", [4, 1], 4],
    ["(1d4[a]+2)*2[Odd]+1[]", [2], 9],
    ["1d4ro<1[Bless]", [1, 3], 3],
    ["@{wisdom_mod}[Aura]", [], 3],
    ["-@{strength_mod}[Curse]", [], 1],
    ["{@{strength_mod},1}kh1[Aura]", [], 1],
    ["[[floor(@{hp|max}/15)]]d4[Boon]", [1, 2], 3],
    ["@{Sable|medicine_bonus}[Aura]", [], 3],
    ["1d@{hitdie_final}[Boon]", [7], 7],
  ])(
    "with the save modifier %s and %j adds %i, as its button does",
    async (text, dice, expectedBonus) => {
      const fields = { global_save_mod: `[[${text}]]`, wisdom_mod: 3, strength_mod: -1 };
      expect(await rollByScriptAndSheet(fields, 5, ...dice)).toEqual([
        5 + expectedBonus,
        5 + expectedBonus,
      ]);
    },
  );

  test.each(["?{Aura 30|3}", "1d4!", "2 if near", "@{target|charisma_mod}", "@{loop}"])(
    "omits and reports %s, and a bonus can be added instead",
    async (text) => {
      const global_save_mod = `[[1d4[Bless]+${text}[Aura]+1[Cloak]]]`;
      const { driver, brann } = await createCombatWithRollDue({ global_save_mod, loop: "@{loop}" });
      expect((await brann.sendAsPlayer("!deathsave", 5, 2)).publicText).toMatch(
        `5 + 2 (Bless 1d4) + 1 (Cloak) = 8 (could not read, so left out: Aura ${text}) against`,
      );
      await driver.restart();
      await brann.sendAsPlayer("!deathsave add 3");
      await expect(brann).toHaveState({ successes: 1, failures: 0 });
    },
  );

  test("applies Jack of All Trades to the check, but no global modifier", async () => {
    const bard = { jack_bonus: "+1", constitution_mod: 2, global_skill_mod: "[[1d4[Guidance]]]" };
    expect(await rollByScriptAndSheet({ ...bard, rule: "last-stand" }, 5)).toEqual([8, 8]);
    expect(await rollByScriptAndSheet(bard, 5)).toEqual([5, 5]);
    const proficiencyDieGame = await createCombatWithRollDue({
      ...bard,
      jack_bonus: "+d2",
      rule: "last-stand",
    });
    expect(parseRollTotal(await proficiencyDieGame.brann.sendAsPlayer("!deathsave", 5, 2))).toBe(9);
  });

  test.each([
    [0, 15, 15],
    [1, 4, 15],
    [2, 4, 15],
    [3, 4, 4],
  ])(
    "at exhaustion %i with rolls of 15 and 4, totals %i on a check and %i on a save",
    async (level, checkTotal, saveTotal) => {
      const exhaustionFields = { exhaustion_level: level };
      const rollTotal = async (rule) =>
        parseRollTotal(
          await (
            await createCombatWithRollDue({ ...exhaustionFields, rule })
          ).brann.sendAsPlayer("!deathsave", 15, 4),
        );
      expect([await rollTotal("last-stand"), await rollTotal("additional")]).toEqual([
        checkTotal,
        saveTotal,
      ]);
      expect(await rollMedicineCheck(exhaustionFields, 15, 4)).toMatch(
        `Medicine: d20 ${checkTotal} `,
      );
      const { driver, brann } = await createGameInCombat(exhaustionFields);
      await brann.sendAsPlayer("!hk init", 15, 4);
      expect(driver.turnOrder).toContain(`Brann ${checkTotal}`);
    },
  );

  test("exhaustion and advantage on initiative cancel", async () => {
    const advantageFields = { initiative_style: "{@{d20},@{d20}}kh1" };
    const { game, brann } = await createGameInCombat({ exhaustion_level: 1, ...advantageFields });
    await brann.sendAsPlayer("!hk init");
    expect(game.dice.history).toHaveLength(1);
  });
});

describe("Reliable Talent", () => {
  test.each([2014, 2024])("applies only to a proficient skill on the %i sheet", async (sheet) => {
    const rogue = { sheet, ...RELIABLE_TALENT_FIELDS[sheet], medicine_bonus: 4 };
    expect(await rollMedicineCheck(rogue, 3)).toMatch(
      "d20 10 + 4 = 14 (rolled 3) against DC 10: success",
    );
    expect(await rollMedicineCheck(rogue, 12)).toMatch("d20 12 + 4 = 16 against");
    const { driver, brann } = await createGameInCombat(rogue);
    await brann.sendAsPlayer("!hk init", 3);
    expect(driver.turnOrder).toContain("Brann 3");
  });

  test("is read from a roll on the sheet", async () => {
    const { brann, sable, ann } = await createGameInCombat({
      ...RELIABLE_TALENT_FIELDS[2014],
      medicine_bonus: 4,
    });
    await sable.typeInBar("0");
    const offer = await brann.clickSheet("medicine", {}, 3);
    expect((await offer.click("Stabilize Sable", ann)).publicText).toMatch("d20 10 + 4 = 14");
  });
});

test("an aura that references another character's attribute reads it from that character", async () => {
  const { driver, brann } = await createTestGame({
    global_save_mod: "[[@{Sable|aura}[Aura]]]",
    charisma_mod: -1,
  });
  driver.addHero({ name: "Sable", aura: "@{charisma_mod}", charisma_mod: 4 });
  await brann.typeInBar("0");
  expect((await brann.sendAsPlayer("!deathsave", 6)).publicText).toMatch("= 10");
});

test("a proficiency die of d6 counts as a bonus of 3, so a rest mends a shield by 6", async () => {
  const { brann } = await createTestGame({ pb: "d6", shield: "Shield", tools: ["Smith's Tools"] });
  await brann.sendAsGm("!hk set shield-hp 5");
  await brann.sendAsGm("!hk rest short");
  await expect(brann).toHaveState({ shield: { hp: 11 } });
});

describe("a 2014 stat block", () => {
  async function rollInitiative(fields, command = "!hk init") {
    const { driver } = await createTestGame();
    const ogre = driver.addMonster({ name: "Ogre", ...fields });
    await driver.wait();
    await ogre.sendAsGm(command, 10);
    return driver.turnOrder;
  }

  test.each([
    ["no Perception", { wisdom_mod: 2 }, 12],
    ["a blank Perception", { wisdom_mod: 2, npc_perception: "" }, 12],
    ["a Perception of 0", { wisdom_mod: -2, npc_perception: 0 }, 10],
    ["only a Wisdom of 15", { ...LEGACY_SHEET_FIELDS, wisdom: 15 }, 12],
    ["only a Wisdom of 7", { ...LEGACY_SHEET_FIELDS, wisdom: 7 }, 8],
    [
      "only a Wisdom of 7, and a blank Perception",
      { ...LEGACY_SHEET_FIELDS, wisdom: 7, npc_perception: "" },
      8,
    ],
    [
      "a Wisdom of 7, and a Perception of +3",
      { ...LEGACY_SHEET_FIELDS, wisdom: 7, npc_perception: "+3" },
      13,
    ],
    ["a blank Wisdom", { ...LEGACY_SHEET_FIELDS, wisdom: "" }, 10],
    [
      "a formula for its initiative modifier",
      { ...LEGACY_SHEET_FIELDS, charisma: 16, initmod: "@{charisma_mod}" },
      13,
    ],
  ])("with %s rolls initiative by the rules", async (_, fields, total) => {
    expect(await rollInitiative(fields)).toEqual([`Ogre ${total}`]);
  });

  test("with only its scores rolls Stealth with Dexterity", async () => {
    const scores = { ...LEGACY_SHEET_FIELDS, dexterity: 18, wisdom: 7 };
    expect(await rollInitiative(scores, "!hk init stealth")).toEqual(["Ogre 14"]);
  });
});

describe("a 2014 hero with only ability scores", () => {
  test("adds Constitution to the check", async () => {
    const { brann } = await createTestGame({
      ...LEGACY_SHEET_FIELDS,
      constitution: 16,
      settings: LAST_STAND_SETTINGS,
    });
    await brann.typeInBar("0");
    expect((await brann.sendAsPlayer("!deathsave", 6)).publicText).toMatch("d20 6 + 3 = 9");
  });

  test("adds an aura that references a modifier to a death save", async () => {
    const aura = { charisma: 18, global_save_mod: "[[@{charisma_mod}[Aura]]]" };
    const { brann } = await createTestGame({ ...LEGACY_SHEET_FIELDS, ...aura });
    await brann.typeInBar("0");
    expect((await brann.sendAsPlayer("!deathsave", 6)).publicText).toMatch("= 10");
  });

  test("adds Wisdom to initiative", async () => {
    const { driver, brann } = await createTestGame({ ...LEGACY_SHEET_FIELDS, wisdom: 14 });
    await brann.sendAsPlayer("!hk init", 10);
    expect(driver.turnOrder).toEqual(["Brann 12"]);
  });
});

test("on the 2014 sheet the first of two always-rolled d20s counts, with the global modifier", async () => {
  const { brann } = await createTestGame({ hp: 0 });
  await brann.clickSheet("death save", { mode: "always" }, 4, 18);
  await brann.clickSheet("death save", { global: "1d4[BLESS]" }, 7, 3);
  await expect(brann).toHaveState({ failures: 1, successes: 1 });
});
