import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { QUIRK_PROFILES } from "../../support/game-configs.ts";
import { createGameInLastStand } from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  // The simulated 2024 sheet's damage card has no breakdown by type.
  const formatDamage = (amount, type) =>
    environment.sheet === 2014 ? `${amount} ${type}` : `${amount}`;

  async function createLastStandCombat(fields) {
    const combat = await createGameInCombat({
      ...environment,
      rule: "last-stand",
      settings: { saves: 0 },
      strength_mod: 3,
      ...fields,
    });
    await combat.brann.typeInBar("-60");
    return combat;
  }

  test("a roll on the sheet is answered with its maximized total", async () => {
    const { brann } = await createGameInLastStand(environment, { constitution_mod: 3 });
    expect(
      (await brann.clickSheet("constitution save", { mode: "advantage" }, 2, 5)).publicText,
    ).toMatch(/: 23$/);
  });

  test("the script's own rolls are maximized, and so is the sheet's initiative", async () => {
    const { driver, brann } = await createGameInLastStand(environment, { perception_bonus: 4 });
    expect((await brann.sendAsPlayer("!hk init")).publicText).toMatch("20 + 4 = 24");
    expect((await brann.clickSheet("initiative", {}, 3)).messages).toHaveLength(1);
    expect(driver.turnOrder).toContain("Brann 24");
  });

  test("inline dice in a command are maximized only for the hero in a Last Stand", async () => {
    const { brann, sable } = await createLastStandCombat();
    for (const hero of [brann, sable]) await hero.typeInBar("-25");
    for (const hero of [brann, sable]) await hero.sendAsPlayer("!hk heal [[2d8+2]]", 1, 1);
    expect([brann.bar, sable.bar]).toEqual([23, 9]);
  });

  test("an attack is a critical hit, with one damage total and no field name", async () => {
    const smite = { global_damage_mod_roll: "1d4", global_damage_mod_crit: "1d4" };
    const { brann } = await createLastStandCombat(environment.sheet === 2014 ? smite : {});
    const responses = [await brann.clickSheet("attack", {}, 5)];
    if (environment.sheet === 2024) responses.push(await brann.clickSheet("damage"));
    const text = responses.map((output) => output.publicText).join("\n");
    expect(text).toMatch(/A critical hit.*\nAttack: 25/);
    expect(text.match(/Damage: \d+/g)).toEqual([
      environment.sheet === 2014 ? "Damage: 27" : "Damage: 19",
    ]);
    expect(text).not.toMatch(/global|dmg|crit\d/);
  });

  test("a roll that states a DC is answered with 30, and is not a critical hit", async () => {
    const { brann } = await createLastStandCombat({ spell_save_dc: 13 });
    await brann.clickSheet("attack");
    const { publicText: text } = await brann.clickSheet("spell");
    expect(text).toMatch(`Damage: ${formatDamage(18, "Fire")}\nDC: 30`);
    expect(text).not.toMatch("critical");
  });

  test("only an attack's own damage is certain to be critical, however often and late it is rolled", async () => {
    const { driver, brann } = await createLastStandCombat();
    for (const attack of [5, 6])
      await brann.clickSheet("attack", { separateDamageRoll: true }, attack);
    const other = await brann.clickSheet("damage", { name: "Cloud of Daggers", damage: "3d8" });
    expect(other.publicText).toMatch(
      `Every die shows its highest face.\nDamage: ${formatDamage(27, "Slashing")}\nIf it adds`,
    );
    await driver.wait(600_000);
    for (const face of [1, 2])
      expect((await brann.clickSheet("damage", {}, face)).publicText).toMatch(
        new RegExp(`critical.*\nDamage: ${formatDamage(19, "Slashing")}$`),
      );
  });

  if (environment.sheet === 2014)
    test("damage rolled separately has its own critical dice", async () => {
      const { brann } = await createLastStandCombat({
        "repeating_attack_-A_atkname": "Greataxe",
        "repeating_attack_-A_dmgcustcrit": "2d12",
        "repeating_attack_-B_atkname": "Longsword",
        global_damage_mod_roll: "1d4",
        global_damage_mod_crit: "2d4",
      });
      for (const [name, damage, total] of [
        ["Greataxe", "1d12", 12 + 3 + 24 + 4 + 8],
        ["Longsword", "1d8", 8 + 3 + 8 + 4 + 8],
      ]) {
        await brann.clickSheet("attack", { name, separateDamageRoll: true });
        const output = await brann.clickSheet("damage", { name, damage });
        expect(output.publicText).toMatch(`Damage: ${total}`);
      }
    });

  test("the response to a roll with no character name states whom it is attributed to", async () => {
    const { driver, ann, brann } = await createLastStandCombat();
    expect((await driver.sendChat(ann, "/r 1d6")).publicText).toMatch(
      "Brann is in a Last Stand. If this roll is theirs",
    );
    expect((await brann.sendAsPlayer("!hk damage [[1d6]]", 1)).text).toMatch(
      "Taken as Brann's dice",
    );
    expect((await brann.clickSheet("stealth")).publicText).not.toMatch("If this roll");
  });

  test("a spent hero's saving throw fails, and a check is ignored", async () => {
    const { driver, brann } = await createLastStandCombat();
    await driver.clickNext(5);
    await expect(brann).toHaveState({ condition: "spent" });
    for (const save of ["dexterity save", "constitution save"])
      expect((await brann.clickSheet(save, {}, 20)).publicText).toMatch("The saving throw fails");
    expect(await brann.clickSheet("stealth")).toHaveNoMessages();
  });
});

