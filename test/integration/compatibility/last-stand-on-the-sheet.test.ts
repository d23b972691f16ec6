import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS_2024, QUIRK_PROFILES } from "../../support/game-configs.ts";
import { createGameInLastStand } from "../../support/game-setups.ts";

const settings = { "death-rule": "last-stand", saves: 0 };

describe.each(QUIRK_PROFILES)("the 2024 sheet's refills, with %s", (_, quirks) => {
  const environment = { sheet: 2024, quirks };
  const getSpellSlots = ({ sheet2024 }) => Object.values(sheet2024.store.spellSlots.currentByLevel);

  test("cover every spell level, and are all undone", async () => {
    const slots = { 1: [1, 4], 2: [3, 3], 3: [0, 3], 4: [1, 2] };
    const { driver, brann, card } = await createGameInLastStand(environment, { level: 8, slots });
    expect(await driver.wait(10_000)).toHaveNoMessages();
    expect(getSpellSlots(brann).slice(0, 5)).toEqual([4, 3, 3, 2, 0]);
    await card.click("Undo");
    expect(await driver.wait(10_000)).toHaveNoMessages();
    expect(getSpellSlots(brann).slice(0, 5)).toEqual([1, 3, 0, 1, 0]);
    await expect(brann).toHaveState({ hitDice: 1 });
  });

  test("that fail to write are reported to the GM in one whisper", async () => {
    const { driver, gm, brann, card } = await createGameInLastStand(environment);
    await card.click("Undo");
    brann.sheet2024.readOnlyFields = ["hit_dice", "lvl"];
    await brann.sendAsPlayer("!deathsave", 2);
    const output = await driver.wait(30_000);
    expect(output).toBeVisibleOnlyTo(gm);
    expect(output.text.match(/did not take a write.*/g)).toEqual([
      "did not take a write: refill Hit Dice and spell slots.",
    ]);
  });

  test("that version 1.1 stored are undone too", async () => {
    const { driver, game, brann, card } = await createGameInLastStand(environment);
    game.state.HardKnocks.sheets[brann.character.id].overrides.refill = [
      { name: "hit_dice", originalValue: "1", writtenValue: "6" },
      { name: "lvl1_slots_expended", originalValue: "1", writtenValue: "0" },
    ];
    await driver.restart();
    await card.click("Undo");
    await expect(brann).toHaveState({ hitDice: 1, spellSlots: 1 });
  });
});

describe.each(QUIRK_PROFILES)("AC and DC on the 2014 sheet, with %s", (_, quirks) => {
  const BUFF = { "repeating_acmod_-F_global_ac_val": 2 };
  const BUFF_ACTIVE_FIELD = "repeating_acmod_-F_global_ac_active_flag";

  test("are enforced against the sheet workers, and revert to the workers' values", async () => {
    const { driver, gm, brann } = await createGameInLastStand({ quirks }, BUFF);
    expect(await brann.editSheet("spell_dc_mod", 1)).toHaveNoMessages();
    await expect(brann).toHaveState({ spellDc: 30 });
    await driver.sendChat(gm, "!hk time 12s");
    expect(await brann.editSheet(BUFF_ACTIVE_FIELD, "1")).toHaveNoMessages();
    await expect(brann).toHaveState({ spellDc: 15, ac: 0 });
    await driver.restart();
    await brann.sendAsPlayer("!deathsave passaway");
    await expect(brann).toHaveState({ condition: "dead", spellDc: 15, ac: 20 });
  });

  test("a shield destroyed while AC is 0 is subtracted from the restored AC", async () => {
    const { driver, gm, brann } = await createGameInLastStand(
      { quirks },
      { shield: "Wooden Shield" },
    );
    await driver.sendChat(gm, "!hk time 12s");
    const destroyShield = () => brann.sendAsGm("!hk set shield-hp 0");
    await (await destroyShield()).click("Undo");
    await expect(brann).toHaveState({ ac: 0 });
    await destroyShield();
    await expect(brann).toHaveState({ ac: 0 });
    await brann.sendAsGm("!deathsave kill");
    await expect(brann).toHaveState({ ac: 16 });
  });
});

describe("the script's writes to the 2014 sheet", () => {
  test.each([
    [3, 4, 4],
    [0, 1, 1],
    [0, 5, 2],
  ])(
    "a Last Stand raises %i of %i Hit Dice to %i, as a long rest does",
    async (remaining, maximum, expected) => {
      const { brann } = await createTestGame({ settings, hit_dice: [remaining, maximum] });
      await brann.typeInBar("-60");
      await expect(brann).toHaveState({ condition: "last-stand", hitDice: expected });
    },
  );

  test("a villain who is spent has AC 0 in the stat block", async () => {
    const { driver, game } = await createTestGame({ settings });
    const villain = driver.addMonster({ name: "Villain", npc_ac: 15 });
    await driver.runAndSettle(() =>
      game.edit(villain.token, game.getLinkedTokenProps(villain.character)),
    );
    await villain.editSheet("hp", 7);
    await villain.sendAsGm("!deathsave hero");
    await villain.sendAsGm("!hk damage 14");
    for (let turn = 0; turn < 2; turn++) await villain.sendAsGm("!hk turn");
    await expect(villain).toHaveState({ condition: "spent" });
    expect(villain.readField("npc_ac")).toBe("0");
  });
});

describe.each(GAME_CONFIGS_2024)("under %s", (_, environment) => {
  test("the card shows a changed AC, and the sheet's AC is not modified", async () => {
    const { brann } = await createTestGame({
      ...environment,
      shield: "Shield",
      ac: 18,
      hp: 60,
      max: 60,
    });
    const output = await brann.sendAsPlayer("!shieldblock 50");
    expect(output.text).toMatch(/AC/);
    await expect(brann).toHaveState({ ac: 18, shield: { hp: 0 } });
  });
});
