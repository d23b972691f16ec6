import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createCombatWithShield, createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";
import {
  createGameWithShield,
  createGameWithShieldInCombat,
  openShieldCard,
} from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("a hit whispers an offer, whose button blocks it, once", async () => {
    const { brann, ann } = await createGameWithShieldInCombat(environment);
    const offer = await brann.typeInBar("-12");
    expect(offer).toBeVisibleOnlyTo(ann);
    expect(offer.getTextFor(ann)).toMatch("you can block: DR stops 3, you take 5, the shield 4.");
    expect((await offer.click("Shield block", ann)).publicText).toMatch(
      "12 - 3 DR = 9: shield 4, Brann 5",
    );
    expect((await offer.click("Shield block", ann)).text).toMatch("has been used");
    await expect(brann).toHaveState({
      shield: { hp: 8 },
      reaction: false,
      bar: 25,
      markers: ["broken-shield"],
    });
  });

  test("a monster with a shield in its stat block blocks by command, with no offer or public message", async () => {
    const { driver, ann } = await createTestGame(environment);
    const stats =
      environment.sheet === 2014
        ? { npc_actype: "chain shirt, shield" }
        : { gear: "Longsword, Shield" };
    const guard = driver.addMonster({ name: "Guard", hp: 40, npc_challenge: "9", ...stats });
    await driver.wait();
    expect(await guard.typeInBar("-25")).toHaveNoMessages();
    expect((await guard.sendAsGm("!shieldblock")).getTextFor(ann)).toBe("");
    await guard.sendAsGm("!shieldblock repair");
    await expect(guard).toHaveState({ hp: 30, shield: { hp: 18 } });
  });

  test("Mute offers stops them until it is clicked again, and the block still works", async () => {
    const { driver, ann, brann } = await createGameWithShield(environment);
    const card = await openShieldCard(brann, ann);
    await card.click("Mute offers", ann);
    await driver.restart();
    expect(await brann.typeInBar("-9")).toHaveNoMessages();
    await brann.sendAsPlayer("!shieldblock");
    await expect(brann).toHaveState({ hp: 28 });
    await card.click("Mute offers", ann);
    expect((await brann.typeInBar("-9")).buttonLabels).toEqual(["Shield block"]);
  });

  test("an offer goes to the GM while no controller is online", async () => {
    const { driver, game, gm, ann, brann } = await createGameWithShield(environment);
    await driver.runAndSettle(() => game.edit(ann, { _online: false }));
    expect(await brann.typeInBar("-9")).toBeVisibleOnlyTo(gm);
  });

  test("only block-offers all offers the GM a block for a monster's shield", async () => {
    const { driver, gm, goblin } = await createGameInCombat(environment);
    const statBlock =
      environment.sheet === 2024 ? { gear: "Shield" } : { npc_actype: "chain mail, shield" };
    const guard = driver.addMonster({ name: "Guard", hp: 30, ...statBlock });
    await driver.wait();
    expect(await guard.typeInBar("-2")).toHaveNoMessages();
    await driver.sendChat(gm, "!hk config block-offers all");
    expect(await goblin.typeInBar("-2")).toHaveNoMessages();
    const hit = await guard.typeInBar("-13");
    expect(hit).toBeVisibleOnlyTo(gm);
    await hit.click("Shield block");
    await expect(guard).toHaveState({ bar: 24, shield: { hp: 16 } });
  });

  test.each([
    [30, "-12", "you can block: DR stops 3, you take 5, the shield 4. [Shield block]"],
    [
      10,
      "-12",
      "you can block: DR stops 3, you take 5, the shield 4. It keeps you up. [Shield block]",
    ],
    [5, "-12", "you can block: DR stops 3, you take 5, the shield 4. [Shield block]"],
    [30, "-29", "you can block: DR stops 3, you take 14, the shield 12. It destroys the shield."],
    [20, "-29", "It keeps you up and destroys the shield."],
  ])("at %i HP, the offer for %s is one line: %s", async (hp, barInput, expectedText) => {
    const { brann } = await createTestGame({ ...environment, hp, shield: "Wooden Shield" });
    const offer = (await brann.typeInBar(barInput)).messages.find(
      ({ recipients }) => recipients[0] === brann.player.id,
    );
    expect(offer.lines).toEqual([expect.stringContaining(expectedText)]);
  });

  test("a hero with no tracker row spends no reaction, since no turn would restore it", async () => {
    const { driver, brann, goblin, wolf } = await createTestGame({
      ...environment,
      shield: "Shield",
    });
    await driver.openTracker(goblin, wolf);
    await brann.sendAsPlayer("!shieldblock 9");
    await expect(brann).toHaveState({ hp: 28, reaction: true });
  });
});

