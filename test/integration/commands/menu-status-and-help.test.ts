import { describe, expect, test } from "vitest";
import { SETTINGS } from "../../../src/rules/settings.ts";
import { createTestGame, ENVIRONMENTS, GameDriver } from "../../../simulator/driver/game-driver.ts";

const findHelpHandouts = (game) =>
  game.getAll("handout").filter(({ props }) => props.name === "Help: HardKnocks");

test("the GM gets one welcome card on first install, and none on a restart", async () => {
  const driver = new GameDriver();
  driver.addHero({ linked: false });
  const output = await driver.start();
  expect(output.messages).toHaveLength(1);
  expect(output).toBeVisibleOnlyTo(driver.gm);
  expect(output.text).toMatch("no bar linked");
  await output.click("last-stand");
  expect(driver.game.state.HardKnocks.settings["death-rule"]).toBe("last-stand");
  expect(await driver.restart()).toHaveNoMessages();
});

test("token actions are added once, beside the GM's own macros", async () => {
  const driver = new GameDriver();
  driver.game.create("macro", { name: "Initiative", action: "/roll 1d20" });
  const output = await driver.start();
  await output.click("Add token actions");
  await output.click("Add token actions");
  expect(driver.game.getAll("macro").map(({ props }) => props)).toMatchObject([
    { name: "Initiative", action: "/roll 1d20", visibleto: "" },
    { name: "Death-Save", action: "!deathsave", visibleto: "all" },
    { name: "Shield-Block", action: "!shieldblock", visibleto: "all" },
    { name: "Initiative-HK", action: "!hk init", visibleto: "all" },
    { name: "Fix", action: "!hk fix", visibleto: "all" },
    { name: "Menu", action: "!hk", visibleto: "all" },
  ]);
});

test.each(["!hk --help", "!HK \u2014help", "!deathsave --help", "!shieldblock 12 --help"])(
  "%s shows the help, and does nothing else",
  async (text) => {
    const { driver, ann } = await createTestGame();
    expect((await driver.sendChat(ann, text)).text).toBe(
      (await driver.sendChat(ann, "!hk help")).text,
    );
  },
);

test("the handout is visible to everyone, and reflects the settings", async () => {
  const { driver, game, gm } = await createTestGame();
  expect(findHelpHandouts(game)[0].props).toMatchObject({
    inplayerjournals: "all",
    notes: expect.stringMatching(/Additional[^]*broken-heart/),
  });
  await driver.sendChat(gm, "!hk config death-rule last-stand");
  await driver.sendChat(gm, "!hk config saves 5");
  await driver.restart();
  expect(findHelpHandouts(game)).toHaveLength(1);
  expect(findHelpHandouts(game)[0].props.notes).toMatch(/5 Death Saves[^]*half-heart[^]*!hk undo/);
  expect(findHelpHandouts(game)[0].props.notes).not.toMatch("broken-heart");
});

/** Returns a valid answer to the roll query of the button `label` in `menu`. */
function getValidAnswer(menu, label) {
  if (label === "Pass time") return "1m";
  if (menu.endsWith("markers")) return "red";
  return /skill|Give/.test(label) ? undefined : "3";
}

test("every menu button sends a valid command", async () => {
  const { driver, gm, brann } = await createTestGame();
  for (const menu of ["!hk", "!hk config", "!hk config markers"]) {
    const output = await driver.sendChat(gm, menu);
    for (const label of new Set(output.buttonLabels)) {
      const answer = getValidAnswer(menu, label);
      const reply = await output.click(label, gm, { answer, selected: [brann] });
      expect(reply.text).not.toMatch(
        /is no (number|command|setting)|does not belong|must be|cannot be/,
      );
    }
  }
});

test("a player's menu and help omit GM-only commands, and are whispered", async () => {
  const { driver, ann } = await createTestGame();
  for (const command of ["!hk", "!hk help all"]) {
    const output = await driver.sendChat(ann, command);
    expect(output.publicText).toBe("");
    expect(output.text).not.toMatch(/undo/i);
    expect(output.text).toMatch(/rest/i);
    expect(output.buttonLabels).not.toContain("Heal");
  }
});

