import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS, GameDriver } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS, LAST_STAND_SETTINGS } from "../../support/game-configs.ts";
import { createGameAfterKnockDown, createGameWithHitDice } from "../../support/game-setups.ts";

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  const hitDice =
    environment.sheet === 2024 ? { hit_dice: 2, hit_dice_max: 4 } : { hit_dice: [2, 4] };

  describe("a rest on the sheet", () => {
    test.each(["hit die", "short rest"])(
      "by its %s button clears carried failures, and can be undone",
      async (button) => {
        const { brann } = await createGameAfterKnockDown(environment);
        const output = await brann.clickSheet(button, {}, 4);
        await expect(brann).toHaveState({ carried: 0, deathSaveBoxes: { failures: 0 } });
        expect(output.text).toMatch("short rest");
        await output.click("Undo");
        await expect(brann).toHaveState({ carried: 1 });
      },
    );

    test.each(["hit die", "short rest", "long rest"])(
      "by its %s button is silent if it changes nothing",
      async (button) => {
        const { brann } = await createGameWithHitDice(environment, { hp: 12 });
        expect(await brann.clickSheet(button)).toHaveNoMessages();
      },
    );

    test.each([0, 1])(
      "in combat sends a request for that hero, %i turns apart",
      async (turnCount) => {
        const { driver, gm, ann, bo, brann, goblin, wolf } =
          await createGameAfterKnockDown(environment);
        const sable = driver.addHero({ name: "Sable", player: bo, ...hitDice });
        for (const barInput of ["30", "0", "5"])
          await (await driver.wait(), sable.typeInBar(barInput));
        await driver.openTracker(goblin, wolf, brann, sable);
        const first = await brann.clickSheet("short rest", {}, 4);
        expect(first).toBeVisibleOnlyTo(gm, ann);
        expect(first.getTextFor(ann)).toMatch("The GM decides");
        await driver.clickNext(turnCount);
        const second = await sable.clickSheet("long rest");
        await first.click("Allow");
        await expect(brann).toHaveState({ carried: 0, hp: 9 });
        await expect(sable).toHaveState({ carried: 1 });
        await second.click("Allow");
        await expect(sable).toHaveState({ carried: 0, hp: 30 });
      },
    );

    test("in combat sends one request for two Hit Dice", async () => {
      const { driver, gm, brann, goblin } = await createGameAfterKnockDown(environment);
      await driver.openTracker(goblin, brann);
      await brann.clickSheet("short rest", {}, 4);
      expect((await brann.clickSheet("short rest", {}, 4)).getTextFor(gm)).toBe("");
    });

    test("is not inferred from the Hit Die of a new level, even after a restart", async () => {
      const { driver, brann } = await createGameWithHitDice(environment);
      await brann.sendAsGm("!hk set carried 1");
      await brann.editSheet("hit_dice_max", 5);
      await driver.restart();
      expect(await brann.editSheet("hit_dice", 3)).toHaveNoMessages();
      await expect(brann).toHaveState({ carried: 1 });
      await brann.editSheet("hit_dice", 5);
      await expect(brann).toHaveState({ carried: 0 });
    });

    test("is evaluated when the Hit Die is rolled, not when it is deducted", async () => {
      const { driver, brann } = await createGameWithHitDice(environment);
      await brann.typeInBar("-32");
      await brann.clickSheet("hit die", {}, 4);
      await brann.typeInBar("+6");
      await driver.restart();
      expect(await brann.editSheet("hit_dice", 1)).toHaveNoMessages();
      await expect(brann).toHaveState({ hp: 6, carried: 1 });
      await brann.editSheet("hit_dice", 0);
      await expect(brann).toHaveState({ carried: 0 });
    });

    test("counts a Hit Die that is deducted and then rolled once", async () => {
      const { brann } = await createGameAfterKnockDown(environment);
      await brann.editSheet("hit_dice", 1);
      await brann.clickSheet("hit die", {}, 4);
      for (const barInput of ["-9", "5"]) await brann.typeInBar(barInput);
      await brann.editSheet("hit_dice", 0);
      await expect(brann).toHaveState({ carried: 0 });
    });

    test.each([
      ["short rest", 4],
      ["long rest", 30],
    ])("by its %s button heals a dying hero, and does not count as a rest", async (button, hp) => {
      const { gm, ann, brann } = await createGameWithHitDice(environment);
      await brann.typeInBar("-32");
      const output = await brann.clickSheet(button, {}, 4);
      await expect(brann).toHaveState({ hp, condition: "up", carried: 1 });
      for (const recipient of [gm, ann])
        expect(output.getTextFor(recipient).match(/Any healing from it stands/g)).toHaveLength(1);
    });

    test("in combat is a long rest once the GM approves, and so ends prone", async () => {
      const { driver, brann, goblin } = await createGameAfterKnockDown(environment);
      await driver.openTracker(goblin, brann);
      await (await brann.clickSheet("long rest")).click("Allow");
      await expect(brann).toHaveState({ hp: 30, markers: [] });
    });

    test("in combat sends no request for a dying hero", async () => {
      const { driver, brann, goblin } = await createGameWithHitDice(environment);
      await driver.openTracker(goblin, brann);
      await brann.typeInBar("0");
      expect((await brann.editSheet("hit_dice", 1)).buttonLabels).not.toContain("Allow");
    });

    test("is not a long rest for a stable hero whose maximum HP is blank", async () => {
      const { brann } = await createGameWithHitDice(environment);
      await (await brann.typeInBar("0")).click("Stabilize");
      await brann.editSheet("hp_max", "");
      expect(await brann.editSheet("hit_dice", 4)).toHaveNoMessages();
    });

    test("writes no HP and no temporary HP", async () => {
      const { brann } = await createGameAfterKnockDown(environment, { hp_temp: 0 });
      await brann.editSheet("hit_dice", 3);
      await expect(brann).toHaveState({ hp: 5, carried: 1 });
      await brann.typeInBar("30");
      await brann.editSheet("hp_temp", 4);
      await brann.editSheet("hit_dice", 4);
      await expect(brann).toHaveState({ hp: 30, tempHp: 4, carried: 0, markers: [] });
    });

    test("is a long rest when Hit Dice are regained, with no request to the GM", async () => {
      const { brann } = await createGameAfterKnockDown(environment, { hp_temp: 0 });
      await brann.editSheet("hp_temp", 4);
      const output = await brann.clickSheet("long rest");
      await expect(brann).toHaveState({ hp: 30, tempHp: expect.toBeOneOf([0, ""]), markers: [] });
      expect(output.text).toMatch("long rest");
      expect(output.buttonLabels).not.toContain("Long rest");
    });

    test("is not inferred when a new level adds a Hit Die", async () => {
      const { driver, game, brann } = await createGameAfterKnockDown(environment);
      await driver.runAndSettle(() => {
        game.editSheet(brann.character, "hit_dice_max", 5);
        game.editSheet(brann.character, "hit_dice", 3);
      });
      await expect(brann).toHaveState({ hp: 5, carried: 1 });
    });

    if (environment.sheet === 2014)
      test.each([
        [
          ["hit_dice_max", 5],
          ["hit_dice", 3],
        ],
        [
          ["hit_dice", 5],
          ["hit_dice_max", 5],
        ],
      ])("is not inferred when a new level is typed as %j, then %j", async (first, second) => {
        const { brann } = await createGameAfterKnockDown(environment);
        await brann.editSheet(...first);
        await brann.editSheet(...second);
        await expect(brann).toHaveState({ hp: 5, carried: 1 });
      });

    test("is not a long rest when an accidentally spent Hit Die is restored", async () => {
      const { brann } = await createGameWithHitDice(environment, { hp: 10, hp_temp: 5 });
      await brann.editSheet("hit_dice", 1);
      await brann.editSheet("hit_dice", 2);
      await expect(brann).toHaveState({ hp: 10, tempHp: expect.toBeOneOf([5, "5"]) });
    });

    test("offers to take a conscious Downed hero to 1 HP, and the Hit Die adds to that", async () => {
      const { ann, brann } = await createGameWithHitDice(environment, {
        settings: LAST_STAND_SETTINGS,
      });
      await brann.typeInBar("-39");
      await brann.sendAsPlayer("!deathsave", 18);
      const output = await brann.clickSheet("short rest", {}, 4);
      await expect(brann).toHaveState({ condition: "downed", hp: -5 });
      await output.click("Up at 1 HP", ann);
      await expect(brann).toHaveState({ condition: "up", hp: 5, bar: 5, saves: 3 });
    });
  });

  describe("a player's own rest", () => {
    test("applies only to their hero, is public, and can be undone by the GM", async () => {
      const { driver, ann, bo, brann } = await createGameAfterKnockDown(environment);
      const sable = driver.addHero({ name: "Sable", hp: 4, player: bo });
      const output = await (await driver.sendChat(ann, "!hk")).click("Long rest", ann);
      expect(output.publicText).toMatch(/Long rest\nBrann/);
      expect([brann.bar, sable.bar]).toEqual([30, 4]);
      for (const text of ["!hk rest long --party", `!hk rest long --ids ${sable.id}`])
        expect((await driver.sendChat(ann, text)).text).toMatch("Not done");
      await output.click("Undo");
      await expect(brann).toHaveState({ hp: 5, carried: 1 });
    });

    test("in combat sends the GM a request", async () => {
      const { driver, gm, brann, goblin } = await createGameAfterKnockDown(environment);
      await driver.openTracker(goblin, brann);
      const request = await brann.sendAsPlayer("!hk rest long");
      expect(request.getTextFor(gm)).toMatch("asks to have Brann take a long rest. A fight is on");
      expect(request.getTextFor(brann.player)).not.toMatch("fight");
      await expect(brann).toHaveState({ hp: 5 });
      await request.click("Allow");
      await expect(brann).toHaveState({ hp: 30, carried: 0 });
    });

    test("once allowed also counts as the GM's rest, and ends the combat for the others", async () => {
      const { driver, gm, bo, brann, goblin } = await createGameWithHitDice(environment, {
        shield: "Shield",
        tools: ["Smith's Tools"],
      });
      const sable = driver.addHero({ name: "Sable", player: bo, shield: "Shield" });
      await driver.wait();
      await driver.openTracker(goblin, brann, sable);
      for (const hero of [brann, sable]) await hero.sendAsPlayer("!shieldblock 25");
      await (await brann.sendAsPlayer("!hk rest short")).click("Allow");
      await expect(sable).toHaveState({ reaction: true });
      await driver.sendChat(gm, "!hk rest short");
      await expect(brann).toHaveState({ shield: { hp: 14 } });
      await brann.sendAsPlayer("!shieldblock 2");
      await expect(brann).toHaveState({ reaction: true });
    });

    test("does not end a Last Stand", async () => {
      const { brann } = await createGameWithHitDice(environment, {
        settings: { ...LAST_STAND_SETTINGS, saves: 0 },
      });
      await brann.typeInBar("-60");
      expect((await brann.sendAsPlayer("!hk rest short")).text).toMatch("cannot take a short rest");
      await expect(brann).toHaveState({ condition: "last-stand" });
    });
  });

  test("the menu's rest buttons target the party, regardless of the selection", async () => {
    const { driver, gm, bo, brann, goblin } = await createGameAfterKnockDown(environment);
    const sable = driver.addHero({ name: "Sable", hp: 4, player: bo });
    await goblin.typeInBar("-3");
    await (await driver.sendChat(gm, "!hk")).click("Long rest", gm, { selected: [goblin, brann] });
    expect([brann.bar, sable.bar, goblin.bar]).toEqual([30, 30, 4]);
  });

  test("the party's rest excludes a player's beast", async () => {
    const { driver, gm, ann, brann } = await createGameAfterKnockDown(environment);
    const owl = driver.addHero({ name: "Owl", hp: 4, player: ann });
    await driver.wait();
    await owl.sendAsGm("!hk set role monster");
    await driver.sendChat(gm, "!hk rest long");
    expect([brann.bar, owl.bar]).toEqual([30, 4]);
  });

  test("a rest with only monsters selected targets the party", async () => {
    const { brann, goblin } = await createGameAfterKnockDown(environment);
    await goblin.typeInBar("-3");
    await goblin.sendAsGm("!hk rest long");
    expect([brann.bar, goblin.bar]).toEqual([30, 4]);
  });

  test.each(["additional", "last-stand"])(
    "under %s, a long rest waits for a stable hero, and ends prone",
    async (rule) => {
      const { driver, gm, brann } = await createGameWithHitDice(environment, {
        settings: { "death-rule": rule },
      });
      await brann.typeInBar("-32");
      await brann.sendAsPlayer("!deathsave", 5);
      await brann.sendAsGm("!deathsave stabilize");
      await driver.sendChat(gm, "!hk rest long");
      await expect(brann).toHaveState({ hp: 30, condition: "up", carried: 0, markers: [] });
    },
  );

  test.each(["!hk rest short", "!hk rest long", "!hk time 1h"])(
    "%s skips a hero whose check is still due",
    async (command) => {
      const { driver, gm, brann } = await createGameWithHitDice(environment, {
        settings: { ...LAST_STAND_SETTINGS, saves: 0 },
      });
      await brann.typeInBar("-32");
      driver.queueDice(2);
      const output = await driver.sendChat(gm, command);
      await expect(brann).toHaveState({ hp: -2, condition: "downed", rollDue: true });
      expect(output.buttonLabels).toContain("Roll Constitution check");
    },
  );

  test.each([
    [11, "downed"],
    [10, "dead"],
    [4, "dead"],
  ])("a hero at -10 whose maximum is lowered to %i is %s", async (max, condition) => {
    const { brann } = await createGameWithHitDice(environment, { settings: LAST_STAND_SETTINGS });
    await brann.typeInBar("-40");
    await brann.sendAsPlayer("!deathsave", 18);
    await brann.editSheet("hp_max", max);
    await expect(brann).toHaveState({ condition });
  });

  test("a rest's card names whose Hit Dice each button is for", async () => {
    const { driver, gm, brann, sable } = await createGameInCombat(environment);
    for (const hero of [brann, sable]) await hero.sendAsGm("!hk set carried 1");
    await (await driver.sendChat(gm, "!hk rest short")).click("Sable spent Hit Dice");
    await expect(sable).toHaveState({ carried: 0 });
    await expect(brann).toHaveState({ carried: 1 });
  });
});

