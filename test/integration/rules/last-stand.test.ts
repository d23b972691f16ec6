import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { LAST_STAND_SETTINGS } from "../../support/game-configs.ts";
import { createGameInLastStand } from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  const is2024 = environment.sheet === 2024;

  test("a Last Stand runs from the hit until death, across restarts", async () => {
    const { driver, ann, brann, card } = await createGameInLastStand(environment);
    expect(card.publicText).toMatch(/LAST STAND[^]*dodging[^]*for you to restore/);
    await expect(brann).toHaveState({ bar: 30, hitDice: is2024 ? 6 : 4, spellSlots: 4 });
    const [spellDc, ac] = is2024 ? [14, 18] : [30, 0];
    let output;
    for (const { turns, ...expected } of [
      { turns: 1, markers: ["aura@2"], spellDc, ac: 18 },
      { turns: 1, markers: ["aura@1"], spellDc, ac: 18 },
      { turns: 2, markers: ["aura@1"], spellDc, ac: 18 },
      { turns: 1, markers: ["death-zone"], spellDc: 14, ac },
      { turns: 2, markers: ["death-zone", "pummeled"], spellDc: 14, ac },
    ]) {
      await driver.restart();
      output = await driver.clickNext(turns);
      await expect(brann).toHaveState(expected);
    }

    await output.click("Pass away", ann, { answer: "No" });
    await expect(brann).toHaveState({ condition: "fading" });
    const deathCard = await output.click("Pass away", ann, { answer: "Yes" });
    await expect(brann).toHaveState({ markers: ["dead"], ac: 18, spellSlots: 4 });
    expect(deathCard.buttonLabels).toEqual(["Undo"]);
    expect((await brann.sendAsGm("!deathsave resurrect")).text).toMatch("Last Stand");
  });

  test("a Last Stand ends temporary HP, as a long rest does", async () => {
    const { brann } = await createTestGame({
      ...environment,
      settings: { ...LAST_STAND_SETTINGS, saves: 0 },
    });
    await brann.editSheet("hp_temp", 6);
    await brann.sendAsGm("!hk config temp-hp off");
    await brann.typeInBar("-35");
    await expect(brann).toHaveState({ tempHp: 6 });
    await brann.sendAsPlayer("!deathsave", 2);
    await expect(brann).toHaveState({ condition: "last-stand", hp: 30, tempHp: 0 });
  });

  test("Undo reverts the Last Stand and all its writes to the sheet", async () => {
    const { brann, card } = await createGameInLastStand(environment);
    await card.click("Undo");
    await expect(brann).toHaveState({ hp: -5, condition: "downed", rollDue: true });
    await expect(brann).toHaveState({ hitDice: 1, spellSlots: 1, spellDc: 14 });
  });

  test("a reset keeps the refill, and so does undoing the reset", async () => {
    const { driver, gm, brann } = await createGameInLastStand(environment);
    const refilled = { hitDice: is2024 ? 6 : 4, spellSlots: 4 };
    await (await brann.sendAsGm("!hk reset")).click("Undo");
    await expect(brann).toHaveState({ ...refilled, condition: "last-stand" });
    await driver.sendChat(gm, "!hk time 1h");
    await brann.sendAsGm("!hk reset");
    await driver.restart();
    await brann.typeInBar("+1");
    await expect(brann).toHaveState(refilled);
  });

  test("a Last Stand just after a reset refills again", async () => {
    const { brann } = await createGameInLastStand(environment);
    await brann.editSheet("lvl1_slots_expended", 2);
    await brann.sendAsGm("!hk reset");
    await brann.sendAsGm("!hk damage 60");
    await expect(brann).toHaveState({ condition: "last-stand", spellSlots: 4 });
  });

  test("Undo does not modify spell slots used since the refill", async () => {
    const { brann, card } = await createGameInLastStand(environment);
    await brann.editSheet("lvl1_slots_expended", is2024 ? 1 : 3);
    await card.click("Undo");
    await expect(brann).toHaveState({ hitDice: 1, spellSlots: 3 });
  });

  test("at 0 HP or less both markers show, and healing of a spent hero is reverted", async () => {
    const { driver, gm, brann } = await createGameInLastStand(environment);
    await brann.typeInBar("-32");
    expect(brann.markers).toEqual(["aura@2", "pummeled"]);
    await brann.sendAsGm("!hk heal 12");
    expect((await driver.sendChat(gm, "!hk time 12s")).publicText).toMatch(
      /AC is 0.*every saving throw fails/,
    );
    await brann.typeInBar("+5");
    await expect(brann).toHaveState({ bar: 10, condition: "spent" });
  });
});

describe("a sheet override", () => {
  test("is reverted on reset, to the most recently typed value", async () => {
    const { driver, gm, brann } = await createGameInLastStand({});
    await brann.editSheet("spell_save_dc", 15);
    await driver.sendChat(gm, "!hk time 12s");
    await expect(brann).toHaveState({ spellDc: 15, ac: 0 });
    await brann.sendAsGm("!hk reset");
    await expect(brann).toHaveState({ ac: 18, markers: [] });
  });
});
