import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../simulator/driver/game-driver.ts";
import { DEFAULT_QUIRKS, QUIRKS } from "../../simulator/roll20/quirks.ts";
import {
  atPrompt,
  createSelfTestGame,
  runSelfTest,
  snapshotGame,
} from "../support/self-test-game.ts";

const STEP_COUNTS = { 2014: 27, 2024: 28 };

/** A run observes these under any quirks. */
const ALWAYS_OBSERVED = `createRaisesAdd echoesScriptWrites removeRaisesDestroy eventsTwice
  pruningIsOwnChange stepBackUndoesFormula rowBeforeRoll notesDelay sandboxHasOldLabel`.split(
  /\s+/,
);
const ALWAYS_OBSERVED_BY_SHEET = {
  2014: ["typedAsNumber", "barFollowDelay", "rollsCarryCharacterId"],
  2024: `sheetLatency storeChangesInPlace scriptBarReachesSheet writesResolveEarly sheetNameIsBlank
    typedAsNumber sheetBeforeBar tickBeforeRoll deathSaveKnownByAction`.split(/\s+/),
};

const SINGLE_QUIRK_CASES = Object.entries(QUIRKS).map(([name, [, invertedValue]]) => [
  `only ${name} inverted`,
  { ...DEFAULT_QUIRKS, [name]: invertedValue },
]);

async function expectPassingRun({ sheet, quirks }) {
  const setup = await createSelfTestGame({ sheet, quirks });
  const snapshot = await snapshotGame(setup);
  const report = await runSelfTest(setup);
  expect(report.failed).toEqual({});
  expect(report.passed).toHaveLength(STEP_COUNTS[sheet]);
  expect(quirks).toMatchObject(report.quirks);
  expect(report.unknownNames).toEqual([]);
  expect(Object.keys(report.quirks)).toEqual(
    expect.arrayContaining([...ALWAYS_OBSERVED, ...ALWAYS_OBSERVED_BY_SHEET[sheet]]),
  );
  expect(await snapshotGame(setup)).toEqual(snapshot);
  expect(setup.driver.errors).toEqual([]);
}

describe("every step passes, and each reported quirk has the simulator's value", () => {
  test.each(ENVIRONMENTS)("on %s", (_, environment) => expectPassingRun(environment));

  describe.each([2014, 2024])("on the %i sheet", (sheet) => {
    test.each(SINGLE_QUIRK_CASES)("with %s", (_, quirks) => expectPassingRun({ sheet, quirks }));
  });

  test("on a 2024 sheet with a latency of 1 second", () =>
    expectPassingRun({ sheet: 2024, quirks: { ...DEFAULT_QUIRKS, sheetLatency: 1000 } }));
});

test.each([
  [2014, { typedAsNumber: true, barEventDelay: 0, eventsOnEveryPage: true }],
  [2014, { typedAsNumber: false, barEventDelay: 50 }],
  [2024, { negativeBarJumpsBack: true }],
])("on the %i sheet, a typed hit shows %j", async (sheet, quirks) => {
  const report = await runSelfTest(await createSelfTestGame({ sheet, quirks }));
  expect(report.quirks).toMatchObject(quirks);
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test.each([1, 9, 10, 20])("every step passes after a death save of %i", async (deathSaveFace) => {
    const report = await runSelfTest(await createSelfTestGame({ ...environment, deathSaveFace }));
    expect(report.passed).toHaveLength(STEP_COUNTS[environment.sheet]);
  });

  test.each(["advantage", "disadvantage", "always"])(
    "every step passes after a death save in the mode %s",
    async (mode) => {
      function rollTwoDice({ driver, game, gm, brann }) {
        driver.queueDice(...(mode === "advantage" ? [4, 15] : [15, 4]));
        game.clickSheet(gm, brann.character, "death save", { mode });
      }
      const setup = await createSelfTestGame(environment);
      const { failed } = await runSelfTest(setup, atPrompt(/one death save/, rollTwoDice));
      expect(failed).toEqual({});
    },
  );

  test("every step passes for a hero with 4 HP, one Hit Die and no spells", async () => {
    const hitDice =
      environment.sheet === 2024 ? { hit_dice: 1, hit_dice_max: 1 } : { hit_dice: ["", "1d6"] };
    const noSpells = { slots: {}, lvl1_slots_total: 0, lvl1_slots_expended: 0, spell_save_dc: 0 };
    const heroOptions = { hp: 4, max: 4, ...hitDice, ...noSpells };
    const report = await runSelfTest(await createSelfTestGame({ ...environment, ...heroOptions }));
    expect(report.failed).toEqual({});
    expect(report.passed).toHaveLength(STEP_COUNTS[environment.sheet]);
  });
});
