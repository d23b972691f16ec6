import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../simulator/driver/node-host.ts";
import { DEFAULT_QUIRKS, INVERTED_QUIRKS, QUIRKS } from "../../../simulator/roll20/quirks.ts";
import { GAME_CONFIGS_2024, selectByDeathRule } from "../../support/game-configs.ts";
import { DAMAGE_SCRIPT_STUBS } from "../../support/script-stubs.ts";

/** Each subtracts `amount` from the HP that its input shows. A negative `amount` heals. */
const INPUT_METHODS = {
  bar: ({ game, brann }, amount) =>
    game.typeInBar(brann.token, amount < 0 ? `+${-amount}` : `-${amount}`),
  sheet: ({ game, brann }, amount) => game.editSheet(brann.character, "hp", brann.sheetHp - amount),
  box: ({ brann }, amount) => brann.sheet2024.enterDamage(amount),
  command: ({ game, gm, brann }, amount) =>
    game.chat.sendFromPlayer(
      gm,
      `!hk ${amount < 0 ? "heal" : "damage"} ${Math.abs(amount)} --ids ${brann.id}`,
    ),
  TokenMod: ({ game, gm, brann }, amount) =>
    game.chat.sendFromPlayer(gm, `!hurt ${amount}`, { selected: [brann.token] }),
};

/** Makes two HP edits, `intervalMs` apart, on a hero who has a second token on another page. */
async function applyTwoEdits(
  options,
  [inputMethod, amount],
  intervalMs,
  [nextInputMethod, nextAmount],
) {
  const testGame = await createTestGame({
    sheet: 2024,
    scripts: [DAMAGE_SCRIPT_STUBS.TokenMod, BUILT_SCRIPT],
    ...options,
  });
  const { driver, game, brann } = testGame;
  const otherPageToken = driver.addToken(brann, {
    ...game.getLinkedTokenProps(brann.character),
    _pageid: "-PageTwo",
  });
  await driver.wait();
  let displayedHp;
  const output = await driver.runAndSettle(() => {
    INPUT_METHODS[inputMethod](testGame, amount);
    game.clock.schedule(intervalMs, () => {
      displayedHp = {
        bar: brann.bar,
        TokenMod: brann.bar,
        sheet: brann.sheetHp,
        box: brann.sheetHp,
      };
      INPUT_METHODS[nextInputMethod](testGame, nextAmount);
    });
  }, 12_000);
  return { brann, otherPageToken, output, hpShownAtSecondEdit: displayedHp[nextInputMethod] };
}

/** Asserts that the sheet and both tokens show `hp`, after at most one click on "Make it". */
async function expectHpWithinOneClick({ brann, otherPageToken, output }, hp) {
  const alternativeLabel = output.buttonLabels.find((label) => label.startsWith("Make it"));
  if (alternativeLabel && (await brann.getStatus()).hp !== hp) await output.click(alternativeLabel);
  const displayedHp = Math.max(0, hp);
  await expect(brann).toHaveState({ hp, bar: displayedHp, sheetHp: displayedHp });
  expect(otherPageToken.bar).toBe(displayedHp);
  expect(output.text).not.toMatch("by hand");
}

describe.each(GAME_CONFIGS_2024)("under %s", (_, environment) => {
  test.each([50, 150, 300, 500])(
    "-32 and then +5, %i ms apart, are a hit and healing",
    async (intervalMs) => {
      const result = await applyTwoEdits(environment, ["bar", 32], intervalMs, ["bar", -5]);
      await expectHpWithinOneClick(result, selectByDeathRule(environment, 5, 3));
    },
  );

  test.each([200, 600, 2000, 2800])(
    "-15 at 6 HP, and -9 after %i ms, are two hits",
    async (intervalMs) => {
      const { brann } = await applyTwoEdits({ ...environment, hp: 6 }, ["bar", 15], intervalMs, [
        "bar",
        9,
      ]);
      await expect(brann).toHaveState(
        selectByDeathRule(environment, { hp: 0, failures: 1 }, { hp: -18 }),
      );
    },
  );

  test.each([100, 800, 1400])(
    "a hit typed after %i ms into a bar that lags by 1.5 s counts once",
    async (intervalMs) => {
      const quirks = { ...environment.quirks, barEventDelay: 1500 };
      await expectHpWithinOneClick(
        await applyTwoEdits({ ...environment, quirks }, ["sheet", 3], intervalMs, ["bar", 5]),
        22,
      );
    },
  );
});