describe("maximized rolls in chat", () => {
  test("cover /roll, inline rolls and templates", async () => {
    const { driver, ann } = await createGameInLastStand({});
    expect((await driver.sendChat(ann, "/roll 2d20kl1-1d4+3")).publicText).toMatch("Roll: 19");
    expect((await driver.sendChat(ann, "Take [[2d6]] and [[3]] and [[1d8+1]]")).publicText).toMatch(
      /Roll: 12\nRoll: 9$/,
    );
    const attack =
      "&{template:atkdmg} {{mod=[[5]]}} {{r1=[[1d20cs>20+5]]}} {{always=1}} {{r2=[[1d20+5]]}} {{global=[[1d4]]}} {{dmg1=[[1d8+3[STR]]]}} {{crit1=[[1d8]]}} charname=Brann";
    expect((await driver.sendChat(ann, attack)).publicText).toMatch(
      /critical hit.*\nAttack: 29\nDamage: 19$/,
    );
  });

  test("go to the same audience as the roll", async () => {
    const { driver, gm, ann, bo, brann } = await createGameInLastStand({});
    const gmRoll = await driver.sendChat(ann, "/gmroll 1d6");
    const sheetRoll = await brann.clickSheet("constitution check", { whisper: true });
    const whisperToBo = await driver.sendChat(ann, '/w "Player Two" [[1d6]]');
    for (const [output, ...recipients] of [
      [gmRoll, ann, gm],
      [sheetRoll, ann, gm],
      [whisperToBo, ann, bo],
    ]) {
      expect(output).toBeVisibleOnlyTo(...recipients);
      for (const recipient of recipients)
        expect(output.getTextFor(recipient)).toMatch("highest face");
    }
  });

  test("go only to the GM for a token on the GM layer", async () => {
    const { driver, game, gm, ann, brann } = await createGameInLastStand({});
    await driver.runAndSettle(() => game.edit(brann.token, { layer: "gmlayer" }));
    const output = await driver.sendChat(ann, "/roll 1d6");
    expect(output).toBeVisibleOnlyTo(gm);
    expect(output.text).toMatch("Roll: 6");
  });

  test.each([
    ["type", { type: "secretrollresult" }],
    ["flag", { secret: true }],
  ])("go only to the GM for a roll that is secret by its %s", async (_, secrecyFields) => {
    const { driver, game, gm, ann } = await createGameInLastStand({});
    const output = await driver.runAndSettle(() =>
      game.chat.sendFromPlayer(ann, "/roll 1d6", secrecyFields),
    );
    expect(output).toBeVisibleOnlyTo(gm);
    expect(output.text).toMatch("Roll: 6");
  });

  test("share one whisper with a rejection of the same roll", async () => {
    const { brann } = await createGameInLastStand({});
    const { messages } = await brann.clickSheet("death save", { whisper: true });
    expect(new Set(messages.map(({ recipients }) => String(recipients))).size).toBe(
      messages.length,
    );
  });

  test("are not given for anyone else's roll", async () => {
    const { driver, game, gm, ann, bo } = await createGameInLastStand({});
    driver.addHero({ name: "Sable" });
    const otherOutputs = [
      await driver.sendChat(bo, "/roll 1d6"),
      await driver.sendChat(gm, "/roll 1d6"),
      await driver.sendChat(ann, "&{template:simple} {{r1=[[1d20]]}} {{charname=Sable}}"),
      await driver.runAndSettle(() => game.chat.sendFromPlayer(ann, "/roll 1d6", { as: "Sable" })),
    ];
    for (const output of otherOutputs) expect(output).toHaveNoMessages();
    expect(
      (await driver.runAndSettle(() => game.chat.sendFromPlayer(gm, "/roll 1d6", { as: "Brann" })))
        .publicText,
    ).toMatch("Roll: 6");
  });
});

describe.each(QUIRK_PROFILES)("a greataxe's 1d12+3 in a Last Stand, with %s", (_, quirks) => {
  const AXE = { name: "Greataxe", damage: "1d12", row: "axe" };

  async function createGreataxeGame() {
    const settings = { "death-rule": "last-stand", saves: 0 };
    const { brann } = await createTestGame({ sheet: 2024, quirks, settings, strength_mod: 3 });
    await brann.typeInBar("-60");
    return brann;
  }

  test.each([
    ["an ordinary hit", 5, false],
    ["a natural 20", 20, true],
    ["a Champion's 19", 19, true],
    ["a natural 20 whose damage is rolled without the extra die", 20, false],
  ])("totals 27 after %s", async (_, natural, critical) => {
    const brann = await createGreataxeGame();
    await brann.clickSheet("attack", AXE, natural);
    const output = await brann.clickSheet("damage", { ...AXE, critical });
    expect(output.publicText).toMatch(/critical.*\nDamage: 27$/);
  });

  test("is matched to the attack in the same row, regardless of the titles", async () => {
    const brann = await createGreataxeGame();
    await brann.clickSheet("attack", AXE, 5);
    const renamed = await brann.clickSheet("damage", { ...AXE, name: "Slashing" });
    expect(renamed.publicText).toMatch(/Damage: 27$/);
    const sameNameRoll = await brann.clickSheet("damage", { ...AXE, row: "other" });
    expect(sameNameRoll.publicText).toMatch(/Damage: 15\nIf it adds to a critical hit: 27$/);
  });
});
