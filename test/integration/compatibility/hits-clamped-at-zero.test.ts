import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../simulator/driver/node-host.ts";
import { DEFAULT_QUIRKS, INVERTED_QUIRKS, QUIRKS } from "../../../simulator/roll20/quirks.ts";
import {
  GAME_CONFIGS,
  GAME_CONFIGS_2024,
  LAST_STAND_SETTINGS,
  selectByDeathRule,
} from "../../support/game-configs.ts";

/** On `!blast N`, subtracts N from bar 1, clamped at 0. */
const SMART_AOE = `const SmartAoE = (() => {
  const observers = [];
  on("chat:message", ({ content, selected }) => {
    if (!content.startsWith("!blast")) return;
    const token = getObj("graphic", selected[0]._id);
    const prev = JSON.parse(JSON.stringify(token));
    token.set("bar1_value", Math.max(0, token.get("bar1_value") - content.split(" ")[1]));
    observers.forEach((observer) => observer(token, prev));
  });
  return { ObserveTokenChange: (observer) => observers.push(observer) };
})();`;

/** Returns a script that clamps a negative bar 1 to 0 after `delayMs`, and notifies no observer. */
const createClampScript = (
  delayMs,
) => `on("ready", () => on("change:graphic:bar1_value", (token) => {
  const stop = () => Number(token.get("bar1_value")) < 0 && token.set("bar1_value", 0);
  ${delayMs ? `setTimeout(stop, ${delayMs})` : "stop()"};
}));`;