test("the status shows the party, with the cost of the next knock-down", async () => {
  const { driver, gm, bo, brann } = await createTestGame();
  await brann.sendAsGm("!hk set carried 2");
  expect((await driver.sendChat(bo, "!hk status")).text).toMatch(
    /Brann[^]*Next knock-down: starts with 2 failures/,
  );
  await driver.sendChat(gm, "!hk config death-rule last-stand");
  await brann.sendAsGm("!hk set saves 0");
  expect((await driver.sendChat(bo, "!hk status")).text).toMatch("starts a Last Stand");
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("a card shows the shield only if relevant, and the GM's buttons separately", async () => {
    const { brann } = await createTestGame({ ...environment, shield: "Shield" });
    expect((await brann.sendAsPlayer("!shieldblock 15")).publicText).toMatch("Shield 15/20");
    const knockDownCard = await brann.typeInBar("0");
    expect(knockDownCard.publicText).not.toMatch(/shield/i);
    expect(knockDownCard.publicText.split("\n").slice(-2)).toEqual([
      "[Medicine] [Fix]",
      "GM [Stabilize] [Undo]",
    ]);
  });

  test("the GM's menu has 14 buttons, and the maintenance buttons are in Settings", async () => {
    const { driver, gm } = await createTestGame(environment);
    const menu = await driver.sendChat(gm, "!hk");
    expect(menu.buttonLabels).toHaveLength(14);
    expect((await (await menu.click("Settings")).click("Backup")).text).toMatch("backup (manual)");
  });

  test.each([
    ["rolls auto", "The script rolls your saves"],
    ["block-offers off", "To block, click Shield block in the menu"],
    ["secret-saves on", "between you and the GM"],
  ])("the handout reflects %s", async (setting, expectedText) => {
    const { driver, game, gm } = await createTestGame(environment);
    const { props } = game.getAll("handout").find(({ props }) => props.name === "Help: HardKnocks");
    expect(props.notes).not.toMatch(expectedText);
    await driver.sendChat(gm, `!hk config ${setting}`);
    expect(props.notes).toMatch(expectedText);
  });

  test("the menu has no empty heading", async () => {
    const settings = { "death-rule": "off", initiative: "off", "shield-block": "off" };
    const { driver, gm } = await createTestGame({ ...environment, settings });
    expect((await driver.sendChat(gm, "!hk")).text).not.toMatch("To start a fight");
  });
});

test("the status shows an allowed skill, and a next knock-down only if it would cost something", async () => {
  const { brann } = await createTestGame();
  expect((await brann.sendAsPlayer("!hk status")).text).not.toMatch("knock-down");
  await brann.sendAsGm("!hk init allow stealth");
  expect((await brann.sendAsPlayer("!hk status")).text).toMatch("May roll Stealth");
});

test("!hk menu and !hk settings are aliases of the Menu and Settings buttons' commands", async () => {
  const { driver, gm } = await createTestGame();
  const getReplyText = async (command) => (await driver.sendChat(gm, command)).text;
  expect(await getReplyText("!hk Menu")).toBe(await getReplyText("!hk"));
  expect(await getReplyText("!hk settings")).toBe(await getReplyText("!hk config"));
  expect(await getReplyText("!hk settings rolls auto")).toMatch("rolls is now auto");
});

const getListedCommands = ({ text }) => text.match(/^!.*/gm);

