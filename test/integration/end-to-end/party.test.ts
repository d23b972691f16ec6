import { describe, expect, test, vi } from "vitest";
import { GameDriver } from "../../../simulator/driver/game-driver.ts";
import { QUIRK_PROFILES } from "../../support/game-configs.ts";

/** Creates five heroes across both sheets, and selects `rule` on the welcome card. */
async function createParty(quirks, rule) {
  const driver = new GameDriver({ quirks });
  const { game, gm } = driver;
  const addHero = (name, sheet, hp, fields) =>
    driver.addHero({
      name,
      sheet,
      hp,
      max: hp,
      player: game.addPlayer(`${name}'s player`),
      ...fields,
    });
  const heroes = {
    barbarian: addHero("Grusk", 2014, 45, { constitution_mod: 3 }),
    paladin: addHero("Isolde", 2024, 36, { shield: "Shield" }),
    cleric: addHero("Odo", 2014, 30, { medicine_bonus: 5, global_save_mod: "[[1d4[BLESS]]]" }),
    druid: addHero("Fern", 2024, 28, { medicine_bonus: 3 }),
    rogue: addHero("Wick", 2014, 24, { stealth_bonus: 7 }),
  };
  const ogre = driver.addMonster({ name: "Ogre", hp: 59, sheet: 2024 });
  const sendSpy = vi.spyOn(game.chat, "sendFromPlayer");
  const clickSpy = vi.spyOn(game.chat, "click");
  const welcome = await driver.start();
  if (rule !== "additional") await welcome.click(rule);
  const menu = await welcome.click("Menu");
  const countTypedCommands = () =>
    sendSpy.mock.calls.filter(([, text]) => text.startsWith("!")).length -
    clickSpy.mock.calls.length;

  // The rogue rolls Stealth for initiative, and the others roll from their sheets.
  const { barbarian, paladin, cleric, druid, rogue } = heroes;
  await driver.openTracker();
  await menu.click("Allow a skill", gm, { answer: "Stealth", selected: [rogue] });
  await rogue.clickSheet("stealth", {}, 12);
  for (const [creature, face] of [
    [barbarian, 14],
    [paladin, 12],
    [cleric, 10],
    [druid, 8],
  ])
    await creature.clickSheet("initiative", {}, face);
  driver.queueDice(17);
  await menu.click("Initiative", gm, { selected: [ogre] });
  expect(driver.turnOrder).toEqual([
    "Wick 19",
    "Ogre 17",
    "Grusk 14",
    "Isolde 12",
    "Odo 10",
    "Fern 8",
  ]);

  /** Clicks Next until the turn of `creature` starts, and returns the last click's output. */
  async function advanceToTurn(creature) {
    for (;;) {
      const output = await driver.clickNext();
      if (game.tracker.rows[0].id === creature.id) return output;
    }
  }
  return { ...heroes, driver, gm, ogre, menu, advanceToTurn, countTypedCommands };
}