test("an amount that matches a blockable hit prompts for which hit is meant", async () => {
  for (const [label, hp] of [
    ["The same hit", 25],
    ["A new hit", 13],
  ]) {
    const { brann, ann } = await createGameWithShieldInCombat();
    await brann.typeInBar("-12");
    const prompt = await brann.sendAsPlayer("!shieldblock 12");
    expect(brann.bar).toBe(18);
    await prompt.click(label, ann);
    await prompt.click(label, ann);
    expect(brann.bar).toBe(hp);
  }
});

test("a hit that ended at exactly 0 may have been larger", async () => {
  const { brann, ann } = await createGameWithShieldInCombat({ hp: 8 });
  await brann.typeInBar("0");
  await (await brann.sendAsPlayer("!shieldblock 13")).click("The same hit", ann);
  await expect(brann).toHaveState({ hp: 3, shield: { hp: 7 } });
});

test("--resist needs the amount as it was before resistance", async () => {
  const { brann, ann } = await createGameWithShieldInCombat();
  await brann.typeInBar("-6");
  expect((await brann.sendAsPlayer("!shieldblock --resist")).text).toMatch("needs the damage");
  await (await brann.sendAsPlayer("!shieldblock 12 --resist")).click("The same hit", ann);
  await expect(brann).toHaveState({ hp: 28, shield: { hp: 8 } });
});

test("the reaction is restored by a new turn or an emptied tracker, and is not counted off the tracker", async () => {
  const { driver, brann } = await createGameWithShieldInCombat();
  const getReaction = async () => (await brann.getStatus()).reaction;
  await brann.sendAsPlayer("!shieldblock 2");
  expect(await brann.typeInBar("-1")).toHaveNoMessages();
  await driver.clickNext();
  expect(await getReaction()).toBe(false);
  await driver.clickNext();
  expect(await getReaction()).toBe(true);
  await brann.sendAsPlayer("!shieldblock 2");
  await driver.openTracker();
  await brann.sendAsPlayer("!shieldblock 3");
  expect(await getReaction()).toBe(true);
});

test("a reaction spent after Back is restored when the turn is reached again", async () => {
  const { driver, brann } = await createGameWithShieldInCombat();
  await driver.clickNext(2);
  await driver.clickBack();
  await brann.sendAsPlayer("!shieldblock 2");
  await expect(brann).toHaveState({ reaction: false });
  await driver.clickNext();
  await expect(brann).toHaveState({ reaction: true });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";

  test("Resisted blocks the damage before resistance, and halves the wielder's part", async () => {
    const { brann, ann } = await createGameInCombat({ ...config, shield: "Shield" });
    await brann.typeInBar("-12");
    await (await brann.sendAsPlayer("!hk fix")).click("Block, resisted", ann, { answer: "25" });
    await expect(brann).toHaveState({ hp: 25, shield: { hp: 10 }, reaction: false });
  });

  test("a block typed after Next asks whether it is the same hit", async () => {
    const { driver, brann, ann } = await createGameInCombat({ ...config, shield: "Shield" });
    await brann.typeInBar("-14");
    await driver.clickNext();
    const hitPrompt = await brann.sendAsPlayer("!shieldblock 14");
    expect(hitPrompt.buttonLabels).toEqual(["The same hit", "A new hit"]);
    await hitPrompt.click("The same hit", ann);
    // Brann's turn has started since the hit, which restored his reaction.
    await expect(brann).toHaveState({ hp: 25, shield: { hp: 16 }, reaction: true });
  });

  if (!isPool)
    if (!isPool)
      test("a turn whose save was rolled early still restores the reaction", async () => {
        const { driver, brann } = await createGameInCombat({ ...config, shield: "Shield" });
        await brann.sendAsPlayer("!shieldblock 6");
        await brann.typeInBar("0");
        await brann.clickSheet("death save", {}, 12);
        await driver.clickNext();
        await expect(brann).toHaveState({ reaction: true, successes: 1, rollDue: false });
      });

  test("a block on one unlinked token leaves the other token's hit blockable", async () => {
    const { driver, brann } = await createCombatWithShield(config, { linked: false });
    const twin = driver.addToken(brann, { bar1_value: 30, bar1_max: 30 });
    await driver.wait();
    await brann.typeInBar("-9");
    await twin.sendAsPlayer("!shieldblock 15");
    await brann.sendAsPlayer("!shieldblock");
    for (const token of [brann, twin]) await expect(token).toHaveState({ shield: { hp: 13 } });
  });
});
