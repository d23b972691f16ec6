import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import {
  GAME_CONFIGS,
  GAME_CONFIGS_2024,
  LAST_STAND_SETTINGS,
  selectByDeathRule,
} from "../../support/game-configs.ts";
import {
  CLAMPING_SCRIPT_STUBS,
  CONDITION_TRACKER_STUB,
  createKitStub,
  GAME_ASSIST_STUB,
  GM_EYES_ONLY_STUB,
  INSTALL_ORDERS,
  TOKEN_MOD_SET_STUB,
} from "../../support/library-stubs.ts";

const MANUAL = readFileSync("docs/compatibility.md", "utf8");
const LISTED_CONFLICTS = JSON.parse(readFileSync("script.json", "utf8")).conflicts;

/** Each has the script's name, its stub, and our markers that it uses for something else. */
const MARKER_CONFLICTS = [
  [
    "5E 2024 Class Kits",
    createKitStub("class"),
    ["failures", "stable", "downed", "shield-destroyed"],
  ],
  ["5E 2024 Core Kit", createKitStub("core"), ["stable", "downed", "shield-destroyed"]],
  [
    "5E 2024 Spell Kit",
    createKitStub("spell"),
    ["stable", "downed", "last-stand", "shield-destroyed"],
  ],
  [
    "Condefinition",
    "const Condefinition = {};",
    [
      "failures",
      "successes",
      "carried",
      "stable",
      "downed",
      "last-stand",
      "spent",
      "shield-broken",
      "shield-destroyed",
    ],
  ],
  ["Condition Tracker", CONDITION_TRACKER_STUB, ["carried", "stable", "downed"]],
  ["GameAssist", GAME_ASSIST_STUB, ["carried", "downed", "shield-destroyed"]],
  ["Initiative Pulse", "var InitiativePulse = {};", ["stable"]],
  ["T&T - Trinkets and Trackers", "const TnT = {};", ["successes"]],
];

const runCheck = (driver) => driver.sendChat(driver.gm, "!hk check");

