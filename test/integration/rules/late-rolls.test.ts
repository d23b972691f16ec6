import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { DEFAULT_QUIRKS } from "../../../simulator/roll20/quirks.ts";
import { createCombatWithRollDue, createGameInCombat } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";

const NEVER_ROLLED = "was never rolled";

/** Each makes Brann's due roll with a d20 that shows `face`. */
const ROLL_METHODS = {
  "the prompt's button": ({ driver, prompt, ann }, face) => {
    driver.queueDice(face);
    return prompt.click(
      prompt.buttonLabels.find((label) => /^Roll (death|Con)/.test(label)),
      ann,
    );
  },
  "Real die": ({ prompt, ann }, face) => prompt.click("Real die", ann, { answer: String(face) }),
  "the sheet": ({ brann }, face, rule) =>
    brann.clickSheet(rule === "last-stand" ? "constitution check" : "death save", {}, face),
  "Use this roll": async ({ brann, ann }, face) =>
    (await brann.sendAsPlayer("/r 1d20", face)).click("Use this roll", ann),
};

describe.each(ENVIRONMENTS)("under last-stand on %s", (_, environment) => {
  const createDownedHero = (settings = {}, entry = "-33") =>
    createCombatWithRollDue({ ...environment, rule: "last-stand", settings }, entry);

  test("hits, healing and turns go on while the check is due, and no die is rolled", async () => {
    const { driver, game, brann } = await createDownedHero();
    await brann.typeInBar("-4");
    await brann.sendAsGm("!hk heal 2");
    await driver.clickNext(4);
    await expect(brann).toHaveState({ hp: -5, condition: "downed", rollDue: true, saves: 3 });
    expect(game.dice.history).toEqual([]);
  });

  test("the prompt comes again at the hero's turn, and at nobody else's", async () => {
    const { driver, ann } = await createDownedHero();
    expect((await driver.clickNext()).getTextFor(ann)).toMatch("[Roll Constitution check]");
    expect(await driver.clickNext()).toHaveNoMessages();
  });

  test.each(Object.keys(ROLL_METHODS))(
    "a late failure by %s begins the Last Stand before a later hit",
    async (method) => {
      const setup = await createDownedHero({ saves: 0 });
      await setup.brann.typeInBar("-8");
      await ROLL_METHODS[method](setup, 2, "last-stand");
      await expect(setup.brann).toHaveState({ condition: "last-stand", hp: 22, bar: 22 });
    },
  );

  test("a hero who fails after his turn has begun bleeds for that turn, and Undo reverts both", async () => {
    const { driver, brann } = await createDownedHero();
    await driver.clickNext();
    await brann.sendAsPlayer("!deathsave", 2, 3);
    await expect(brann).toHaveState({ condition: "dying", hp: -6, saves: 2 });
    await brann.sendAsGm("!hk undo");
    await expect(brann).toHaveState({ condition: "downed", hp: -3, saves: 3, rollDue: true });
  });

  test("Back and Next after a late failure bleed with the same die", async () => {
    const { driver, brann } = await createDownedHero();
    await driver.clickNext();
    await brann.sendAsPlayer("!deathsave", 2, 3);
    await driver.clickBack();
    await expect(brann).toHaveState({ condition: "dying", hp: -3 });
    driver.queueDice(1);
    await driver.clickNext();
    await expect(brann).toHaveState({ hp: -6 });
  });

  test("a late tick is a failure that costs one Death Save, whichever box is clicked", async () => {
    const { driver, brann } = await createDownedHero();
    await driver.clickNext();
    driver.queueDice(3);
    const output = await brann.editSheet("deathsave_succ3", environment.sheet === 2024 ? 1 : "on");
    expect(output.text).toMatch("which leaves 2 Death Saves");
    await expect(brann).toHaveState({
      hp: -6,
      saves: 2,
      deathSaveBoxes: { successes: 1, failures: 3 },
    });
  });

  test("a rest that skipped the hero counts once a late check is passed", async () => {
    const { driver, gm, brann } = await createDownedHero();
    await driver.sendChat(gm, "!hk rest short");
    await expect(brann).toHaveState({ condition: "downed", hp: -3, rollDue: true });
    await brann.sendAsPlayer("!deathsave", 18);
    await expect(brann).toHaveState({ condition: "up", hp: 1 });
  });

  test("a rest that skipped the hero does not count after its Undo", async () => {
    const { driver, gm, brann } = await createDownedHero();
    await driver.sendChat(gm, "!hk rest short");
    await driver.sendChat(gm, "!hk undo");
    await brann.sendAsPlayer("!deathsave", 18);
    await expect(brann).toHaveState({ condition: "downed", hp: -3, rollDue: false });
  });

  test("a rest that skipped the hero leaves the prompt and Fix usable", async () => {
    const { driver, gm, ann, brann, prompt } = await createDownedHero();
    await driver.sendChat(gm, "!hk rest short");
    expect((await brann.sendAsGm("!hk fix")).buttonLabels).toContain("Wrong number");
    await prompt.click("Real die", ann, { answer: "2" });
    await expect(brann).toHaveState({ condition: "dying", saves: 2 });
  });

  test("temporary HP that is cleared before a late failure costs no HP", async () => {
    const { driver, brann } = await createDownedHero();
    await brann.editSheet("hp_temp", 5);
    await driver.clickNext();
    await brann.editSheet("hp_temp", 0);
    await brann.sendAsPlayer("!deathsave", 2, 3);
    await expect(brann).toHaveState({ condition: "dying", hp: -3, tempHp: 0 });
  });

  test("a request to rest outlasts the healing of its Hit Dice", async () => {
    const { brann } = await createCombatWithRollDue(
      { ...environment, rule: "last-stand", hit_dice: 3, hit_dice_max: 3 },
      "-33",
    );
    await brann.sendAsPlayer("!deathsave", 18);
    const request = await brann.editSheet("hit_dice", 2);
    await brann.sendAsGm("!hk heal 9");
    expect((await request.click("Allow")).text).toMatch("The fight is over");
  });

  test("Play it out makes a late check first", async () => {
    const { driver, brann } = await createDownedHero({ saves: 0 });
    await brann.typeInBar("-8");
    driver.queueDice(2);
    await brann.sendAsGm("!deathsave playout --confirm");
    await expect(brann).toHaveState({ condition: "last-stand", hp: 22 });
  });

  test("a typed 1 for Death Ward spends nothing, and its card has Never went down", async () => {
    const { ann, brann } = await createDownedHero({}, "-37");
    const output = await brann.typeInBar("1");
    await expect(brann).toHaveState({ saves: 3 });
    await output.click("Never went down", ann);
    await expect(brann).toHaveState({
      hp: 1,
      condition: "up",
      saves: 3,
      rollDue: false,
      markers: [],
    });
  });

  test.each([
    ["healing", "!hk heal 5", "up", { condition: "waking", hp: 2, saves: 2 }],
    ["Stabilize", "!deathsave stabilize", "stable", { condition: "stable", saves: 2 }],
    ["death", "!hk damage 40", "dead", { condition: "dead", saves: 2 }],
  ])(
    "%s overtakes the check, which Roll it now then makes",
    async (_, command, condition, expected) => {
      const { driver, gm, ann, brann } = await createDownedHero();
      const output = await brann.sendAsGm(command);
      await expect(brann).toHaveState({ condition, saves: 3, rollDue: false });
      for (const reader of [gm, ann]) expect(output.getTextFor(reader)).toMatch(NEVER_ROLLED);
      driver.queueDice(2);
      await output.click("Roll it now", condition === "dead" ? gm : ann);
      await expect(brann).toHaveState(expected);
      expect((await brann.sendAsPlayer("!deathsave late")).text).toMatch(
        "no recent roll that was never made",
      );
    },
  );

  test("Roll it now asks the GM if it could bring the hero back from the dead", async () => {
    const { driver, ann, brann } = await createDownedHero({ saves: 0 });
    const output = await brann.sendAsGm("!hk damage 28");
    await expect(brann).toHaveState({ condition: "dead" });
    driver.queueDice(2);
    const request = await output.click("Roll it now", ann);
    await expect(brann).toHaveState({ condition: "dead" });
    expect(request.text).toMatch(/high roll: Dead.*low roll: Last Stand/);
    await request.click("Allow");
    await expect(brann).toHaveState({ condition: "last-stand", hp: 2 });
  });

  test("a check moves to an earlier hit that Fix has made the knock-down", async () => {
    const settings = { saves: 0 };
    const { brann } = await createGameInCombat({ ...environment, rule: "last-stand", settings });
    await brann.sendAsGm("!hk damage 25");
    const fixCard = await brann.sendAsGm("!hk fix");
    await brann.sendAsGm("!hk damage 8");
    await brann.sendAsPlayer("!deathsave", 2);
    await fixCard.click("Wrong number", undefined, { answer: "33" });
    await expect(brann).toHaveState({ condition: "last-stand", hp: 22 });
  });

  test("a box ticked just before the hit is the same roll as the failed check", async () => {
    const { ann, brann } = await createGameInCombat({ ...environment, rule: "last-stand" });
    await brann.editSheet("deathsave_succ1", environment.sheet === 2024 ? 1 : "on");
    await brann.typeInBar("-33");
    const output = await brann.sendAsPlayer("!deathsave --roll 4");
    await expect(brann).toHaveState({ saves: 1 });
    await (await output.click("That was the same roll", ann)).allowIfRequested();
    await expect(brann).toHaveState({ condition: "dying", saves: 2 });
  });
});

