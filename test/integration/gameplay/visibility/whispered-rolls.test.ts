import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../../simulator/driver/game-driver.ts";
import { createCombatWithRollDue, createGameInCombat } from "../../../support/combat-setups.ts";
import {
  COMBAT_CONFIGS,
  GAME_CONFIGS,
  LAST_STAND_SETTINGS,
  selectByDeathRule,
} from "../../../support/game-configs.ts";
import { createGameAtZeroHp } from "../../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("a whispered save hides the counts until the hero is up, and no longer", async () => {
    const { driver, brann, gm, ann } = await createGameInCombat(environment);
    await brann.typeInBar("0");
    await brann.typeInBar("-1");
    expect(brann.markers).toContain("skull@1");
    await driver.clickNext();
    const failedRoll = await brann.clickSheet("death save", { whisper: true }, 8);
    expect(failedRoll).toBeVisibleOnlyTo(gm, ann);
    expect(brann.markers).toEqual(["sleepy"]);
    const raised = await failedRoll.applyFix("Add a bonus", ann, { answer: "3" });
    expect(raised).toBeVisibleOnlyTo(gm, ann);
    expect(await raised.click("Undo")).toBeVisibleOnlyTo(gm, ann);
    await brann.typeInBar("+5");
    await brann.typeInBar("0");
    expect(brann.markers).toContain("skull@1");
  });

  test("a whispered Constitution check hides its die and the pool from other players", async () => {
    const { driver, brann, gm, ann, bo } = await createGameInCombat({
      ...environment,
      rule: "last-stand",
    });
    await brann.typeInBar("-32");
    expect(await brann.clickSheet("constitution check", { whisper: true }, 4)).toBeVisibleOnlyTo(
      gm,
      ann,
    );
    expect(brann.markers.join()).not.toMatch("half-heart");
    expect((await driver.sendChat(bo, "!hk status")).text).not.toMatch("Death Saves 2");
  });

  test("whispered Medicine shows its die only to the GM", async () => {
    const { brann, sable, gm, ann, bo } = await createGameInCombat(environment);
    await brann.typeInBar("0");
    const output = await (
      await sable.clickSheet("medicine", { whisper: true }, 14)
    ).click("Stabilize Brann", bo);
    expect(output.getTextFor(gm)).toMatch("d20 14");
    expect(output.getTextFor(ann)).toMatch("Stable");
    expect(output.getTextFor(ann)).not.toMatch("d20");
  });

  test("a failed whispered check omits the pool from the card that ends the knock-down", async () => {
    const { brann } = await createTestGame({ ...environment, settings: LAST_STAND_SETTINGS });
    await brann.typeInBar("-35");
    await brann.clickSheet("constitution check", { whisper: true }, 2);
    await expect(brann).toHaveState({ saves: 2 });
    const output = await brann.sendAsGm("!hk heal 10");
    expect(output.publicText).toMatch("HP 5/30");
    expect(output.publicText).not.toMatch("Death Saves");
  });
});

describe.each(COMBAT_CONFIGS)("whispered rolls under %s", (_, config) => {
  const isPool = config.rule === "last-stand";
  const button = isPool ? "constitution check" : "death save";

  test("a public roll that replaces a whispered roll keeps the result secret", async () => {
    const { brann, gm, ann } = await createCombatWithRollDue(config);
    await brann.clickSheet(button, { whisper: true }, 4);
    const offer = await brann.clickSheet(button, {}, 5);
    expect(await offer.click("Use this roll", ann)).toBeVisibleOnlyTo(gm, ann);
  });

  test("a whispered roll that replaces a public roll hides its die", async () => {
    const { brann, ann, bo } = await createCombatWithRollDue(config);
    await brann.clickSheet(button, {}, 4);
    const offer = await brann.clickSheet(button, { whisper: true }, 6);
    const used = await offer.click("Use this roll", ann);
    expect(used.getTextFor(ann)).toMatch("d20 6");
    expect(used.getTextFor(bo)).not.toMatch("d20");
  });

  test("another player's Fix shows no whispered roll, even after the hero is up", async () => {
    const { brann, ann, bo, hit } = await createCombatWithRollDue(config);
    await brann.clickSheet(button, { whisper: true }, 4);
    await brann.typeInBar("+5");
    expect((await hit.click("Fix", ann)).text).toMatch("d20 4");
    expect((await hit.click("Fix", bo)).text).not.toMatch(/d20|Death Save|failure/);
  });

  test("the patient's Fix shows no Medicine that was whispered", async () => {
    const { driver, game, brann, sable, gm, ann, bo, hit } = await createCombatWithRollDue(config);
    await brann.clickSheet(button, {}, 4);
    await driver.runAndSettle(() => game.edit(sable.token, { layer: "gmlayer" }));
    await sable.sendAsGm(`!deathsave medicine ${brann.id}`, 2);
    expect((await hit.click("Fix", gm)).text).toMatch("Medicine: d20 2");
    for (const player of [ann, bo])
      expect((await hit.click("Fix", player)).text).not.toMatch("Medicine: ");
  });
});

test("another player's Fix shows no whispered natural 20, although it revived the hero", async () => {
  const { driver, brann, ann, bo } = await createGameInCombat();
  const hit = await brann.typeInBar("0");
  await driver.clickNext();
  await brann.clickSheet("death save", { whisper: true, mode: "always" }, 20, 4);
  expect((await hit.click("Fix", ann)).text).toMatch("Death save: d20 20");
  expect((await hit.click("Fix", bo)).text).not.toMatch("d20");
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  const save = selectByDeathRule(environment, "death save", "constitution check");
  const failedState = selectByDeathRule(
    environment,
    { successes: 0, failures: 1 },
    { saves: 2, rollDue: false },
  );

  test("a private roll on the sheet counts, and its die reaches no other player", async () => {
    const { gm, bo, brann } = await createGameAtZeroHp(environment, "0");
    const output = await brann.clickSheet(save, { whisper: true }, 3);
    await expect(brann).toHaveState(failedState);
    expect(output.getTextFor(gm)).toMatch("d20");
    expect(output.getTextFor(bo)).not.toMatch("d20");
  });
});

test.each(["secret", "super"])(
  "a 2024 death save whose secrecy is %s shows its die only to the GM",
  async (secrecy) => {
    const { gm, ann, bo, brann } = await createTestGame({ sheet: 2024, hp: 0 });
    const output = await brann.clickSheet("death save", { secrecy }, 8);
    expect(output.getTextFor(gm)).toMatch("d20 8");
    for (const player of [ann, bo]) expect(output.getTextFor(player)).not.toMatch("d20 8");
  },
);
