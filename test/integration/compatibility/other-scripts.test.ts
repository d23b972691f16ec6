import { describe, expect, test } from "vitest";
import { createTestGame, ENVIRONMENTS, GameDriver } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../simulator/driver/node-host.ts";
import { QUIRK_PROFILES } from "../../support/game-configs.ts";
import {
  AUTO_BUTTONS_STUB,
  CHAT_SET_ATTR_STUB,
  CONDITION_SCRIPT_STUBS,
  DAMAGE_SCRIPT_STUBS,
  GROUP_INITIATIVE_STUB,
  HEALTH_COLORS_STUB,
  OGL_COMPANION_STUB,
  TURN_MARKER_STUB,
} from "../../support/script-stubs.ts";

describe.each([
  ["before", (otherScript) => [otherScript, BUILT_SCRIPT]],
  ["after", (otherScript) => [BUILT_SCRIPT, otherScript]],
])("with another script installed %s HardKnocks", (_, orderScripts) => {
  describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
    test.each(Object.keys(DAMAGE_SCRIPT_STUBS))("%s's damage counts once", async (name) => {
      const { driver, gm, brann, goblin } = await createTestGame({
        ...environment,
        hp_temp: 3,
        scripts: orderScripts(DAMAGE_SCRIPT_STUBS[name]),
      });
      await driver.sendChat(gm, "!hurt 8", brann, goblin);
      await expect(brann).toHaveState({ bar: 25, sheetHp: 25 });
      expect(goblin.markers).toEqual(["dead"]);
      await driver.sendChat(gm, "!hurt 5", brann);
      await brann.editSheet("hp", 18);
      await driver.sendChat(gm, "!hurt 20", brann);
      await driver.sendChat(gm, "!hurt 2", brann);
      await driver.wait(10_000);
      await expect(brann).toHaveState({ condition: "dying", failures: 1, bar: 0, sheetHp: 0 });
    });
  });

  test("an area spell that knocks down two heroes produces one card", async () => {
    const { driver, gm, brann } = await createTestGame({
      scripts: orderScripts(DAMAGE_SCRIPT_STUBS.TokenMod),
    });
    const sable = driver.addHero({ name: "Sable" });
    await driver.wait();
    const output = await driver.sendChat(gm, "!hurt 31", brann, sable);
    expect(output.messages.filter(({ recipients }) => recipients === "everyone")).toHaveLength(1);
    expect(output.publicText).toMatch(/Brann[^]*Sable/);
  });

  test("ChatSetAttr's change of HP counts", async () => {
    const { brann } = await createTestGame({ scripts: orderScripts(CHAT_SET_ATTR_STUB) });
    await brann.sendAsGm("!setattr hp -4");
    await expect(brann).toHaveState({ bar: 0, markers: ["sleepy"] });
  });

  test("GroupInitiative's change of the tracker is detected", async () => {
    const { driver, game, brann, goblin } = await createTestGame({
      hp: 0,
      scripts: orderScripts(GROUP_INITIATIVE_STUB),
    });
    await driver.openTracker(goblin, brann);
    await driver.runAndSettle(() => game.state.rotate());
    await expect(brann).toHaveState({ rollDue: true });
  });

  test.each(["!eot", "!cmaster --turn,next", "the tracker's button"])(
    "turns advanced by %s count once, also across a marker's row",
    async (turnScript) => {
      const { driver, game, gm, brann, goblin } = await createTestGame({
        hp: 0,
        settings: { rolls: "auto" },
        scripts: orderScripts(TURN_MARKER_STUB),
      });
      const marker = game.create("graphic", { name: "Round 1" });
      await driver.openTracker(goblin, { id: marker.id, pr: -1, custom: "" }, brann);
      driver.queueDice(12, 2, 12);
      const saves = [];
      for (let turn = 0; turn < 5; turn++) {
        await (turnScript[0] === "!" ? driver.sendChat(gm, turnScript) : driver.clickNext());
        saves.push(game.dice.history.length);
      }
      expect(saves).toEqual([1, 1, 2, 2, 3]);
    },
  );

  test("the OGL Companion's ticks and its 1 HP do not count a second time", async () => {
    const { driver, gm, brann } = await createTestGame({
      hp: 0,
      scripts: orderScripts(OGL_COMPANION_STUB),
    });
    await brann.clickSheet("death save", {}, 5);
    await expect(brann).toHaveState({ failures: 1, deathSaveBoxes: { successes: 0, failures: 1 } });
    await brann.clickSheet("death save", {}, 20);
    await expect(brann).toHaveState({ hp: 1, carried: 1 });
    await (await driver.sendChat(gm, "!hk check")).click("Turn it off");
    expect((await driver.sendChat(gm, "!hk check")).text).toMatch("Nothing wrong");
  });

  test("the OGL Companion's 1 HP is not healing, so the immediate save is not rerolled", async () => {
    const { game, brann } = await createTestGame({
      hp: 1,
      scripts: orderScripts(OGL_COMPANION_STUB),
    });
    for (const barInput of ["0", "1", "0", "1", "0", "1", "0"]) await brann.typeInBar(barInput);
    await expect(brann).toHaveState({ failures: 2, rollDue: true });
    await brann.clickSheet("death save", {}, 20, 2);
    await expect(brann).toHaveState({ condition: "up", hp: 1, bar: 1 });
    expect(game.dice.history).toHaveLength(1);
  });

  test("HealthColors is notified of the script's writes to a bar", async () => {
    const { game, brann } = await createTestGame({ scripts: orderScripts(HEALTH_COLORS_STUB) });
    await brann.sendAsGm("!hk damage 4");
    expect(game.console.filter((line) => !line.includes("HardKnocks"))).toEqual(["30>26"]);
  });

  test("an observer is notified of each token that the script changes, and its exception is contained", async () => {
    const observer = `on("ready", () => {
      HardKnocks.ObserveTokenChange(() => { throw new Error("observer failed"); });
      HardKnocks.ObserveTokenChange(async () => { throw new Error("async observer failed"); });
      HardKnocks.ObserveTokenChange((token, prev) => (state.heard = { was: prev.statusmarkers, now: token.get("statusmarkers") }));
    });`;
    const { driver, game, brann } = await createTestGame({ scripts: orderScripts(observer) });
    driver.expectsErrors = true;
    const output = await brann.typeInBar("0");
    expect(game.state.heard).toEqual({ was: "", now: "sleepy" });
    expect(output.text).not.toMatch("fault");
  });
});

