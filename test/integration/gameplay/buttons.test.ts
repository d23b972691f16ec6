import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../../simulator/driver/game-driver.ts";
import { createGameInCombat, knockDown } from "../../support/combat-setups.ts";
import { COMBAT_CONFIGS } from "../../support/game-configs.ts";

const createBarTrigger =
  (...barInputs) =>
  async ({ brann }) => {
    let output;
    for (const barInput of barInputs) output = await brann.typeInBar(barInput);
    return output;
  };

async function triggerSavePrompt(combat) {
  await combat.brann.typeInBar("0");
  return combat.driver.clickNext();
}

/**
 * For each card, `trigger` produces it. `expectedStates` maps each button label to Brann's state
 * after the click, given the `extraDamage` dealt between the card and the click.
 */
const CARDS = {
  "a knock-down": {
    options: { shield: "Shield", hp: 10 },
    trigger: createBarTrigger("-12"),
    expectedStates: {
      "Stays at 1 HP": (extraDamage) => ({ hp: 1 - extraDamage, failures: 0 }),
      "Knocked out": (extraDamage) => ({ condition: extraDamage ? "dying" : "stable" }),
      "Wrong number": (extraDamage) => ({ hp: 3 - extraDamage }),
      "Half damage": (extraDamage) => ({ hp: 4 - extraDamage }),
      Stabilize: () => ({ condition: "stable" }),
      "Shield block": (extraDamage) => ({ hp: 6 - extraDamage }),
      "Block, resisted": (extraDamage) => ({ hp: 6 - extraDamage, shield: { hp: 13 } }),
    },
  },
  "a death": {
    trigger: createBarTrigger("-90"),
    expectedStates: { Resurrect: () => ({ condition: "up", hp: 1 }) },
  },
  "a save that is due": {
    trigger: triggerSavePrompt,
    dice: [15],
    expectedStates: {
      "Roll death save": () => ({ successes: 1 }),
      "With a bonus": () => ({ successes: 1 }),
      "Roll for them": () => ({ successes: 1 }),
    },
  },
  "a failed save": {
    trigger: async (combat) =>
      (await triggerSavePrompt(combat)) && combat.brann.clickSheet("death save", {}, 5),
    expectedStates: { "Add a bonus": (extraDamage) => ({ successes: 1, failures: extraDamage }) },
  },
  "a hit at 0 HP": {
    trigger: createBarTrigger("0", "-2"),
    expectedStates: { "Was a critical": (extraDamage) => ({ failures: 2 + extraDamage }) },
  },
  "a typed 1": {
    trigger: createBarTrigger("0", "1"),
    expectedStates: { "Never went down": (extraDamage) => ({ hp: 1 - extraDamage, carried: 0 }) },
  },
  "a typo": {
    trigger: createBarTrigger("-120", "18"),
    // Damage dealt to a hero who was killed by a typo is discarded along with the typo.
    expectedStates: { "Never went down": () => ({ hp: 18 }) },
  },
  "temporary HP": {
    options: { hp_temp: 5 },
    trigger: createBarTrigger("-8"),
    expectedStates: { "Already subtracted": (extraDamage) => ({ hp: 22 - extraDamage }) },
  },
  "a secret death": {
    options: { settings: { "secret-saves": "on" } },
    trigger: createBarTrigger("0", "-1", "-1", "-1"),
    expectedStates: { Reveal: () => ({ markers: ["dead"] }) },
  },
  "the end of a Last Stand": {
    options: { rule: "last-stand", settings: { saves: 0 } },
    trigger: async ({ driver, brann }) =>
      (await brann.typeInBar("-60")) && (await driver.clickNext(4)) && driver.clickNext(),
    expectedStates: { "Pass away": () => ({ condition: "dead" }) },
  },
};

const BUTTONS = Object.entries(CARDS).flatMap(([card, { expectedStates }]) =>
  Object.keys(expectedStates).map((label) => [label, card]),
);

const INTERVENING_ACTIONS = {
  immediately: () => undefined,
  // Uses a command, since a sheet that clamps HP at 0 cannot show a second hit on a dead hero.
  "after minor damage": ({ brann }) => brann.sendAsGm("!hk damage 1"),
  "after the turn has advanced": ({ driver }) => driver.clickNext(),
};

const ANSWERS = {
  "Add a bonus": "9",
  "With a bonus": "9",
  "Wrong number": "7",
  "Block, resisted": "20",
  "Pass away": "Yes",
};