test.each([
  [{}, ["saves", "healing", "check-dc"]],
  [{ "death-rule": "last-stand" }, ["immediate-save", "save-dc"]],
  [
    { "death-rule": "standard", "shield-block": "off" },
    ["saves", "immediate-save", "healing", "check-dc", "block-offers", "odd-point", "shield-bar"],
  ],
])("under %j, Settings has %j behind a button", async (settings, expectedKeys) => {
  const { driver, gm } = await createTestGame({ settings });
  const listKeys = ({ text }) => text.split("\n").filter((line) => line in SETTINGS);
  const menu = await driver.sendChat(gm, "!hk settings");
  expect(listKeys(await menu.click("Other settings"))).toEqual(expectedKeys);
  expect(listKeys(menu)).toEqual(
    Object.keys(SETTINGS).filter((key) => !expectedKeys.includes(key)),
  );
});

describe("help", () => {
  test("gives a player six commands, and a button for the rest", async () => {
    const { driver, ann } = await createTestGame();
    const help = await driver.sendChat(ann, "!hk help");
    expect(getListedCommands(help).toSorted()).toEqual([
      "!deathsave",
      "!hk",
      "!hk fix",
      "!hk init",
      "!hk status",
      "!shieldblock",
    ]);
    const allCommands = getListedCommands(await help.click("All commands", ann));
    expect(allCommands).toContain("!hk heal N");
    expect(allCommands).not.toContain("!hk undo");
  });

  test.each(["fix", "FIX", "!hk fix", "fix half"])("answers for the topic %j", async (topic) => {
    const { driver, ann } = await createTestGame();
    const commands = getListedCommands(await driver.sendChat(ann, `!hk help ${topic}`));
    expect(commands).toEqual(expect.arrayContaining(["!hk fix", "!deathsave stayup"]));
    expect(commands).not.toContain("!hk heal N");
  });

  test("takes a command's other name as its topic", async () => {
    const { driver, gm } = await createTestGame();
    expect((await driver.sendChat(gm, "!hk help settings")).text).toMatch("!hk config [KEY VALUE]");
  });

  test("names an unknown topic", async () => {
    const { driver, ann } = await createTestGame();
    expect((await driver.sendChat(ann, "!hk help flying")).text).toMatch(/"flying".*!hk help all/);
  });

  test("is grouped by rule, lists player commands first, and omits button-only commands", async () => {
    const { driver, gm } = await createTestGame();
    const { text } = await driver.sendChat(gm, "!hk help");
    expect(text).toMatch(
      /^At 0 HP\n!deathsave\n[^]*!deathsave stabilize[^]*\nShield block\n!shieldblock /,
    );
    expect(text).not.toMatch(/!hk (boxes|fix link|hit-dice)|passaway/);
  });

  test.each([
    ["shield-block", /shield/i, "Shield-Block"],
    ["initiative", /initiative|skill/i, "Initiative"],
    ["death-rule", /death save|medicine|stabilize/i, "Death-Save"],
  ])(
    "with %s off, the rule is omitted from help, menu, handout and token actions",
    async (rule, expectedText, macro) => {
      const { driver, game, gm, ann } = await createTestGame();
      const getTokenActions = () =>
        game.getAll("macro").flatMap(({ props }) => (props.istokenaction ? props.name : []));
      const handout = game.getAll("handout").find(({ props }) => props.name === "Help: HardKnocks");
      const collectHelpText = async () => [
        (await driver.sendChat(ann, "!hk help")).text,
        (await driver.sendChat(gm, "!hk")).text + (await driver.sendChat(ann, "!hk")).text,
        handout.props.notes.replace(/shield-hp/g, "").replace(/<p>The rules come from.*/, ""),
      ];
      await driver.sendChat(gm, "!hk actions");
      for (const text of await collectHelpText()) expect(text).toMatch(expectedText);
      await driver.sendChat(gm, `!hk config ${rule} off`);
      for (const text of await collectHelpText()) expect(text).not.toMatch(expectedText);
      expect(getTokenActions()).toHaveLength(4);
      expect(getTokenActions()).not.toContain(macro);
      await driver.sendChat(gm, `!hk config ${rule} ${rule === "death-rule" ? "standard" : "on"}`);
      expect(getTokenActions()).toContain(macro);
    },
  );
});
