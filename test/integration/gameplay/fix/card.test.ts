import { describe, expect, test } from "vitest";
import { createCombatWithShield, createGameInCombat } from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../../support/game-configs.ts";

const getPublicButtonLabels = ({ messages }) =>
  messages.flatMap(({ recipients, buttons }) =>
    recipients === "everyone" ? buttons.map(({ label }) => label) : [],
  );

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const isPool = config.rule === "last-stand";

  test("Fix whispers only the applicable buttons, each with a preview", async () => {
    const { brann, ann, gm } = await createGameInCombat({ ...config, hp: 15 });
    const hit = await brann.typeInBar("-21");
    expect(getPublicButtonLabels(hit)).toEqual(
      isPool ? ["Fix", "Roll for them", "Undo"] : ["Medicine", "Fix", "Stabilize", "Undo"],
    );
    const fix = await hit.click("Fix", ann);
    expect(fix).toBeVisibleOnlyTo(ann);
    expect(fix.buttonLabels.slice(0, 4)).toEqual([
      "Stays at 1 HP",
      "Half damage",
      "Wrong number",
      "Knocked out",
    ]);
    expect(fix.text).toMatch("[Half damage]\nUp, HP 5/30.\n");
    expect(fix.text).toMatch("[Knocked out]\nStable, HP 0/30. Asks the GM.");
    const request = await fix.click("Knocked out", ann);
    expect(request.getTextFor(gm)).toMatch(
      "count the hit of 21 on Brann as a knock-out. Result: Stable",
    );
    await fix.click("Half damage", ann);
    await expect(brann).toHaveState({ hp: 5, bar: 5, condition: "up", markers: [] });
  });

  test("a card about three creatures has one button each, and one Undo", async () => {
    const { driver, game, brann, sable } = await createGameInCombat(config);
    const heroes = [brann, sable, driver.addHero({ name: "Wren" })];
    await driver.wait();
    const blast = await driver.sendChat(driver.gm, "!hk damage 31", ...heroes);
    expect(getPublicButtonLabels(blast)).toEqual(["Fix", "Fix", "Fix", "Undo"]);
    expect((await driver.sendChat(driver.gm, "!hk fix")).buttonLabels).toEqual([
      "Brann",
      "Sable",
      "Wren",
    ]);
    await blast.click("Undo");
    const commandOutput = await driver.sendChat(driver.gm, "!hk damage 31", brann, sable);
    expect(getPublicButtonLabels(commandOutput)).toEqual(["Fix", "Fix", "Undo"]);
    await commandOutput.click("Undo");
    const barOutput = await driver.runAndSettle(() =>
      heroes.forEach(({ token }) => game.typeInBar(token, "-31")),
    );
    for (const message of barOutput.messages.filter(({ recipients }) => recipients === "everyone"))
      await driver.runAndSettle(() => game.chat.click(driver.gm, message.buttons.at(-1).command));
    expect(heroes.map(({ bar }) => bar)).toEqual([30, 30, 30]);
  });

  test("Fix omits a button that would change nothing", async () => {
    const { brann } = await createGameInCombat(config);
    expect((await (await brann.typeInBar("-277")).click("Fix")).buttonLabels).not.toContain(
      "Half damage",
    );
  });

  test("Fix offers no hit from before an outage in which the HP changed", async () => {
    const { driver, game, brann } = await createGameInCombat(config);
    await brann.typeInBar("-10");
    game.stop();
    await brann.typeInBar("15");
    await driver.restart();
    expect((await brann.sendAsGm("!hk correct --damage 2")).text).toMatch("no recent hit");
    await expect(brann).toHaveState({ hp: 15 });
  });

  test("the Fix card has at most one hit and eight buttons, and Earlier shows the previous hit", async () => {
    const { brann } = await createCombatWithShield(config, {
      hp_temp: 5,
      settings: { rolls: "auto" },
    });
    brann.driver.queueDice(2);
    for (const barInput of ["-3", "-33", "4"]) await brann.typeInBar(barInput);
    const pages = [await brann.sendAsGm("!hk fix")];
    for (
      let label;
      (label = ["More", "Earlier"].find((candidate) =>
        pages.at(-1).buttonLabels.includes(candidate),
      ));
    )
      pages.push(await pages.at(-1).click(label));
    for (const { buttonLabels: labels, text } of pages) {
      expect(labels.length).toBeLessThanOrEqual(8);
      expect(text.match(/Hit for/g)).toHaveLength(1);
    }
    expect(pages[0].text).toMatch("Hit for 33");
    expect(pages.at(-1).text).toMatch("Hit for 3 ");
  });

  if (!isPool) {
    test("the card of a hit at 0 HP has Was a critical", async () => {
      const { brann } = await createGameInCombat(config);
      await brann.typeInBar("0");
      await (await brann.typeInBar("-2")).click("Was a critical");
      await expect(brann).toHaveState({ failures: 2 });
    });
  }

  if (isPool)
    test("a preview shows no bleeding that has yet to be rolled", async () => {
      const { driver, brann } = await createGameInCombat({ ...config, hp_temp: 5 });
      await brann.sendAsGm("!hk config rolls auto");
      await brann.typeInBar("-31");
      await driver.clickNext();
      expect((await brann.sendAsGm("!hk fix")).text).toMatch(
        /Already subtracted]\nDepends on a die/,
      );
    });

  test("Fix omits the rolls of an earlier knock-down", async () => {
    const { brann } = await createGameInCombat(config);
    await brann.typeInBar("0");
    await brann.sendAsGm("!deathsave", 4);
    await brann.sendAsGm("!hk set hp 9");
    expect((await (await brann.typeInBar("-10")).click("Fix")).buttonLabels).not.toContain(
      "Reroll",
    );
  });

  if (config.sheet === 2024)
    test("Fix shows no preview for a hit of unknown damage", async () => {
      const { brann, ann } = await createGameInCombat({ ...config, hp: 10, shield: "Shield" });
      const { text } = await (
        await brann.clickSheet("damage box", { amount: 30 })
      ).click("Fix", ann);
      for (const label of ["Shield block", "Half damage"])
        expect(text).toMatch(`[${label}]\nDepends on`);
    });
});