test.each([
  ["sheet", 625, INVERTED_QUIRKS],
  ["bar", 325, { ...INVERTED_QUIRKS, sheetBeforeBar: false }],
])(
  "a hit on the %s, %i ms after one by command, counts once",
  async (inputMethod, intervalMs, quirks) => {
    const { brann } = await applyTwoEdits({ quirks }, ["command", 3], intervalMs, [inputMethod, 5]);
    await expect(brann).toHaveState({ hp: 22, bar: 22, sheetHp: 22 });
  },
);

test("a hit in the bar that reaches the sheet before the script's write causes no healing", async () => {
  const { brann } = await applyTwoEdits({}, ["command", 3], 0, ["bar", 7]);
  await expect(brann).toHaveState({ hp: 20, bar: 20, sheetHp: 20 });
});

test("a stale event after a negative HP was clamped to 0 is not healing", async () => {
  const options = { quirks: { ...DEFAULT_QUIRKS, barEventDelay: 1500 }, hp_temp: 4 };
  const { brann } = await applyTwoEdits(options, ["bar", 5], 1300, ["TokenMod", 32]);
  await expect(brann).toHaveState({ condition: "dying", bar: 0, sheetHp: 0 });
});

describe.each([
  ["is clamped at 0", { ...DEFAULT_QUIRKS }],
  ["goes below 0", { ...DEFAULT_QUIRKS, tempStopsAtZero: false }],
  ["goes below 0, slowly", INVERTED_QUIRKS],
])("a bar for temporary HP that %s", (_, quirks) => {
  test.each([
    [0, "-5", 2000, "-3", { hp: 22, tempHp: 0 }],
    [4, "-5", 200, "-3", { hp: 26, tempHp: 0 }],
    [4, "-5", 625, "-3", { hp: 26, tempHp: 0 }],
    [4, "-4", 400, "9", { hp: 30, tempHp: 9 }],
  ])(
    "at %i, handles %s and, after %i ms, %s",
    async (hp_temp, first, intervalMs, second, expected) => {
      const { driver, game, brann } = await createTestGame({ sheet: 2024, quirks, hp_temp });
      await driver.runAndSettle(() =>
        game.edit(brann.token, game.getLinkedTokenProps(brann.character, 2, "hp_temp")),
      );
      await driver.runAndSettle(() => game.typeInBar(brann.token, first, 2), intervalMs);
      await driver.runAndSettle(() => game.typeInBar(brann.token, second, 2), 10_000);
      await expect(brann).toHaveState(expected);
    },
  );
});

test("an edit of a stale value reports what was counted, and offers the other interpretation", async () => {
  const quirks = { ...DEFAULT_QUIRKS, sheetLatency: 300 };
  const { brann, output } = await applyTwoEdits({ quirks }, ["command", 3], 100, ["sheet", 5]);
  expect(output.text).toMatch("going from 30 to 25 was counted as 5 damage");
  expect(output).toBeVisibleOnlyTo(brann.driver.gm);
  await expect(brann).toHaveState({ hp: 22 });
  await output.click("Make it 25 HP");
  await expect(brann).toHaveState({ hp: 25, bar: 25, sheetHp: 25 });
});

