import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../../support/game-configs.ts";

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const { rule } = config;
  const isPool = config.rule === "last-stand";

  test("a typed 1 is healing, and Never went down reverts the knock-down", async () => {
    const { driver, brann, ann } = await createGameInCombat(config);
    const initial = await brann.getStatus();
    await brann.typeInBar("-30");
    if (rule === "last-stand") await driver.sendChat(ann, "!deathsave --roll 2");
    const output = await brann.typeInBar("1");
    await expect(brann).toHaveState(
      rule === "additional" ? { hp: 1, carried: 1 } : { hp: 1, saves: 2, condition: "waking" },
    );
    await (await output.applyFix("Never went down", ann)).allowIfRequested();
    await expect(brann).toHaveState({ ...initial, hp: 1, bar: 1, markers: [] });
  });

  test("a 1 typed in a later turn is healing", async () => {
    const { driver, brann } = await createGameInCombat(config);
    await brann.typeInBar("-30");
    if (rule === "last-stand") await brann.clickSheet("constitution check", {}, 15);
    await driver.clickNext();
    const output = await brann.typeInBar("1");
    expect(output.text).toMatch("Is up again, and prone");
    expect(output.buttonLabels).toEqual([
      "Never went down",
      ...(rule === "additional" ? ["Roll it now"] : []),
      "Fix",
      "Undo",
    ]);
    // The typed 1 was real healing, so it is added to the HP that the amendment leaves.
    await brann.sendAsGm("!deathsave stayup");
    await expect(brann).toHaveState({ hp: 2, markers: [] });
  });

  test("Never went down merges a hit with both values typed over it", async () => {
    const { brann } = await createGameInCombat(config);
    const initial = await brann.getStatus();
    await brann.typeInBar("-120");
    await brann.typeInBar("30");
    const output = await (await brann.typeInBar("18")).applyFix("Never went down");
    expect(output.publicText).toMatch("from 30 to 18 HP");
    await expect(brann).toHaveState({ ...initial, hp: 18, bar: 18, markers: [] });
  });

  test("Never went down still merges its own edits after a hit in a later turn", async () => {
    const { driver, brann } = await createGameInCombat(config);
    await brann.typeInBar("-35");
    const output = await brann.typeInBar("18");
    await driver.clickNext();
    await brann.sendAsGm("!hk damage 2");
    await output.applyFix("Never went down");
    await expect(brann).toHaveState({ condition: "up", hp: 16 });
  });

  test.each([
    ["the maximum", ["max", "hp"]],
    ["the HP", ["hp", "max"]],
  ])(
    "with a beast's HP in the bar, Never went down works with %s restored first",
    async (_, order) => {
      for (const hit of ["-14", "-30"]) {
        const { driver, brann, ann } = await createGameInCombat({ ...config, hp: 11, max: 11 });
        await brann.typeInBar(hit);
        let card;
        for (const field of order) {
          if (field === "max") await brann.editSheet("hp_max", 30);
          else card = await brann.typeInBar("22");
        }
        await (await card.applyFix("Never went down", ann)).allowIfRequested();
        await driver.wait();
        const counts = isPool ? { saves: 3 } : { carried: 0 };
        await expect(brann).toHaveState({ hp: 22, maxHp: 30, bar: 22, markers: [], ...counts });
      }
    },
  );

  test("a druid whose Wild Shape ends keeps her own HP", async () => {
    const { brann } = await createGameInCombat({ ...config, hp: 4, max: 20, hp_temp: 34 });
    await brann.typeInBar("-22");
    expect(await brann.editSheet("hp_temp", 0)).toHaveNoMessages();
    await expect(brann).toHaveState({ hp: 4, bar: 4, tempHp: 0, condition: "up" });
  });

  test("Never went down asks for the HP, and suggests what was typed", async () => {
    const { brann, gm } = await createGameInCombat({ ...config, hp: 15 });
    await brann.typeInBar("-20");
    if (isPool) await brann.sendAsPlayer("!deathsave", 15);
    const healed = await brann.typeInBar("10");
    expect(healed.buttonLabels).not.toContain("Never went down");
    const card = await healed.click("Fix");
    expect(card.messages[0].html).toMatch(/correct \?\{[^|]*\|10\}/);
    await card.click("Never went down", gm, { answer: "5" });
    await expect(brann).toHaveState({ hp: 5, carried: 0, markers: [] });
  });

  test("Never went down to exactly the maximum leaves a hit that Wrong number can amend", async () => {
    const { brann } = await createGameInCombat({ ...config, hp: 35 });
    await brann.typeInBar("-36");
    await (await brann.typeInBar("30")).applyFix("Never went down");
    await brann.sendAsGm("!hk correct --damage 9");
    await expect(brann).toHaveState({ hp: 26 });
  });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("Never went down refunds the Death Save that the check cost", async () => {
    const { driver, brann } = await createGameInCombat({
      ...environment,
      rule: "last-stand",
      settings: { rolls: "auto" },
    });
    driver.queueDice(2);
    await brann.typeInBar("-35");
    await expect(brann).toHaveState({ saves: 2 });
    await (await brann.typeInBar("1")).applyFix("Never went down");
    await expect(brann).toHaveState({
      condition: "up",
      hp: 1,
      saves: 3,
      deathSaveBoxes: { successes: 0, failures: 3 },
    });
  });

  test("Never went down reverts the Last Stand that the hit started", async () => {
    const { brann, ann } = await createGameInCombat({
      ...environment,
      rule: "last-stand",
      settings: { saves: 0 },
    });
    await brann.typeInBar("-32");
    await brann.clickSheet("constitution check", {}, 2);
    await brann.typeInBar("1");
    await expect(brann).toHaveState({ condition: "last-stand", hp: 1 });
    await (await brann.sendAsPlayer("!hk fix")).findAndClick("Never went down", ann);
    await expect(brann).toHaveState({ condition: "up", hp: 1, markers: [] });
  });

  test("a 1 typed for a hero who has received first aid is healing", async () => {
    const { brann } = await createGameInCombat(environment);
    await (await brann.typeInBar("-32")).click("Stabilize");
    await brann.typeInBar("1");
    await expect(brann).toHaveState({ hp: 1, carried: 1 });
  });
});