describe.each(QUIRK_PROFILES)("the OGL Companion, with %s", (_, quirks) => {
  test.each([
    ["before", [OGL_COMPANION_STUB, BUILT_SCRIPT]],
    ["after", [BUILT_SCRIPT, OGL_COMPANION_STUB]],
  ])("duplicates no save when it is installed %s the script", async (_, scripts) => {
    const { brann } = await createTestGame({
      quirks: { ...quirks, rollsCarryCharacterId: true },
      scripts,
    });
    await brann.typeInBar("0");
    await brann.clickSheet("death save", {}, 4);
    await brann.clickSheet("death save", {}, 14);
    const counts = { successes: 1, failures: 1 };
    await expect(brann).toHaveState({ ...counts, deathSaveBoxes: counts });
  });
});

describe("DeathTracker 1.0 and HealthColors 2.5", () => {
  const createOwnerStub = (name) => `var ${name} = { ownersChanged() {} };`;

  const DEATH_TRACKER = `${createOwnerStub("DeathTracker")}
    on("chat:message", ({ content }) => {
      if (content === "!deathtracker set deathSavesBy off") state.ModOwners = { deathSaves: "off" };
    });`;

  const runCheck = (driver) => driver.sendChat(driver.gm, "!hk check");

  test.each([
    ["alone", [DEATH_TRACKER]],
    ["beside HealthColors", [DEATH_TRACKER, createOwnerStub("HealthColors")]],
  ])("DeathTracker, %s, is reported until its death saves are off", async (_, otherScripts) => {
    const { driver } = await createTestGame({ scripts: [BUILT_SCRIPT, ...otherScripts] });
    await (await runCheck(driver)).click("Turn it off");
    expect((await runCheck(driver)).text).not.toMatch(/DeathTracker|HealthColors/);
  });

  test("HealthColors alone is reported until its death saves are off", async () => {
    const { driver, game } = await createTestGame({
      scripts: [BUILT_SCRIPT, createOwnerStub("HealthColors")],
    });
    expect((await runCheck(driver)).text).toMatch("set who handles death saves to off");
    game.evaluate(`state.ModOwners = { deathSaves: "off" }`);
    expect((await runCheck(driver)).text).not.toMatch("HealthColors");
  });

  test("an old DeathTracker is reported, regardless of a new HealthColors' setting", async () => {
    const legacyScript = `var DeathTracker = {}; state.ModOwners = { deathSaves: "off" };`;
    const { driver } = await createTestGame({
      scripts: [BUILT_SCRIPT, legacyScript, createOwnerStub("HealthColors")],
    });
    expect((await runCheck(driver)).text).toMatch("Update it to 1.0");
  });
});