test("two rapid edits above 0 give the correct HP within one click, unless both enter the same HP", async () => {
  const arbitraryElement = (values) => fc.constantFrom(...values);
  const quirkEntries = Object.entries({ ...QUIRKS, barEventDelay: [0, 50, 600, 1500] });
  const arbitraryQuirks = fc.record(
    Object.fromEntries(quirkEntries.map(([name, values]) => [name, arbitraryElement(values)])),
  );
  const arbitraryEdit = (hit) =>
    arbitraryElement(
      Object.keys(INPUT_METHODS)
        .map((inputMethod) => [inputMethod, hit])
        .concat([["bar", -2 * hit]]),
    );
  const arbitraryIntervalMs = fc.integer({ min: 0, max: 80 }).map((steps) => 25 * steps);
  const arbitrarySecondEdit = fc.oneof(arbitraryEdit(3), arbitraryEdit(7));
  const property = fc.asyncProperty(
    arbitraryQuirks,
    arbitraryEdit(3),
    arbitraryIntervalMs,
    arbitrarySecondEdit,
    async (quirks, ...edits) => {
      const [[, first], , [, second]] = edits;
      const result = await applyTwoEdits({ quirks, max: 60 }, ...edits);
      // Typing 27 over a stale 30 is indistinguishable from the first edit's 27 propagating.
      fc.pre(result.hpShownAtSecondEdit - second !== 30 - first);
      await expectHpWithinOneClick(result, 30 - first - second);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
}, 60_000);

test.each([0, 200, 450, 900])(
  "Damage box input %i ms after a hit that the sheet does not show yet is a separate hit",
  async (intervalMs) => {
    for (const [amount, hp] of [
      [3, 26],
      [9, 20],
    ]) {
      const { brann } = await applyTwoEdits({ hp_temp: 4 }, ["command", 5], intervalMs, [
        "box",
        amount,
      ]);
      await expect(brann).toHaveState({ hp, bar: hp, tempHp: 0 });
    }
  },
);

test("temporary HP typed just after the script lowered it keeps the typed value", async () => {
  const { driver, game, gm, brann } = await createTestGame({ sheet: 2024, hp_temp: 8 });
  await driver.runAndSettle(
    () => game.chat.sendFromPlayer(gm, `!hk damage 5 --ids ${brann.id}`),
    900,
  );
  await brann.editSheet("hp_temp", 7);
  await expect(brann).toHaveState({ hp: 30, tempHp: 7 });
});

test("a negative HP that the sheet propagates to another token's bar is not a second hit", async () => {
  const settings = { "death-rule": "last-stand" };
  const quirks = { barEventDelay: 600 };
  const { driver, game, brann } = await createTestGame({ sheet: 2024, quirks, settings, hp: 6 });
  const otherPageToken = driver.addToken(brann);
  await driver.wait();
  await driver.runAndSettle(() => game.typeInBar(brann.token, "-15"), 10);
  await driver.runAndSettle(() => game.edit(otherPageToken.token, { bar1_value: -9 }));
  await expect(brann).toHaveState({ hp: -9 });
});

test("a stale 0 from the sheet does not clear temporary HP that Undo restored", async () => {
  const quirks = { storeWritesCross: true, sheetLatency: 300 };
  const { driver, game, gm, brann } = await createTestGame({ sheet: 2024, quirks, hp_temp: 8 });
  await brann.sendAsGm("!hk damage 8");
  await driver.runAndSettle(() => game.chat.sendFromPlayer(gm, `!hk undo --ids ${brann.id}`), 650);
  await brann.editSheet("ac", 15);
  await expect(brann).toHaveState({ hp: 30, tempHp: 8 });
});

test("a negative HP that the script failed to overwrite is not a new hit when the sheet resends it", async () => {
  const quirks = { negativeHpReturns: true };
  const settings = { "death-rule": "last-stand" };
  const { driver, brann } = await createTestGame({ sheet: 2024, quirks, settings, hp: 6 });
  brann.sheet2024.readOnlyFields = ["hp"];
  await brann.typeInBar("-15");
  await driver.wait(10_000);
  await brann.editSheet("ac", 15);
  await expect(brann).toHaveState({ hp: -9, bar: 0 });
});

test("an ambiguous edit has no button for an interpretation above the maximum HP", async () => {
  const quirks = { ...DEFAULT_QUIRKS, sheetLatency: 300 };
  // At 30 of 30 HP, 33 typed over the sheet's stale 27 is healing of 6, and cannot mean 33 HP.
  const { output } = await applyTwoEdits({ quirks, hp: 27 }, ["command", -3], 100, ["sheet", -6]);
  expect(output.buttonLabels.join()).not.toMatch("Make it");
  const belowMaximum = await applyTwoEdits({ quirks, hp: 20 }, ["command", -3], 100, ["sheet", -6]);
  expect(belowMaximum.output.buttonLabels).toContain("Make it 26 HP");
});

test("an ambiguous edit has a button for an interpretation equal to the maximum HP", async () => {
  const quirks = { ...DEFAULT_QUIRKS, sheetLatency: 300 };
  const { driver, game, gm, brann } = await createTestGame({ sheet: 2024, quirks, hp: 27 });
  // 30 typed over the sheet's stale 27 means either healing of 3 or full HP.
  const output = await driver.runAndSettle(() => {
    game.chat.sendFromPlayer(gm, `!hk damage 5 --ids ${brann.id}`);
    game.clock.schedule(100, () => game.editSheet(brann.character, "hp", 30));
  }, 12_000);
  await output.click("Make it 30 HP");
  await expect(brann).toHaveState({ hp: 30, bar: 30 });
});