describe.each(ENVIRONMENTS)("under additional on %s", (_, environment) => {
  test("a late natural 20 comes before a later hit, which is then a new knock-down", async () => {
    const { brann } = await createCombatWithRollDue(environment, "-32");
    await brann.sendAsGm("!hk damage 4");
    await brann.sendAsPlayer("!deathsave", 20);
    await expect(brann).toHaveState({
      condition: "dying",
      failures: 1,
      carried: 1,
      rollDue: false,
    });
  });

  test("the next turn's save overtakes one that was never rolled, and both can be made", async () => {
    const { driver, gm, ann, brann, prompt } = await createCombatWithRollDue(environment, "-32");
    expect(prompt.text).not.toMatch(NEVER_ROLLED);
    const output = await driver.clickNext(3);
    expect(output.getTextFor(gm)).toMatch(NEVER_ROLLED);
    driver.queueDice(4);
    await output.click("Roll it now", ann);
    await expect(brann).toHaveState({ failures: 1, rollDue: true });
    await brann.sendAsPlayer("!deathsave", 12);
    await expect(brann).toHaveState({ failures: 1, successes: 1, rollDue: false });
    expect((await driver.clickNext(3)).text).not.toMatch(NEVER_ROLLED);
  });

  test("a late save that kills the hero takes back a later block", async () => {
    const { brann } = await createCombatWithRollDue({ ...environment, shield: "Shield" }, "-32");
    await brann.sendAsGm("!hk damage 1");
    await brann.sendAsGm("!hk heal 20");
    await brann.sendAsPlayer("!shieldblock 11 --new");
    await expect(brann).toHaveState({ hp: 17, shield: { hp: 17, maxHp: 20, dr: 5 } });
    await brann.sendAsGm("!deathsave late --roll 1");
    await expect(brann).toHaveState({ condition: "dead", shield: { hp: 20, maxHp: 20, dr: 5 } });
  });

  test.each([
    ["straight away", []],
    ["after a hit", ["!hk damage 1"]],
  ])(
    "a Resurrect that one late save made needless counts again if the next kills, %s",
    async (_, commands) => {
      const { brann } = await createGameInCombat({
        ...environment,
        settings: { "immediate-save": 3 },
      });
      for (const barInput of ["-31", "5", "-6", "5", "-6"]) await brann.typeInBar(barInput);
      for (const command of ["!hk damage 4", "!deathsave resurrect 9", ...commands])
        await brann.sendAsGm(command);
      await brann.sendAsGm("!deathsave late --roll 20");
      await brann.sendAsGm(commands.length ? "!deathsave late --roll 5" : "!deathsave --roll 5");
      await expect(brann).toHaveState({ condition: "up", hp: 9 - commands.length });
    },
  );

  test("Fix offers a save that was never rolled", async () => {
    const { driver, ann, brann } = await createCombatWithRollDue(environment, "-32");
    await driver.clickNext(3);
    const card = await brann.sendAsPlayer("!hk fix");
    expect(card.text).toMatch("Death save: never rolled.");
    driver.queueDice(4);
    await card.click("Roll it now", ann);
    await expect(brann).toHaveState({ failures: 1 });
  });

  test("the immediate save is not rolled for the hero, and healing overtakes it", async () => {
    const { game, brann } = await createGameInCombat({
      ...environment,
      settings: { "immediate-save": 3 },
    });
    for (const barInput of ["-31", "5", "-6", "5", "-6"]) await brann.typeInBar(barInput);
    expect((await brann.typeInBar("5")).publicText).toMatch(NEVER_ROLLED);
    await expect(brann).toHaveState({ hp: 5, condition: "up" });
    expect(game.dice.history).toEqual([]);
  });

  test.each([
    ["the sheet", ({ brann }) => brann.clickSheet("death save", {}, 1)],
    ["a real die", ({ brann }) => brann.sendAsPlayer("!deathsave --roll 1")],
  ])("a save out of turn, by %s, is the hero's next if the GM allows Count it", async (_, roll) => {
    const setup = await createGameInCombat(environment);
    const { driver, ann, brann, sable, goblin } = setup;
    await driver.openTracker(sable, goblin, brann);
    await brann.typeInBar("-32");
    const refusal = await roll(setup);
    await expect(brann).toHaveState({ failures: 0 });
    const request = await refusal.click("Count it", ann);
    await expect(brann).toHaveState({ failures: 0 });
    await request.click("Allow");
    await driver.clickNext(2);
    await expect(brann).toHaveState({ failures: 2, rollDue: false });
    await driver.clickNext(3);
    await expect(brann).toHaveState({ failures: 2, rollDue: true });
  });

  test("a save that a secret death overtook has Roll it now once the death is revealed", async () => {
    const { driver, brann } = await createCombatWithRollDue(
      { ...environment, settings: { "secret-saves": "blind" } },
      "-32",
    );
    await brann.sendAsGm("!hk damage 1");
    await brann.sendAsGm("!hk damage 1 --crit");
    const output = await brann.sendAsGm("!deathsave reveal");
    await expect(brann).toHaveState({ condition: "dead", carried: 0 });
    driver.queueDice(20);
    await output.click("Roll it now");
    // Up at 1 HP, down again with 1 carried failure, and then a critical hit at 0 HP.
    await expect(brann).toHaveState({ condition: "dead", carried: 1 });
  });

  test("a blind player is told that a late save was rolled, and not its result", async () => {
    const { ann, gm, brann } = await createCombatWithRollDue(
      { ...environment, settings: { "secret-saves": "blind" } },
      "-32",
    );
    await brann.sendAsGm("!hk damage 2");
    const output = await brann.sendAsPlayer("!deathsave", 17);
    expect(output.getTextFor(ann)).toMatch("Only the GM sees the result");
    expect(output.getTextFor(ann)).not.toMatch("17");
    expect(output.getTextFor(gm)).toMatch("17");
  });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  const passedState =
    config.rule === "last-stand"
      ? { condition: "downed", saves: 3 }
      : { successes: 1, failures: 0 };

  test("Allow rests the party again when another player asks in the next combat", async () => {
    const { driver, brann, sable } = await createGameInCombat(config);
    await (await sable.sendAsPlayer("!hk rest long")).click("Allow");
    await driver.sendChat(driver.gm, "!hk init call");
    await sable.sendAsGm("!hk init --roll 10");
    await sable.typeInBar("-4");
    await (await brann.sendAsPlayer("!hk rest long")).click("Allow");
    await expect(sable).toHaveState({ hp: 30 });
  });

  test("a reroll takes the face of a real die", async () => {
    const { brann } = await createCombatWithRollDue(config, "-32");
    await brann.sendAsPlayer("!deathsave --roll 4");
    const output = await (
      await brann.sendAsPlayer("!deathsave reroll --roll 15")
    ).allowIfRequested();
    expect(output.text).toMatch("d20 15 (typed");
    await expect(brann).toHaveState(passedState);
  });

  test.each([
    [
      "the default template",
      "&{template:default} {{name=Brann}} {{Luck=[[1d6]]}} {{Result=[[1d20+2]]}}",
      [1, 13],
    ],
    ["an emote", "/em grits his teeth [[1d20+2]], and bleeds [[1d4]]", [13, 1]],
    [
      "one title for every skill",
      "&{template:simple} {{rname=Skill Check}} {{r1=[[1d20+2]]}} {{normal=1}}",
      [13],
    ],
    ["two d20s", "/r 2d20+2", [13, 3]],
  ])("a d20 in %s gets Use this roll", async (_, text, faces) => {
    const { ann, brann } = await createCombatWithRollDue(config, "-32");
    const offer = await brann.sendAsPlayer(text, ...faces);
    expect((await offer.click("Use this roll", ann)).text).toMatch("d20 13 + 2 = 15");
    await expect(brann).toHaveState(passedState);
  });

  test("a later d20 does not void the offer for an earlier one", async () => {
    const { ann, brann } = await createCombatWithRollDue(config, "-32");
    const offer = await brann.sendAsPlayer("/r 1d20", 15);
    await brann.sendAsPlayer("/r 1d20", 3);
    await offer.click("Use this roll", ann);
    await expect(brann).toHaveState(passedState);
  });

  test("a sheet roll that comes just after the healing gets Use this roll", async () => {
    const { ann, brann } = await createCombatWithRollDue(config, "-32");
    await brann.typeInBar("+8");
    const offer = await ROLL_METHODS["the sheet"]({ brann }, 3, config.rule);
    expect((await offer.click("Use this roll", ann)).text).toMatch(/d20 3.*failure/);
    expect((await brann.sendAsPlayer("!deathsave late")).text).toMatch("no recent roll");
  });

  test("Use this roll makes a roll that was overtaken after its d20", async () => {
    const { ann, brann } = await createCombatWithRollDue(config, "-32");
    const offer = await brann.sendAsPlayer("/r 1d20", 4);
    await brann.sendAsGm("!hk heal 9");
    expect((await offer.click("Use this roll", ann)).text).toMatch(/d20 4 .*failure/);
  });

  test.each(["/sr", "/ssr"])(
    "the number of a %s roll is never shown to its roller",
    async (command) => {
      const { gm, ann, brann } = await createCombatWithRollDue(config, "-32");
      const offer = await brann.sendAsPlayer(`${command} 1d20`, 7);
      expect(offer).toBeVisibleOnlyTo(gm);
      const result = await offer.click("Use this roll");
      expect(result.getTextFor(gm)).toMatch("d20 7");
      const fixCard = await brann.sendAsPlayer("!hk fix");
      const request = await brann.sendAsPlayer("!deathsave add 1");
      for (const output of [result, fixCard, request])
        expect(output.getTextFor(ann)).not.toMatch(/\b7\b/);
      await expect(brann).toHaveState({ rollDue: false });
    },
  );
});

test.each([true, false])(
  "the 2024 sheet's own 1 HP for a late natural 20 is no healing, with tickBeforeRoll %s",
  async (tickBeforeRoll) => {
    const quirks = { ...DEFAULT_QUIRKS, naturalTwentyHeals: true, tickBeforeRoll };
    const { brann } = await createCombatWithRollDue({ sheet: 2024, quirks }, "-32");
    await brann.sendAsGm("!hk damage 5");
    await brann.clickSheet("death save", {}, 20);
    await expect(brann).toHaveState({ condition: "dying", hp: 0, sheetHp: 0, carried: 1 });
  },
);
