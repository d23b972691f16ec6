// Three game sessions that use only bars, sheets, the tracker and buttons. The only typed command
// is `!hk`, for the menu. Every expected value is derived from docs/rules.md.
import { describe, expect, test } from "vitest";
import { ENVIRONMENTS, GameDriver } from "../../../simulator/driver/game-driver.ts";

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** Brann's metal shield has DR 5 and 20 HP, and each rest mends it by 4. */
async function createCampaign(environment, settings) {
  const driver = new GameDriver(environment);
  const hitDice = { hit_dice: 4, hit_dice_max: 4, hitdietype: 10 };
  const brann = driver.addHero({ shield: "Shield", tools: ["Smith's Tools"], ...hitDice });
  const sable = driver.addHero({ name: "Sable", hp: 20, max: 20, player: driver.bo, ...hitDice });
  const ogre = driver.addMonster({ name: "Ogre", hp: 59 });
  await driver.start(settings);
  let initiative = 10;
  return {
    ...{ driver, brann, sable, ogre, gm: driver.gm, ann: driver.ann, bo: driver.bo },

    /** Starts a combat with the turn order: ogre, Brann, Sable. */
    async startCombat() {
      await driver.openTracker();
      await ogre.typeInBar("59");
      initiative++;
      const rows = [ogre, brann, sable].map(({ id }, index) => ({ id, pr: initiative - index }));
      return driver.openTracker(...rows);
    },

    async winCombat() {
      await ogre.typeInBar("0");
      return driver.runAndSettle(() => (driver.game.tracker.open = false));
    },

    async clickMenuButton(player, label, options = {}) {
      return (await driver.sendChat(player, "!hk")).click(label, player, options);
    },

    /** Ends the session. Roll20 stops the sandbox when all players have disconnected. */
    async startNextSession() {
      driver.game.stop();
      await driver.wait(WEEK_MS);
      expect(await driver.restart()).toHaveNoMessages();
    },
  };
}

const rollOnSheet = (hero, button, face) => hero.clickSheet(button, { mode: "normal" }, face);
const spendHitDie = (hero, face) => hero.clickSheet("short rest", {}, face);

async function clickWithDice(output, label, player, ...dice) {
  output.driver.queueDice(...dice);
  return output.click(label, player);
}

async function blockHit(hero, barInput) {
  return (await hero.typeInBar(barInput)).click("Shield block", hero.player);
}