describe.each(INSTALL_ORDERS)("with another script installed %s HardKnocks", (_, orderScripts) => {
  describe.each(Object.entries(CLAMPING_SCRIPT_STUBS))("%s", (name, stub) => {
    test("is the only script that the check names, with what to do", async () => {
      const { driver } = await createTestGame({ scripts: orderScripts(stub) });
      const { text } = await runCheck(driver);
      expect(text).toMatch(new RegExp(`${name} stops a bar at 0.*Give the damage.*into the bar`));
      expect(LISTED_CONFLICTS.filter((listedName) => text.includes(listedName))).toEqual([name]);
    });

    test.each(GAME_CONFIGS)(
      "loses no damage if the GM follows the check, under %s",
      async (_, config) => {
        const { driver, ann, brann } = await createTestGame({
          ...config,
          scripts: orderScripts(stub),
        });
        await (await brann.sendAsGm("!hurt 34")).click("Give the damage", ann, { answer: "34" });
        await brann.typeInBar("-5");
        await driver.wait(10_000);
        await expect(brann).toHaveState(
          selectByDeathRule(config, { hp: 0, failures: 1 }, { hp: -9 }),
        );
      },
    );
  });

  test.each(GAME_CONFIGS_2024)(
    "Combat Assistant heals a stable hero, under %s",
    async (_, config) => {
      const scripts = orderScripts(CLAMPING_SCRIPT_STUBS["T&T - Combat Assistant"]);
      const { driver, brann } = await createTestGame({ ...config, scripts });
      await brann.typeInBar("0");
      if (config.settings["death-rule"] === "last-stand") await brann.sendAsPlayer("!deathsave", 2);
      await brann.sendAsGm("!deathsave stabilize");
      await expect(brann).toHaveState({ condition: "stable" });
      await brann.sendAsGm("!mend 4");
      await driver.wait();
      await expect(brann).toHaveState({ hp: 4 });
    },
  );

  test.each(MARKER_CONFLICTS)(
    "the check moves our markers away from those of %s",
    async (name, stub, markerNames) => {
      const { driver } = await createTestGame({ scripts: orderScripts(stub) });
      const output = await runCheck(driver);
      const findings = output.text.matchAll(
        new RegExp(`${name} uses the marker .* marker-(.*)\\.`, "g"),
      );
      expect([...findings].map(([, markerName]) => markerName)).toEqual(markerNames);
      expect(output.buttonLabels).not.toContain("Use none");
      for (const label of output.buttonLabels) await output.click(label);
      expect((await runCheck(driver)).text).not.toMatch("uses the marker");
    },
  );

  test.each([
    [
      "Condition Tracker",
      CONDITION_TRACKER_STUB,
      "state.ConditionTracker.config.useMarkers = false",
    ],
    ["GameAssist", GAME_ASSIST_STUB, "state.GameAssist.ConditionAssist.config.enabled = false"],
    [
      "Initiative Pulse",
      "var InitiativePulse = {};",
      `state.InitiativePulse = { config: { marker: "stopwatch" } }`,
    ],
  ])(
    "%s is not reported once its own settings avoid our markers",
    async (_, stub, settingChange) => {
      const { driver, game } = await createTestGame({ scripts: orderScripts(stub) });
      game.evaluate(settingChange);
      expect((await runCheck(driver)).text).toMatch("Nothing wrong");
    },
  );

  test("GMEyesOnly is reported until both its prompts are off", async () => {
    const { driver, gm } = await createTestGame({ scripts: orderScripts(GM_EYES_ONLY_STUB) });
    expect((await runCheck(driver)).text).toMatch("GMEyesOnly prompts for the same death saves");
    await driver.sendChat(gm, "!eyesonly set deathSaveTurn on");
    await (await runCheck(driver)).click("No prompt at 0 HP");
    await (await runCheck(driver)).click("No prompt each turn");
    expect((await runCheck(driver)).text).toMatch("Nothing wrong");
  });

  test("a kit that writes neither HP nor our markers is not reported", async () => {
    const { driver } = await createTestGame({ scripts: orderScripts(createKitStub("npc")) });
    expect((await runCheck(driver)).text).toMatch("Nothing wrong");
  });

  test.each([
    ["-12", { condition: "dead" }],
    ["=-12", { bar: -12, condition: "downed" }],
  ])(
    "at -19 HP, TokenMod's total of %s gives %j, as the manual says",
    async (total, expectedState) => {
      const { brann } = await createTestGame({
        settings: LAST_STAND_SETTINGS,
        scripts: orderScripts(TOKEN_MOD_SET_STUB),
      });
      await brann.sendAsGm("!hk set hp -19");
      await brann.sendAsGm(`!set-hp ${total}`);
      await expect(brann).toHaveState(expectedState);
      expect(MANUAL).toMatch("bar1_value|=[[");
    },
  );
});

test("script.json and the manual's table list every script that is tested here", () => {
  const [, table] = /<!-- generated: conflicts -->([^]*?)<!-- end -->/.exec(MANUAL);
  const testedNames = [
    ...Object.keys(CLAMPING_SCRIPT_STUBS),
    ...MARKER_CONFLICTS.map(([name]) => name),
    "GMEyesOnly",
  ];
  expect(LISTED_CONFLICTS).toEqual(expect.arrayContaining(testedNames));
  for (const name of LISTED_CONFLICTS) expect(table).toContain(name);
});

test("another script's malformed state does not stop the check", async () => {
  const [[, orderScripts]] = INSTALL_ORDERS;
  const { driver, game } = await createTestGame({
    scripts: orderScripts(CONDITION_TRACKER_STUB, GAME_ASSIST_STUB),
  });
  game.evaluate(
    `state.ConditionTracker = "text"; state.GameAssist.ConditionAssist.config.conditions = { a: null, b: 3 }`,
  );
  expect((await runCheck(driver)).text).toMatch("Nothing wrong");
});
