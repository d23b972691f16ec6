import { describe, expect, test } from "vitest";
import { createRecordingGame } from "./recording-game.ts";

const PROFICIENT = "(@{pb}*@{stealth_type})";

describe.each([2014, 2024])("the %i sheet", (sheet) => {
  test.each([
    [{ dexterity: 16 }, { dexterity_mod: "3", stealth_bonus: "3", initiative_bonus: "3" }],
    [{ dexterity: 7 }, { dexterity_mod: "-2", initiative_bonus: "-2", perception_bonus: "0" }],
    [
      { dexterity_mod: 3, stealth_bonus: 7 },
      { stealth_bonus: "7", initiative_bonus: "3" },
    ],
    [{ level: 4 }, { pb: "2" }],
    [{ level: 5 }, { pb: "3" }],
    [{ level: 17 }, { pb: "6" }],
  ])("given %j, derives %j", (fields, totals) => {
    const { readField } = createRecordingGame({ sheet, fields });
    for (const [name, expected] of Object.entries(totals))
      expect(readField(name), name).toBe(expected);
  });

  test("rolls initiative with a Dexterity that has just been raised", async () => {
    const { game, character, click } = createRecordingGame({ sheet, fields: { dexterity: 12 } });
    game.editSheet(character, "dexterity", 18);
    await click("initiative", {}, 10);
    expect(Number(game.tracker.rows[0].pr)).toBe(14);
  });
});

describe("a level 5 hero with a Dexterity of 14", () => {
  const heroFields = { level: 5, dexterity: 14 };

  test.each([
    [{ stealth_prof: PROFICIENT }, "stealth_bonus", "5"],
    [{ stealth_prof: PROFICIENT, stealth_type: 2 }, "stealth_bonus", "8"],
    [{ jack_of_all_trades: "@{jack}" }, "stealth_bonus", "3"],
    [{ jack_of_all_trades: "@{jack}" }, "jack_bonus", "+1"],
    [{ jack_of_all_trades: "@{jack}" }, "dexterity_save_bonus", "2"],
    [{ jack_of_all_trades: "@{jack}", initmod: 5 }, "initiative_bonus", "8"],
    [{ init_tiebreaker: "@{dexterity}/100" }, "initiative_bonus", "2.14"],
    [{ dexterity_save_prof: "(@{pb})", globalsavemod: 1 }, "dexterity_save_bonus", "6"],
    [{ death_save_mod: 2, globalsavemod: 1 }, "death_save_bonus", "3"],
  ])("and %j has a 2014 %s of %s", (fields, name, expected) => {
    expect(
      createRecordingGame({ sheet: 2014, fields: { ...heroFields, ...fields } }).readField(name),
    ).toBe(expected);
  });

  test.each([
    ["Proficient", "5"],
    ["Expertise", "8"],
  ])("and %s in Stealth has a 2024 total of %s", (proficiencyLevel, expected) => {
    const skill = { type: "Proficiency", category: "Skill", proficiency: "Stealth" };
    const integrants = { skill: { ...skill, proficiencyLevel } };
    expect(
      createRecordingGame({ fields: { ...heroFields, integrants } }).readField("stealth_bonus"),
    ).toBe(expected);
  });
});

test("a stat block from an old version of the 2014 sheet has only its scores", () => {
  const { evaluate } = createRecordingGame({
    sheet: 2014,
    fields: { npc: 1, version: "1.6", wisdom: 15 },
  });
  expect(evaluate(`getAttrByName(id, "wisdom_mod")`)).toBe("0");
  expect(evaluate(`getAttrByName(id, "npc_perception")`)).toBe("@{wisdom_mod}");
});