async function expectShieldHp({ game, id }, hp) {
  expect((await game.evaluate("HardKnocks").status(id)).shield.hp, "the shield's HP").toBe(hp);
}

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test.each(["additional", "standard"])("three sessions under %s", async (rule) => {
    const game = await createCampaign(environment, { "death-rule": rule });
    const { driver, gm, ann, bo, brann, sable } = game;
    /** Only one of the two rules carries failures. */
    const getExpectedCarried = (count) => (rule === "additional" ? count : 0);

    // Session 1: two combats, with a Hit Die between them and the players' rests afterwards.
    await game.startCombat();
    await blockHit(brann, "-25");
    await expect(brann).toHaveState({ hp: 20, reaction: false });
    await expectShieldHp(brann, 10);
    await brann.typeInBar("-22");
    await clickWithDice(await driver.clickNext(), "Roll death save", ann, 7);
    await expect(brann).toHaveState({ hp: 0, condition: "dying", failures: 1, reaction: true });
    await driver.clickNext();
    await brann.typeInBar("+6");
    await game.winCombat();
    await expect(brann).toHaveState({ hp: 6, condition: "up", carried: getExpectedCarried(1) });

    await spendHitDie(brann, 8);
    await expect(brann).toHaveState({ hp: 14, carried: 0, hitDice: 3 });
    await game.clickMenuButton(gm, "Short rest");
    await expectShieldHp(brann, 14);

    await game.startCombat();
    await sable.typeInBar("-24");
    await driver.clickNext(2);
    await driver.clickBack();
    await expect(sable).toHaveState({ condition: "dying", rollDue: false });
    await driver.clickNext();
    await rollOnSheet(sable, "death save", 20);
    await expect(sable).toHaveState({ hp: 1, carried: getExpectedCarried(1) });
    await brann.editSheet("hp", 9);
    await spendHitDie(sable, 5);
    await expect(sable).toHaveState({ hp: 6, carried: getExpectedCarried(1), hitDice: 3 });
    await game.winCombat();

    await game.clickMenuButton(ann, "Short rest");
    await expectShieldHp(brann, 18);
    await game.clickMenuButton(ann, "Long rest");
    await expect(brann).toHaveState({ hp: 30 });
    await expectShieldHp(brann, 20);
    await expect(sable).toHaveState({ hp: 6, carried: getExpectedCarried(1) });
    await sable.clickSheet("long rest");
    await expect(sable).toHaveState({ hp: 20, carried: 0, hitDice: 4, markers: [] });

    // Session 2: two combats that end in a rest, which the GM must approve.
    await game.startNextSession();
    await game.startCombat();
    await sable.editSheet("hp_temp", 5);
    await (await sable.typeInBar("-31")).applyFix("Half damage", bo);
    await expect(sable).toHaveState({ hp: 10, condition: "up", carried: 0 });
    await sable.typeInBar("-12");
    await sable.typeInBar("+4");
    await sable.typeInBar("-9");
    await driver.clickNext(2);
    await rollOnSheet(sable, "death save", 15);
    await expect(sable).toHaveState({ successes: 1, failures: getExpectedCarried(1) });
    await sable.typeInBar("+3");
    await blockHit(brann, "-17");
    await driver.clickNext();
    const restRequest = await spendHitDie(sable, 6);
    const secondRequest = await spendHitDie(brann, 2);
    await expect(sable).toHaveState({ hp: 9, carried: getExpectedCarried(2) });
    await expectShieldHp(brann, 14);
    for (const request of [restRequest, secondRequest]) await request.click("Allow");
    await expect(sable).toHaveState({ hp: 9, carried: 0 });
    await expect(brann).toHaveState({ hp: 26, reaction: true });
    await expectShieldHp(brann, 18);

    await game.startCombat();
    await brann.typeInBar("-28");
    await driver.clickNext(2);
    // The potion heals Brann before he rolls his save, so the save is never rolled.
    expect((await brann.typeInBar("+7")).text).not.toMatch("d20");
    await sable.typeInBar("0");
    const request = await game.clickMenuButton(ann, "Long rest");
    await expect(brann).toHaveState({ hp: 7, carried: getExpectedCarried(1) });
    const resultCard = await request.click("Allow");
    await expect(brann).toHaveState({ hp: 30, carried: 0 });
    expect(resultCard.text).toMatch("Sable. Skipped: still dying.");
    await expectShieldHp(brann, 20);
    driver.queueDice(14, 2);
    await (await game.clickMenuButton(ann, "Status")).click("Medicine", ann, { selected: [brann] });
    await expect(sable).toHaveState({ hp: 0, condition: "stable" });
    await sable.typeInBar("20");
    await expect(sable).toHaveState({ hp: 20, condition: "up", carried: getExpectedCarried(1) });

    // Session 3: two unreported rests, and a combat that the party loses.
    await game.startNextSession();
    expect(await game.startCombat()).toHaveNoMessages();
    const knockDownCard = await sable.typeInBar("-20");
    if (rule === "additional") await (await knockDownCard.click("Had rested", bo)).click("Allow");
    await expect(sable).toHaveState({ carried: 0, failures: 0 });
    for (const barInput of ["+5", "-5", "+5"]) await sable.typeInBar(barInput);
    await game.winCombat();
    await sable.editSheet("hp", 20);
    await game.startCombat();
    await sable.typeInBar("-21");
    await driver.clickNext(2);
    const failedRoll = await rollOnSheet(sable, "death save", 4);
    if (rule === "additional") {
      await expect(sable).toHaveState({ condition: "dead" });
      await (await failedRoll.applyFix("Had rested", bo)).click("Allow");
    }
    await expect(sable).toHaveState({ condition: "dying", failures: 1, carried: 0 });
    await brann.typeInBar("-35");
    const combatEndOutput = await driver.openTracker();
    driver.game.dice.roll = (sides) => (sides === 20 ? 12 : 3);
    await combatEndOutput.click("Play it out");
    for (const hero of [brann, sable])
      await expect(hero).toHaveState({ hp: 0, condition: "stable" });
    await game.clickMenuButton(gm, "Long rest");
    await expect(brann).toHaveState({ hp: 30, condition: "up", carried: 0, markers: [] });
    await expect(sable).toHaveState({ hp: 20, condition: "up", carried: 0, markers: [] });
  });

  test("three sessions under last-stand", async () => {
    const game = await createCampaign(environment, { "death-rule": "last-stand", saves: 2 });
    const { driver, gm, ann, bo, brann, sable } = game;

    // Session 1: Brann bleeds and is healed, and Sable is Downed until a short rest.
    await game.startCombat();
    await blockHit(brann, "-25");
    await clickWithDice(await brann.typeInBar("-26"), "Roll Constitution check", ann, 5);
    await expect(brann).toHaveState({ hp: -6, condition: "dying", saves: 1 });
    driver.queueDice(3);
    await driver.clickNext();
    await driver.clickBack();
    await expect(brann).toHaveState({ hp: -6 });
    await driver.clickNext(2);
    await expect(brann).toHaveState({ hp: -9 });
    await brann.typeInBar("+12");
    await expect(brann).toHaveState({ hp: 3, condition: "waking" });
    await sable.typeInBar("-27");
    await rollOnSheet(sable, "constitution check", 12);
    await game.winCombat();
    await expect(brann).toHaveState({ hp: 3, condition: "up" });
    await expect(sable).toHaveState({ hp: -7, condition: "downed", saves: 2 });

    await (await spendHitDie(sable, 4)).click("Up at 1 HP", bo);
    await expect(sable).toHaveState({ hp: 5, condition: "up", hitDice: 3 });
    await spendHitDie(brann, 8);
    await game.clickMenuButton(ann, "Short rest");
    await game.clickMenuButton(gm, "Short rest");
    await expect(brann).toHaveState({ hp: 11 });
    await expectShieldHp(brann, 14);
    await brann.clickSheet("long rest");
    await expect(brann).toHaveState({ hp: 30, saves: 1, markers: ["broken-shield"] });
    await expectShieldHp(brann, 18);
    await game.clickMenuButton(bo, "Long rest");
    await expect(sable).toHaveState({ hp: 20, saves: 2, markers: [] });

    // Session 2: Brann loses his last Death Save, and rests are requested during combat.
    await game.startNextSession();
    await game.startCombat();
    await (
      await (await brann.typeInBar("-120")).applyFix("Wrong number", ann, { answer: "12" })
    ).allowIfRequested();
    await expect(brann).toHaveState({ hp: 18, condition: "up", saves: 1 });
    await blockHit(brann, "-21");
    await expectShieldHp(brann, 10);
    await driver.clickNext();
    const restRequest = await spendHitDie(brann, 5);
    await expectShieldHp(brann, 10);
    await restRequest.click("Allow");
    await expect(brann).toHaveState({ hp: 15 });
    await expectShieldHp(brann, 14);

    await game.startCombat();
    await brann.typeInBar("-19");
    const resultCard = await rollOnSheet(brann, "constitution check", 11);
    driver.queueDice(2);
    await driver.clickNext(2);
    driver.queueDice(10, 5);
    await resultCard.click("Medicine", bo, { selected: [sable] });
    await driver.clickNext(3);
    await expect(brann).toHaveState({ hp: -6, condition: "stable", saves: 0 });
    await sable.typeInBar("-22");
    await rollOnSheet(sable, "constitution check", 18);
    const request = await game.clickMenuButton(bo, "Short rest");
    await expect(sable).toHaveState({ hp: -2, condition: "downed" });
    await request.click("Allow");
    await expect(sable).toHaveState({ hp: 1, condition: "up" });
    await brann.typeInBar("30");
    await game.clickMenuButton(ann, "Long rest");
    await expect(brann).toHaveState({ hp: 30, condition: "up", saves: 0 });
    await expectShieldHp(brann, 18);
    await game.clickMenuButton(gm, "Long rest");
    await expect(sable).toHaveState({ hp: 20 });
    await expectShieldHp(brann, 18);

    // Session 3: the Last Stand, with a premature click on Next.
    await game.startNextSession();
    await game.startCombat();
    await brann.typeInBar("-33");
    await rollOnSheet(brann, "constitution check", 2);
    await expect(brann).toHaveState({ hp: 30, condition: "last-stand", hitDice: 4 });
    await driver.clickNext(5);
    await expect(brann).toHaveState({ condition: "spent" });
    await driver.clickBack();
    await expect(brann).toHaveState({ condition: "last-stand" });
    await (await game.winCombat()).click("Next turn");
    await brann.typeInBar("-4");
    await brann.typeInBar("+10");
    await expect(brann).toHaveState({ hp: 0, condition: "fading" });
    await game.clickMenuButton(gm, "Long rest");
    await expect(brann).toHaveState({ condition: "dead" });
    await expect(sable).toHaveState({ hp: 20, condition: "up", saves: 2 });
  });
});