const STALE_BUTTON_PATTERN = /has been used|out of date/;

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test.each(BUTTONS)(
    "%s, on the card for %s, works once for each recipient",
    async (label, card) => {
      const { options, trigger, dice = [], expectedStates } = CARDS[card];
      let clickCount = 0;
      for (const [timing, intervene] of Object.entries(INTERVENING_ACTIONS)) {
        for (const playerName of ["gm", "ann", "bo"]) {
          const combat = await createGameInCombat({ ...environment, ...options });
          const { driver, brann, gm, [playerName]: player } = combat;
          const cardOutput = await trigger(combat);
          const hasButton = (chatOutput, buttonLabel) =>
            chatOutput.getTextFor(player).includes(`[${buttonLabel}]`);
          const output =
            !hasButton(cardOutput, label) && hasButton(cardOutput, "Fix")
              ? await cardOutput.click("Fix", player)
              : cardOutput;
          if (!hasButton(output, label)) continue;
          await intervene(combat);
          const clickButton = () => output.click(label, player, { answer: ANSWERS[label] });
          const before = await brann.getSnapshot();
          driver.queueDice(...dice);
          const answer = await clickButton();
          const request = answer.buttonLabels.includes("Allow") ? answer : undefined;
          if (playerName === "bo") expect(request?.buttonLabels).toEqual(["Allow"]);
          if (request) {
            expect(await brann.getSnapshot()).toEqual(before);
            await request.click("Allow");
          }
          await expect(brann, `${playerName}, ${timing}`).toHaveState(
            expectedStates[label](Number(timing === "after minor damage")),
          );

          const after = await brann.getSnapshot();
          await driver.wait(30_000);
          const repeatOutput = await clickButton();
          expect(repeatOutput).toBeVisibleOnlyTo(player);
          expect(repeatOutput.text).toMatch("Not done");
          if (request) expect(await request.click("Allow")).toBeVisibleOnlyTo(gm);
          expect(await brann.getSnapshot()).toEqual(after);
          clickCount++;
        }
      }
      expect(clickCount).toBeGreaterThanOrEqual(3);
    },
  );

  test("minor damage invalidates neither Medicine nor Allow Stealth", async () => {
    const { driver, brann, sable, bo } = await createGameInCombat(environment);
    const request = await sable.sendAsPlayer("!hk init stealth");
    const knockDownCard = await brann.typeInBar("0");
    for (const hero of [brann, sable]) await hero.typeInBar("-1");
    driver.queueDice(12);
    expect((await knockDownCard.click("Medicine", bo)).publicText).toMatch("Stable");
    expect((await request.click("Allow Stealth")).publicText).toMatch("May roll Stealth");
  });

  test("repeated clicks by a player send one request", async () => {
    const { brann, bo } = await createGameInCombat(environment);
    const knockDownCard = await brann.typeInBar("0");
    expect((await knockDownCard.click("Stabilize", bo)).buttonLabels).toEqual(["Allow"]);
    expect(await knockDownCard.click("Stabilize", bo)).toBeVisibleOnlyTo(bo);
  });
});

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("an old Allow does not stabilize a later knock-down", async () => {
    const { brann, bo } = await createGameInCombat(config);
    const request = await (await knockDown(config, brann)).click("Stabilize", bo);
    await brann.sendAsGm("!hk set hp 5");
    await knockDown(config, brann);
    expect((await request.click("Allow")).text).toMatch("out of date");
    await expect(brann).toHaveState({ condition: "dying" });
  });

  test("A new hit works once, regardless of later changes or a restart", async () => {
    const { driver, brann, ann } = await createGameInCombat({ ...config, shield: "Shield" });
    await driver.openTracker();
    await brann.typeInBar("-8");
    const hitPrompt = await brann.sendAsPlayer("!shieldblock 8");
    await hitPrompt.click("A new hit", ann);
    for (let iteration = 0; iteration < 10; iteration++)
      for (const barInput of ["-1", "+1"]) await brann.typeInBar(barInput);
    await driver.restart();
    expect((await hitPrompt.click("A new hit", ann)).text).toMatch(STALE_BUTTON_PATTERN);
    await expect(brann).toHaveState({ hp: 20, shield: { hp: 19 } });
  });

  test("an invalid answer does not consume the button's nonce", async () => {
    const { brann, ann } = await createGameInCombat(config);
    const fix = await (await brann.typeInBar("-35")).click("Fix", ann);
    expect((await fix.click("Wrong number", ann, { answer: "lots" })).text).toMatch("Not done");
    await fix.click("Wrong number", ann, { answer: "5" });
    await expect(brann).toHaveState({ hp: 25 });
  });

  test("a used button stays invalid after its nonce is evicted", async () => {
    const { driver, game, brann, bo } = await createGameInCombat({ ...config, hp: 4 });
    const sendRequest = () => driver.sendChat(bo, `!hk heal 7 --ids ${brann.id}`);
    const oldRequest = await sendRequest();
    await oldRequest.click("Allow");
    // Simulates the nonces used over many sessions.
    game.state.HardKnocks.latestId += 100_000;
    await (await sendRequest()).click("Allow");
    expect((await oldRequest.click("Allow")).text).toMatch("out of date");
    await expect(brann).toHaveState({ hp: 18 });
  });

  test("a used Roll initiative stays used when a token is selected", async () => {
    const { driver, gm, ann, brann } = await createGameInCombat(config);
    const initiativeCall = await driver.sendChat(gm, "!hk init call");
    driver.queueDice(7);
    await initiativeCall.click("Roll initiative", ann);
    await initiativeCall.click("Roll initiative", ann, { selected: [brann] });
    expect(driver.turnOrder).toContain("Brann 7");
  });
});