describe("!hk check", () => {
  const runCheck = (driver) => driver.sendChat(driver.gm, "!hk check");

  test.each(Object.keys(CONDITION_SCRIPT_STUBS))(
    "reports the three markers that conflict with %s, and reassigns each to an unused marker",
    async (name) => {
      const { driver, game } = await createTestGame({
        scripts: [BUILT_SCRIPT, CONDITION_SCRIPT_STUBS[name]],
      });
      const output = await runCheck(driver);
      expect(output.text).toMatch(new RegExp(`${name}.*Charmed[^]*Paralyzed[^]*Deafened`));
      expect(output.buttonLabels).toHaveLength(3);
      for (const label of output.buttonLabels) await output.click(label);
      expect((await runCheck(driver)).text).toMatch("Nothing wrong");
      const tags = Object.entries(game.state.HardKnocks.settings)
        .filter(([key]) => key.startsWith("marker-"))
        .map(([, tag]) => tag);
      expect(new Set(tags).size).toBe(tags.length);
    },
  );

  test.each(["overkill", "overheal"])("reports autoButtons with only %s on", async (option) => {
    const { driver, gm } = await createTestGame({ scripts: [AUTO_BUTTONS_STUB, BUILT_SCRIPT] });
    await driver.sendChat(gm, `!autobut --${option} true`);
    await (await runCheck(driver)).click("Turn them on");
    expect((await runCheck(driver)).text).toMatch("Nothing wrong");
  });

  test("reports SmartAoE, unless death-rule is off", async () => {
    const { driver, gm } = await createTestGame({
      scripts: [DAMAGE_SCRIPT_STUBS.SmartAoE, BUILT_SCRIPT],
    });
    expect((await runCheck(driver)).text).toMatch(/SmartAoE.*Give the damage/);
    await driver.sendChat(gm, "!hk config death-rule off");
    expect((await runCheck(driver)).text).toMatch("Nothing wrong");
  });

  test("does not report an uninstalled script whose state remains", async () => {
    const otherScripts = [AUTO_BUTTONS_STUB, ...Object.values(CONDITION_SCRIPT_STUBS)];
    const { driver, game } = await createTestGame({ scripts: [BUILT_SCRIPT, ...otherScripts] });
    game.scripts = [BUILT_SCRIPT];
    await driver.restart();
    expect((await runCheck(driver)).text).toMatch("Nothing wrong");
  });
});

test.each([2, 3])(
  "of %i copies of the script only one runs, and the GM is notified",
  async (copyCount) => {
    const driver = new GameDriver({ scripts: Array(copyCount).fill(BUILT_SCRIPT) });
    const brann = driver.addHero();
    const output = await driver.start();
    expect(output.text).toMatch(/installed twice/i);
    expect(output).toBeVisibleOnlyTo(driver.gm);
    await brann.sendAsGm("!hk damage 5");
    await expect(brann).toHaveState({ hp: 25, bar: 25 });
  },
);

test("the next turn starts when a turn script silently removes a deleted token's row", async () => {
  const rowRemovalScript = `on("destroy:graphic", () => {
  const [, hidden, ...rest] = JSON.parse(Campaign().get("turnorder"));
  Campaign().set("turnorder", JSON.stringify([...rest, hidden]));
});`;
  const { driver, game, brann, goblin, wolf } = await createTestGame({
    scripts: [BUILT_SCRIPT, rowRemovalScript],
  });
  const lurker = driver.addMonster({ name: "Lurker", token: { layer: "gmlayer" } });
  await driver.openTracker(wolf, goblin, lurker, brann);
  await driver.clickNext();
  await brann.typeInBar("0");
  await driver.runAndSettle(() => game.destroy(goblin.token));
  await expect(brann).toHaveState({ rollDue: true });
});