test("a rest produces one card: cleared failures, mended shields, and skipped heroes with reasons", async () => {
  const { driver, gm, brann } = await createTestGame({
    shield: "Shield",
    tools: ["Smith's Tools"],
    pb: 3,
  });
  const sable = driver.addHero({ name: "Sable", shield: "Wooden shield", sheet: 2024 });
  driver.addHero({ name: "Wren", hp: 0 });
  driver.addHero({ name: "Old Tam", hp: 3 }).character.props.archived = true;
  await driver.wait();
  const corin = driver.addHero({ name: "Corin" });
  await driver.wait();
  await corin.typeInBar("-60");
  for (const args of ["shield-hp 2", "carried 2"])
    await driver.sendChat(gm, `!hk set ${args}`, brann, sable);
  const output = await driver.sendChat(gm, "!hk rest short --hit-dice");
  expect(output.messages).toHaveLength(1);
  expect(output.publicText).toMatch(
    /Brann[^]*Clears 2[^]*mended by 6[^]*Sable[^]*woodcarver's tools[^]*Wren[^]*still dying[^]*Corin[^]*dead/,
  );
  expect(output.text).not.toMatch("Old Tam");
});

test("a rest with no effect is reported once, with the party on one line", async () => {
  const driver = new GameDriver();
  for (const name of ["Brann", "Sable", "Wren", "Corin", "Tam"]) driver.addHero({ name, hp: 9 });
  await driver.start();
  expect((await driver.sendChat(driver.gm, "!hk rest long")).publicText.split("\n")).toEqual([
    "Long rest",
    "Brann, Sable, Wren, Corin, Tam. Rested, and at full HP.",
    "GM [Undo]",
  ]);
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("Hit Dice spent while unconscious are not a rest, and the player and the GM are notified", async () => {
    const { driver, gm, ann, brann } = await createGameInCombat({
      ...config,
      hit_dice: 2,
      hit_dice_max: 4,
    });
    await driver.openTracker();
    await brann.typeInBar("0");
    await brann.sendAsGm("!deathsave", 4);
    await brann.sendAsGm("!deathsave stabilize");
    const output = await brann.clickSheet("hit die");
    expect(output).toBeVisibleOnlyTo(gm, ann);
    expect(output.text).toMatch("no state to rest");
  });
});

