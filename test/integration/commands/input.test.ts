import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat, knockDown } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";

const takeSnapshot = (game) =>
  JSON.stringify([
    game.getAll(),
    game.campaign,
    game.state.HardKnocks.settings,
    game.state.HardKnocks.creatures,
  ]);

describe("invalid input gets one whisper that states the cause, and changes nothing", () => {
  async function expectRefusal(command, cause) {
    const { game, gm, brann } = await createTestGame();
    const before = takeSnapshot(game);
    const output = await brann.sendAsGm(command);
    expect(output.messages).toHaveLength(1);
    expect(output).toBeVisibleOnlyTo(gm);
    expect(output.text).toContain(cause);
    expect(takeSnapshot(game)).toBe(before);
  }

  test.each([
    ["!hk frobnicate", '"frobnicate" is no command'],
    ["!deathsave please", '"please" is no command'],
    ["!shieldblock twelve", '"twelve" is no number'],
    ["!hk damage lots", '"lots" will not do'],
    ["!hk damage", "It is missing"],
    ["!hk damage -5", "from 0 to 9999"],
    ["!hk damage 10000", "from 0 to 9999"],
    ["!hk damage 1,000", '"1,000" will not do'],
    ["!hk damage 5 6", '"6" does not belong'],
    ["!hk damage 5 --critt", '"--critt" does not belong'],
    ["!hk damage 5 --ids", "--ids needs"],
    ["!hk damage 5 --ids -Nope", 'has the id "-Nope"'],
    ["!hk damage 5 --ids constructor", 'has the id "constructor"'],
    ["!hk init juggling", '"juggling" is not a skill'],
    ["!hk init --roll 21", "--roll must be"],
    ["!hk init --bonus", "--bonus must be"],
    ["!hk rest", "short, long"],
    ["!hk time 10", "a number and a unit"],
    ["!hk time -5m", "no length of time"],
    ["!hk time 8761h", "At most 8760h"],
    ["!hk set mood grim", '"mood" is not'],
    ["!hk set hp +5", "not a change"],
    ["!deathsave 15", "--roll 15"],
    ["!hk set carried 3", "from 0 to 2"],
    ["!hk set saves 2", "last-stand"],
    ["!hk set failures 1", "not dying"],
    ["!hk set shield-hp 1", "no shield"],
    ["!hk config speed fast", 'no setting "speed"'],
    ["!hk config __proto__ x", "no setting"],
    ["!hk config saves 7", 'cannot be "7"'],
    ["!hk config saves -3", 'cannot be "-3"'],
    ["!hk config marker-dead tombstone", 'no marker "tombstone"'],
    ["!deathsave stabilize", "not dying"],
    ["!deathsave resurrect", "not dead"],
    ["!deathsave passaway", "Last Stand"],
    ["!deathsave crit", "no recent hit at 0 HP"],
    ["!deathsave medicine", "TARGET_ID"],
    ["!shieldblock 5", "not wielding a shield"],
    ["!shieldblock equip glass", "wood, metal, other"],
    ["!shieldblock equip wood --hp 0", "--hp must be"],
    ["!hk undo", "nothing to undo"],
    ["!hk correct", "no recent edit"],
    ["!hk correct --damage 5", "no recent hit"],
    ["!deathsave add 1d", '"1d" will not do'],
    ["!deathsave add 3", "no failed save"],
    ["!deathsave stayup", "no recent hit"],
    ["!deathsave reveal", "no secret outcome"],
  ])("%s", expectRefusal);

  test("a command that is too long", () =>
    expectRefusal(`!hk damage ${"1".repeat(8000)}`, "at most 8000 characters"));

  test("too many targets", () => {
    const ids = Array.from({ length: 251 }, (_, index) => `-a${index}`);
    return expectRefusal(`!hk damage 1 --ids ${ids.join(" ")}`, "at most 250 targets");
  });

  test("Link bar on a monster's token", async () => {
    const { goblin } = await createTestGame();
    expect((await goblin.sendAsGm("!hk fix link")).text).toMatch("no player's character");
    expect(goblin.token.props.bar1_link).toBe("");
  });

  test("a graphic that is not a creature", async () => {
    const { driver } = await createTestGame();
    const torch = driver.addMonster({ name: "Torch", sheet: null, token: { bar1_max: "" } });
    await driver.wait();
    expect((await torch.sendAsGm("!hk damage 3")).text).toMatch("Torch is no creature");
    expect(torch.bar).toBe(7);
  });
});

describe("input normalization", () => {
  test.each([
    "!HK  Damage   7 ",
    "!hardknocks damage 7",
    "!hk damage \u201c7\u201d",
    "!hk damage\u00a0+7",
    "!hk damage [[15/2]]",
    "!hk damage 7 \u2014crit",
    "!hk damage --CRIT 007",
  ])("%j deals 7", async (command) => {
    const { brann } = await createTestGame();
    await brann.sendAsPlayer(command);
    expect(brann.bar).toBe(23);
  });

  test("a setting's key and value are accepted in any case and spacing", async () => {
    const { driver, game, gm } = await createTestGame();
    await driver.sendChat(gm, "!hk config Death_Rule Last Stand");
    await driver.sendChat(gm, "!hk config secret-saves YES");
    expect(game.state.HardKnocks.settings).toMatchObject({
      "death-rule": "last-stand",
      "secret-saves": "on",
    });
  });

  test("another script's command is ignored", async () => {
    const { driver, gm } = await createTestGame();
    expect(await driver.sendChat(gm, "!hkother 5")).toHaveNoMessages();
  });
});

