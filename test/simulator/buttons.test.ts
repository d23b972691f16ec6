import { describe, expect, test } from "vitest";
import { createRecordingGame, parseTemplateFields } from "./recording-game.ts";

describe("the 2014 sheet", () => {
  const createGame = (fields) => createRecordingGame({ sheet: 2014, fields });

  test.each([
    ["medicine", "^{medicine-u}", "15", "3"],
    ["sleight of hand", "^{sleight_of_hand-u}", "10", "3"],
    ["wisdom save", "^{wisdom-save-u}", "12", "4"],
    ["death save", "^{death-save-u}", "10", "4"],
    ["wisdom check", "^{wisdom-u}", "12", undefined],
  ])(
    "rolls %s, with its global modifier in a separate field",
    async (button, rname, r1, global) => {
      const { click } = createGame({
        medicine_bonus: 5,
        wisdom_mod: 2,
        global_skill_mod: "[[1d4[GUIDANCE]]]",
        global_save_mod: "[[1d4+1[BLESS]]]",
      });
      const fields = parseTemplateFields((await click(button, {}, 10, 3))[0]);
      expect(fields).toMatchObject({ rname, r1 });
      expect(fields.global).toBe(global);
    },
  );

  test("a monster rolls its listed skill", async () => {
    const [message] = await createGame({ npc: "1", npc_stealth: 6 }).click("stealth", {}, 10);
    expect(message.rolltemplate).toBe("npc");
    expect(parseTemplateFields(message)).toMatchObject({
      name: "Sable",
      rname: "^{stealth}",
      r1: "16",
    });
  });

  test("an attack always rolls its critical dice", async () => {
    const globals = { global_damage_mod_roll: "1d6[Sneak]", global_damage_mod_crit: "1d6" };
    const [message] = await createGame({ strength_mod: 3, ...globals }).click(
      "attack",
      {},
      9,
      4,
      5,
      1,
      2,
    );
    expect(message.rolltemplate).toBe("atkdmg");
    expect(parseTemplateFields(message)).toMatchObject({
      r1: "14",
      dmg1: "7",
      crit1: "5",
      globaldamage: "1",
      globaldamagecrit: "2",
    });
  });

  test("a spell's roll includes its save DC", async () => {
    const [message] = await createGame({ spell_save_dc: 13 }).click("spell", {}, 1, 2, 3);
    expect(parseTemplateFields(message)).toMatchObject({ dmg1: "6", savedc: "13" });
  });
});

describe("the 2024 sheet", () => {
  test.each([
    ["medicine", /Medicine Check.*"Ability Check".*data-result="9"/s],
    ["wisdom save", /Wisdom Save.*"Saving Throw".*data-result="6"/s],
    ["attack", /"Attack".*data-result="9"/s],
    ["damage", /header__title--damage.*"Damage".*data-result="7"/s],
    ["spell", /DC 13.*"Damage".*data-result="4"/s],
  ])("has a card for %s", async (button, expectedPattern) => {
    const fields = { medicine_bonus: 5, wisdom_mod: 2, strength_mod: 3, spell_save_dc: 13 };
    const [message] = await createRecordingGame({ fields }).click(button, { damage: "1d8" }, 4);
    expect(message).toMatchObject({ type: "advancedroll", secrecy: "public" });
    expect(message.content).toMatch(expectedPattern);
  });

  test.each([
    ["attack", {}, ["r1", "attack"], 1],
    ["damage", {}, ["r1", "attack", "dmg"], 1],
    ["damage", { critical: true }, ["r1", "attack", "crit"], 2],
  ])(
    "identifies the clicked button in `action` for %s with %j",
    async (button, options, args, dice) => {
      const { game, click } = createRecordingGame();
      const [message] = await click(button, { row: "r1", ...options });
      expect(message.action).toEqual({ action: "repeating_attack", args });
      expect(game.dice.history).toHaveLength(dice);
    },
  );

  test.each([
    [true, { secret: true }],
    [false, { secrecy: "public" }],
  ])("with privateRollSetsSecret %s, a private roll has %j", async (setsSecret, expectedFields) => {
    const quirks = { privateRollSetsSecret: setsSecret };
    const { game, gm, player, click } = createRecordingGame({ quirks });
    expect(await click("stealth", { whisper: true }, 7)).toMatchObject([
      "store",
      expectedFields,
      "store",
    ]);
    expect(game.chat.log).toMatchObject([
      { text: "Sable rolls Stealth Check: 7", recipients: [player.id, gm.id] },
    ]);
  });
});

describe.each([2014, 2024])("a rest on the %i sheet", (sheet) => {
  const fields = { hit_dice: 2, hit_dice_max: 6, constitution_mod: 1, hp_temp: 4 };

  test("a short rest spends Hit Dice and heals, and sends no message", async () => {
    const { game, readField, click } = createRecordingGame({ sheet, fields });
    await click("short rest", { hitDice: 2 }, 1, 3);
    expect(readField("hp")).toBe("18");
    expect(readField("hit_dice")).toBe("0");
    expect(game.chat.log).toEqual([]);
  });

  test.each([false, true])(
    "a long rest restores HP and Hit Dice, with longRestRegainsHalf %s",
    async (regainsHalf) => {
      const { readField, click } = createRecordingGame({
        sheet,
        fields,
        quirks: { longRestRegainsHalf: regainsHalf },
      });
      await click("long rest");
      expect(readField("hp")).toBe("20");
      expect(readField("hp_temp")).toBe(sheet === 2014 ? "" : "0");
      expect(readField("hit_dice")).toBe(regainsHalf || sheet === 2014 ? "5" : "6");
    },
  );
});