describe.each(ENVIRONMENTS)("with the tracker left open, on %s", (_, environment) => {
  test("the GM's Short rest keeps the request for a sheet's Hit Dice valid", async () => {
    const { driver, gm, brann } = await createGameInCombat({
      ...environment,
      hp: 9,
      hit_dice: 3,
      hit_dice_max: 3,
      hitdietype: 10,
    });
    await brann.sendAsGm("!hk set carried 1");
    const request = await brann.clickSheet("short rest");
    await driver.sendChat(gm, "!hk rest short");
    await request.click("Allow");
    await expect(brann).toHaveState({ carried: 0 });
  });

  test("closing it between two reports of one rest does not mend a shield twice", async () => {
    const { driver, game, gm, brann } = await createGameInCombat({
      ...environment,
      shield: "Shield",
      tools: ["Smith's Tools"],
    });
    await brann.sendAsGm("!hk set shield-hp 5");
    await driver.clickNext();
    await (await brann.sendAsPlayer("!hk rest short")).click("Allow");
    await driver.runAndSettle(() => (game.tracker.open = false));
    await driver.sendChat(gm, "!hk rest short");
    await expect(brann).toHaveState({ shield: { hp: 9 } });
  });
});

describe.each(COMBAT_CONFIGS)("a long rest under %s", (_, config) => {
  test("leaves a hero at the maximum HP", async () => {
    const { brann } = await createGameInCombat(config);
    await brann.typeInBar("+9");
    await brann.sendAsGm("!hk rest long");
    await expect(brann).toHaveState({ hp: 30, bar: 30 });
  });

  test("that is reported a second time keeps the temporary HP gained since", async () => {
    const { brann } = await createGameInCombat(config);
    await brann.sendAsGm("!hk rest long");
    await brann.editSheet("hp_temp", 5);
    await brann.sendAsPlayer("!hk rest long");
    await expect(brann).toHaveState({ tempHp: 5 });
  });
});