describe("targets", () => {
  test("--ids takes precedence over the selection, and accepts token and character ids", async () => {
    const { brann, goblin, wolf } = await createTestGame();
    await wolf.sendAsGm(`!hk damage 2 --ids ${brann.character.id},${goblin.id} ${brann.id}`);
    expect(brann.bar).toBe(28);
    expect(goblin.bar).toBe(5);
    expect(wolf.bar).toBe(11);
  });

  test("a player's command targets their only eligible character", async () => {
    const { driver, ann } = await createTestGame();
    const sable = driver.addHero({ name: "Sable", hp: 0 });
    await driver.wait();
    await driver.sendChat(ann, "!deathsave --roll 3");
    await expect(sable).toHaveState({ failures: 1 });
  });

  test("if several characters are eligible, the command prompts with a button for each", async () => {
    const { driver, ann, brann } = await createTestGame();
    const sable = driver.addHero({ name: "Sable" });
    await driver.wait();
    const prompt = await driver.sendChat(ann, "!hk damage 4");
    await prompt.click("Sable", ann);
    await prompt.click("Sable", ann);
    expect(brann.bar).toBe(30);
    expect(sable.bar).toBe(26);
  });

  test.each(["!hk damage 5", "!deathsave kill", "!hk reset", "!shieldblock 5", "!hk init"])(
    "the GM's %s never infers its target",
    async (command) => {
      const { driver, gm } = await createTestGame({ shield: "Shield" });
      expect((await driver.sendChat(gm, command)).text).toMatch("No target");
    },
  );

  test("250 targets produce one message, and one Undo reverts them all", async () => {
    const { driver, gm, goblin } = await createTestGame();
    const horde = Array.from({ length: 250 }, () =>
      driver.addToken(goblin, { bar1_value: 7, bar1_max: 7 }),
    );
    await driver.wait();
    const output = await driver.sendChat(gm, "!deathsave kill", ...horde);
    expect(output.messages).toHaveLength(1);
    for (const monster of horde) expect(monster.markers).toEqual(["dead"]);
    await driver.sendChat(gm, "!hk undo");
    for (const monster of horde) await expect(monster).toHaveState({ bar: 7, markers: [] });
  });
});

test("a player cannot use the GM's commands, or act on another's token", async () => {
  const { driver, game, bo, brann, goblin } = await createTestGame();
  const before = takeSnapshot(game);
  const output = [
    await brann.sendAsPlayer("!deathsave kill"),
    await driver.sendChat(bo, "!hk damage 5", brann),
    await driver.sendChat(bo, `!hk status --ids ${goblin.id}`),
  ];
  expect(output.map(({ text }) => text).join()).toMatch(
    /Only the GM[^]*that you control[^]*only the party/,
  );
  expect(output[2].text).not.toMatch("Goblin");
  expect(takeSnapshot(game)).toEqual(before);
});

test("a command from another script has every permission", async () => {
  const { driver, game, goblin } = await createTestGame();
  await driver.runAndSettle(() =>
    game.evaluate(`sendChat("Other", "!deathsave kill --ids ${goblin.id}")`),
  );
  expect(goblin.markers).toEqual(["dead"]);
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("typed flags cannot forge a sheet roll or a reusable Allow", async () => {
    const { driver, brann, sable, bo } = await createGameInCombat(config);
    await knockDown(config, brann);
    for (const flags of ["--roll 2 --total 25", "--sheet 1", "--rev 999999999"])
      expect((await sable.sendAsPlayer(`!deathsave medicine ${brann.id} ${flags}`)).text).toMatch(
        "Not done",
      );
    const forgedOutput = await driver.sendChat(
      bo,
      `!deathsave stabilize --ids ${brann.id} --button 999999999`,
    );
    expect(forgedOutput).toBeVisibleOnlyTo(bo);
    await expect(brann).toHaveState({ condition: "dying" });
  });

  test("a player's healing of an ally sends the GM a readable request each time", async () => {
    const { driver, brann, bo, gm } = await createGameInCombat({ ...config, hp: 4 });
    for (const hp of [11, 18]) {
      const prompt = await driver.sendChat(bo, `!hk heal [[3+4]] --ids ${brann.id}`);
      expect(prompt.getTextFor(gm)).toMatch("Player Two asks to heal Brann by 7 HP.");
      expect(prompt.text).not.toMatch("--");
      for (let click = 0; click < 2; click++) await prompt.click("Allow");
      await expect(brann).toHaveState({ hp });
    }
  });
});

test("the d20 flags modify the roll", async () => {
  const { brann } = await createTestGame({ hp: 0 });
  expect((await brann.sendAsPlayer("!deathsave --adv", 3, 14)).text).toMatch(
    "d20 14 (rolled 3 and 14)",
  );
  expect((await brann.sendAsPlayer("!deathsave --dis --bonus -2", 3, 14)).text).toMatch(
    "3 - 2 (bonus) = 1",
  );
  expect((await brann.sendAsPlayer("!deathsave --roll 8 --bonus [[1d4]]", 2)).text).toMatch(
    "8 + 2 (1d4) = 10 (typed)",
  );
});