describe.each(QUIRK_PROFILES)("a party's session with %s", (_, quirks) => {
  test("under additional, needs no typed command", async () => {
    const {
      driver,
      gm,
      menu,
      advanceToTurn,
      countTypedCommands,
      ogre,
      barbarian,
      paladin,
      cleric,
      druid,
      rogue,
    } = await createParty(quirks, "additional");

    // Relentless Endurance, a block against fire damage that she resists, and a typo.
    await advanceToTurn(ogre);
    await (await barbarian.typeInBar("-50")).applyFix("Stays at 1 HP", barbarian.player);
    await expect(barbarian).toHaveState({ hp: 1, carried: 0, markers: [] });
    await paladin.typeInBar("-10");
    await (
      await driver.runAndSettle(() => driver.game.chat.click(paladin.player, "!hk fix"))
    ).click("Block, resisted", paladin.player, { answer: "21" });
    await expect(paladin).toHaveState({ hp: 32, shield: { hp: 12 } });
    await (await rogue.typeInBar("-260")).applyFix("Wrong number", gm, { answer: "26" });
    await expect(rogue).toHaveState({ condition: "dying", failures: 0 });

    // The druid's Wild Shape ends, and the GM types the hit and then 1.
    await druid.typeInBar("-28");
    await (await druid.typeInBar("1")).applyFix("Never went down", druid.player);
    await expect(druid).toHaveState({ hp: 1, carried: 0, markers: [] });

    // The rogue takes a critical hit, and would die on an 8 without the paladin's aura.
    await (await rogue.typeInBar("-6")).applyFix("Was a critical");
    await advanceToTurn(rogue);
    const deathCard = await rogue.clickSheet("death save", {}, 8);
    await expect(rogue).toHaveState({ condition: "dead" });
    const amended = await (
      await deathCard.applyFix("Add a bonus", rogue.player, { answer: "3" })
    ).click("Allow");
    await expect(rogue).toHaveState({
      condition: "dying",
      deathSaveBoxes: { successes: 1, failures: 2 },
    });

    // The cleric casts Spare the Dying, then drops to 0 HP. His player is absent; Bless saves him.
    await advanceToTurn(cleric);
    await (await amended.click("Stabilize", cleric.player)).click("Allow");
    await expect(rogue).toHaveState({ condition: "stable" });
    await advanceToTurn(ogre);
    await cleric.typeInBar("-33");
    const prompt = await advanceToTurn(cleric);
    driver.queueDice(7, 3);
    await prompt.click("Roll for them");
    await expect(cleric).toHaveState({ successes: 1, failures: 0 });

    // The druid rolls Medicine for him on her sheet, and the paladin uses Lay on Hands.
    await advanceToTurn(druid);
    await (await druid.clickSheet("medicine", {}, 9)).click("Stabilize Odo", druid.player);
    await expect(cleric).toHaveState({ condition: "stable" });
    await advanceToTurn(paladin);
    for (const fallenHero of [cleric, rogue]) await fallenHero.typeInBar("+5");
    for (const fallenHero of [cleric, rogue])
      await expect(fallenHero).toHaveState({ hp: 5, carried: 1 });

    // The party knocks the ogre out, and rests.
    await ogre.typeInBar("-64");
    await menu.applyFix("Knocked out", gm, { selected: [ogre] });
    await expect(ogre).toHaveState({ condition: "stable", bar: 0 });
    await driver.openTracker();
    await menu.click("Short rest");
    await rogue.clickSheet("hit die");
    await expect(rogue).toHaveState({ carried: 0 });
    await expect(cleric).toHaveState({ carried: 1 });
    await menu.click("Long rest");
    for (const [hero, hp] of [
      [barbarian, 45],
      [paladin, 36],
      [cleric, 30],
      [druid, 28],
      [rogue, 24],
    ])
      await expect(hero).toHaveState({ condition: "up", bar: hp, sheetHp: hp, carried: 0 });
    expect(countTypedCommands()).toBe(0);
  });

  test("under last-stand, needs no typed command", async () => {
    const {
      driver,
      gm,
      menu,
      advanceToTurn,
      countTypedCommands,
      ogre,
      barbarian,
      paladin,
      cleric,
      druid,
      rogue,
    } = await createParty(quirks, "last-stand");

    // The barbarian fails his check, and Relentless Endurance is applied afterwards.
    await advanceToTurn(ogre);
    const knockDownCard = await barbarian.typeInBar("-50");
    await barbarian.clickSheet("constitution check", {}, 4);
    await expect(barbarian).toHaveState({ condition: "dying", saves: 2 });
    await (await knockDownCard.applyFix("Stays at 1 HP", barbarian.player)).click("Allow");
    await expect(barbarian).toHaveState({ hp: 1, saves: 3, markers: [] });

    // The GM clicks Next before the paladin can block the hit that knocks her down.
    const hit = await paladin.typeInBar("-37");
    await advanceToTurn(barbarian);
    await hit.click("Shield block", paladin.player);
    await expect(paladin).toHaveState({ condition: "up", hp: 20, saves: 3, shield: { hp: 4 } });

    // The druid's sheet clamps HP at 0, and Guidance turns her check into a success.
    await advanceToTurn(ogre);
    await (await druid.typeInBar("0")).applyFix("Wrong number", gm, { answer: "34" });
    const failedCheck = await druid.clickSheet("constitution check", {}, 10);
    driver.queueDice(2);
    await (
      await failedCheck.applyFix("Add a bonus", druid.player, { answer: "1d4" })
    ).click("Allow");
    await expect(druid).toHaveState({ condition: "downed", hp: -6, sheetHp: 0, saves: 3 });

    // The rogue bleeds until the cleric helps him.
    const rogueHit = await rogue.typeInBar("-26");
    driver.queueDice(3);
    await rogueHit.click("Roll Constitution check", rogue.player);
    driver.queueDice(4);
    await advanceToTurn(rogue);
    await expect(rogue).toHaveState({ condition: "dying", hp: -6, saves: 2 });
    await advanceToTurn(cleric);
    await (await cleric.clickSheet("medicine", {}, 5)).click("Stabilize Wick", cleric.player);
    await expect(rogue).toHaveState({ condition: "stable" });
    await druid.typeInBar("+10");
    await expect(druid).toHaveState({ condition: "up", hp: 4 });

    // After repeated healing and knock-downs, the rogue has no Death Saves left.
    for (const condition of ["dying", "dying", "last-stand"]) {
      await rogue.typeInBar("6");
      await rogue.typeInBar("-8");
      await rogue.clickSheet("constitution check", {}, 2);
      await expect(rogue).toHaveState({ condition });
    }
    await advanceToTurn(rogue);
    expect((await rogue.clickSheet("attack")).publicText).toMatch(/critical hit[^]*Damage: 16/);
    await ogre.typeInBar("-59");
    await advanceToTurn(rogue);
    const spentOutput = await advanceToTurn(ogre);
    expect((await rogue.clickSheet("dexterity save")).publicText).toMatch("fails");
    await spentOutput.click("Pass away", rogue.player, { answer: "Yes" });

    await driver.openTracker();
    await menu.click("Long rest");
    await expect(rogue).toHaveState({ condition: "dead", saves: 0 });
    for (const [hero, hp] of [
      [barbarian, 45],
      [paladin, 36],
      [cleric, 30],
      [druid, 28],
    ])
      await expect(hero).toHaveState({ condition: "up", bar: hp, sheetHp: hp, saves: 3 });
    expect(countTypedCommands()).toBe(0);
  });
});