describe.each(GAME_CONFIGS_2024)("The Damage box under %s", (_, environment) => {
  test("a hit clamped at 0 is a lower bound, and the controller is asked for the damage", async () => {
    const { brann, ann, gm } = await createTestGame({ ...environment, hp: 10, shield: "Shield" });
    const hit = await brann.clickSheet("damage box", { amount: 30 });
    expect(hit.publicText).toMatch("The hit may have been larger");
    expect(hit.getTextFor(ann)).toMatch(/at least 10[^]*Type further damage into the token's bar/);
    expect(hit.text).not.toMatch("keeps you up");
    expect(hit.getTextFor(gm)).not.toMatch("How much");
    const amended = await hit.click("Give the damage", ann, { answer: "30" });
    await expect(brann).toHaveState({ hp: selectByDeathRule(environment, 0, -20) });
    expect(amended.text).not.toMatch(/may have been larger|further damage/);
  });

  test("damage to the temporary HP of a hero at 0 HP is a lower bound", async () => {
    const { brann, ann } = await createTestGame({ ...environment, shield: "Shield" });
    await brann.sendAsGm("!hk damage 30");
    await brann.editSheet("hp_temp", 5);
    const hit = await brann.clickSheet("damage box", { amount: 12 });
    expect(hit).toBeVisibleOnlyTo(ann);
    await expect(brann).toHaveState({
      failures: 0,
      rollDue: selectByDeathRule(environment, false, true),
    });
    await brann.sendAsPlayer("!shieldblock");
    await expect(brann).toHaveState({ hp: 0, shield: { hp: 20 } });
    await hit.click("Give the damage", ann, { answer: "12" });
    await expect(brann).toHaveState({
      tempHp: 0,
      ...selectByDeathRule(environment, { failures: 1 }, { hp: -7 }),
    });
  });

  test("Shield block asks for confirmation if the box has depleted temporary HP since the hit", async () => {
    const { brann, ann } = await createTestGame({ ...environment, shield: "Shield" });
    await brann.typeInBar("-9");
    await brann.editSheet("hp_temp", 5);
    await brann.clickSheet("damage box", { amount: 5 });
    const prompt = await brann.sendAsPlayer("!shieldblock");
    await expect(brann).toHaveState({ hp: 21 });
    await prompt.click("Block the hit of 9", ann);
    await expect(brann).toHaveState({ hp: 28 });
  });

  if (selectByDeathRule(environment, false, true))
    test.each([
      ["Make it 2 HP", undefined, 2],
      ["Give the healing", "10", 3],
    ])("healing from -7 that the sheet reports as 9 offers %s", async (label, answer, hp) => {
      const { brann, ann } = await createTestGame({ ...environment, hp: 9, max: 9 });
      await brann.typeInBar("-16");
      await brann.sendAsPlayer("!deathsave", 15);
      const healed = await brann.editSheet("hp", 9);
      await expect(brann).toHaveState({ hp: 9 });
      await healed.click(label, ann, { answer });
      await expect(brann).toHaveState({ hp, bar: hp });
    });
});

describe.each(GAME_CONFIGS)("A typed 0 under %s", (_, environment) => {
  const createLowHpGameWithShield = () =>
    createTestGame({ ...environment, hp: 5, shield: "Shield" });

  test("is a lower bound on the damage for a hero, and exact for a monster", async () => {
    const { brann, ann, goblin } = await createLowHpGameWithShield();
    expect(await goblin.typeInBar("0")).toHaveNoMessages();
    await (await brann.typeInBar("0")).click("Give the damage", ann, { answer: "35" });
    await expect(brann).toHaveState({ condition: "dead" });
  });

  test("causes no prompt when a command has specified the damage", async () => {
    const { brann } = await createLowHpGameWithShield();
    expect((await brann.sendAsGm("!hk damage 5")).buttonLabels).not.toContain("Give the damage");
  });

  test.each([
    ["20", { hp: selectByDeathRule(environment, 0, -3), shield: { hp: 13 } }],
    [undefined, { hp: 5, shield: { hp: 20 } }],
  ])(
    "gets a block offer with no predicted outcome, which accepts the answer %s",
    async (answer, expected) => {
      const { brann, ann } = await createLowHpGameWithShield();
      const offer = await brann.typeInBar("0");
      expect(offer.text).not.toMatch("you take");
      await offer.click("Shield block", ann, { answer });
      await expect(brann).toHaveState(expected);
    },
  );

  test.each([
    ["!shieldblock", "Shield block", -3],
    ["!hk fix half", "Half damage", -5],
  ])("makes %s prompt for the damage first", async (command, label, hp) => {
    const { brann, ann } = await createLowHpGameWithShield();
    await brann.typeInBar("0");
    const prompt = await brann.sendAsPlayer(command);
    await expect(brann).toHaveState({ hp: 0, shield: { hp: 20 } });
    await prompt.click(label, ann, { answer: "20" });
    await expect(brann).toHaveState({ hp: selectByDeathRule(environment, 0, hp) });
  });

  test("on the sheet of a hero with an unlinked token warns the GM, and offers Link bar", async () => {
    const { brann, gm } = await createTestGame({ ...environment, linked: false });
    expect(await brann.editSheet("hp", 12)).toHaveNoMessages();
    const output = await brann.editSheet("hp", 0);
    expect(output).toBeVisibleOnlyTo(gm);
    expect(output.text).toMatch("no bar linked to hp");
    await output.click("Link bar 1");
    expect(brann.token.props.bar1_link).toBeTruthy();
  });
});

describe.each(GAME_CONFIGS)("SmartAoE under %s", (_, environment) => {
  test("a blast clamped at 0 is a lower bound", async () => {
    const { brann } = await createTestGame({
      ...environment,
      hp: 10,
      scripts: [BUILT_SCRIPT, SMART_AOE],
    });
    expect((await brann.sendAsGm("!blast 4")).text).toBe("");
    expect((await brann.sendAsGm("!blast 25")).publicText).toMatch("The hit may have been larger");
  });

  test("of two simultaneous blasts, only the one clamped at 0 is a lower bound", async () => {
    const { driver, game, gm, brann } = await createTestGame({
      ...environment,
      hp: 10,
      scripts: [BUILT_SCRIPT, SMART_AOE],
    });
    const output = await driver.runAndSettle(() => {
      for (const text of ["!blast 4", "!blast 25"])
        game.chat.sendFromPlayer(gm, text, { selected: [brann.token] });
    });
    expect(output.publicText.match(/The hit may have been larger/g)).toHaveLength(1);
  });

  // The 2024 sheet has a latency of 300 ms for reporting a blast.
  test.runIf(environment.sheet !== 2024)(
    "two rapid blasts on a hero who is down each get their own prompt",
    async () => {
      const { driver, game, gm, brann } = await createTestGame({
        ...environment,
        scripts: [BUILT_SCRIPT, SMART_AOE],
      });
      await brann.typeInBar("-30");
      const output = await driver.runAndSettle(async () => {
        for (const text of ["!blast 4", "!blast 5"]) {
          game.chat.sendFromPlayer(gm, text, { selected: [brann.token] });
          await game.clock.advance(100);
        }
      });
      expect(output.getTextFor(gm).match(/the damage is not known/g)).toHaveLength(2);
    },
  );

  test("a blast on a hero who is down is not healing, and prompts for the damage", async () => {
    const { brann, ann } = await createTestGame({
      ...environment,
      scripts: [BUILT_SCRIPT, SMART_AOE],
    });
    await brann.typeInBar("-40");
    await brann.sendAsPlayer("!deathsave", 15);
    const blast = await brann.sendAsGm("!blast 8");
    await expect(brann).toHaveState({ hp: selectByDeathRule(environment, 0, -10) });
    await blast.click("Give the damage", ann, { answer: "8" });
    await expect(brann).toHaveState(selectByDeathRule(environment, { failures: 1 }, { hp: -18 }));
  });
});

describe.each(GAME_CONFIGS)("under %s", (_, environment) => {
  const zeroHpCondition = selectByDeathRule(environment, "dying", "downed");

  describe.each([true, false])("a hero's bar, linked: %s", (linked) => {
    test.each([0, 100, 700])(
      "a script that silently clamps it to 0 after %i ms causes no healing",
      async (delayMs) => {
        const scripts = [BUILT_SCRIPT, createClampScript(delayMs)];
        const { driver, brann } = await createTestGame({ ...environment, linked, scripts });
        await driver.openTracker(brann);
        await brann.typeInBar("-35");
        await brann.sendAsGm("!hk status");
        await expect(brann).toHaveState({
          hp: selectByDeathRule(environment, 0, -5),
          condition: zeroHpCondition,
        });
      },
    );
  });
});

test.each(Object.keys(QUIRKS))(
  "a clamp that reacts to the echo of the script's write deals no damage, with %s reversed too",
  async (quirk) => {
    const quirks = { ...DEFAULT_QUIRKS, echoesScriptWrites: true, [quirk]: INVERTED_QUIRKS[quirk] };
    const scripts = [BUILT_SCRIPT, createClampScript(0)];
    const { brann } = await createTestGame({ quirks, scripts, settings: LAST_STAND_SETTINGS });
    await brann.typeInBar("-35");
    await expect(brann).toHaveState({ hp: -5, condition: "downed" });
  },
);