describe.each(COMBAT_CONFIGS)("with more edits in the same turn, under %s", (_, config) => {
  test("Never went down keeps a later hit and healing", async () => {
    const { brann, gm } = await createGameInCombat(config);
    for (const barInput of ["-41", "16", "-4", "+3"]) await brann.typeInBar(barInput);
    await (await brann.sendAsGm("!hk fix")).findAndClick("Never went down", gm, { answer: "16" });
    await expect(brann).toHaveState({ hp: 15, carried: 0, markers: [] });
  });
});

describe.each(COMBAT_CONFIGS)("on the card of healing, under %s", (_, config) => {
  test.each([
    ["a typed 1", (brann) => brann.typeInBar("1"), true],
    ["a command that leaves 1 HP", (brann) => brann.sendAsPlayer("!hk heal 1"), true],
    ["other healing", (brann) => brann.typeInBar("2"), false],
  ])("Never went down is offered only where it applies: %s", async (_, heal, isOffered) => {
    const { driver, ann, brann } = await createGameInCombat(config);
    await brann.typeInBar("0");
    driver.queueDice(2);
    const output = await heal(brann);
    expect(output.buttonLabels.includes("Never went down")).toBe(isOffered);
    if (!isOffered) return;
    await (await output.click("Never went down", ann)).allowIfRequested();
    const saves = config.rule === "last-stand" ? 3 : 0;
    await expect(brann).toHaveState({ hp: 1, carried: 0, saves, markers: [] });
  });

  test.each([[[]], [["18"]]])(
    "Resurrect after a typo and %j is merged into the correction",
    async (attempts) => {
      const { ann, brann } = await createGameInCombat(config);
      const initial = await brann.getStatus();
      const death = await brann.typeInBar("-120");
      for (const barInput of attempts) await brann.typeInBar(barInput);
      await death.click("Resurrect");
      await brann.typeInBar("18");
      const request = await (
        await brann.sendAsPlayer("!hk fix")
      ).findAndClick("Never went down", ann);
      expect((await request.click("Allow")).text).toMatch("from 30 to 18");
      await expect(brann).toHaveState({ ...initial, hp: 18, markers: [] });
    },
  );

  test.each([
    ["HP first", ["hp", "hp_max"]],
    ["the maximum first", ["hp_max", "hp"]],
  ])("Never went down mends a Polymorph that was typed in, %s", async (_, fields) => {
    const { brann } = await createGameInCombat(config);
    await brann.typeInBar("-8");
    const initial = await brann.getStatus();
    await brann.editSheet("hp_max", 157);
    await brann.editSheet("hp", 157);
    await expect(brann).toHaveState({ hp: 157, maxHp: 157 });
    await brann.typeInBar("-160");
    for (const field of fields) await brann.editSheet(field, { hp: 19, hp_max: 30 }[field]);
    await (await brann.sendAsGm("!hk fix")).findAndClick("Never went down");
    await expect(brann).toHaveState({ ...initial, hp: 19, markers: [] });
  });
});
