import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createTestGame } from "../../simulator/driver/game-driver.ts";
import { arbitraryEnvironment, RUN_PARAMETERS } from "./random/actions.ts";

const ROW_COUNT = 3;
const arbitraryCombat = (...extraMoves) =>
  fc.record({
    environment: arbitraryEnvironment,
    sheet: fc.constantFrom(2014, 2024),
    /** Brann's index in the turn order. */
    rowIndex: fc.nat(ROW_COUNT - 1),
    moves: fc.array(
      fc.constantFrom("next", "next", "next", "back", "back", "restart", "reopen", ...extraMoves),
      { maxLength: 25, size: "max" },
    ),
  });

/**
 * Knocks Brann down, applies `moves`, and leaves the tracker at `finalTurnIndex`. Calls `checkTurn`
 * after each Next and Back.
 */
async function runCombat(
  { environment: { quirks }, sheet, rowIndex, moves },
  saves,
  finalTurnIndex,
  checkTurn = () => {},
) {
  const settings = { "death-rule": "last-stand", saves };
  const { driver, game, brann, goblin, wolf } = await createTestGame({ quirks, sheet, settings });
  await brann.typeInBar("-30");
  await brann.sendAsPlayer("!deathsave", 2);
  let bleedCount = 0;
  game.dice.roll = () => (++bleedCount % 4) + 1;
  await driver.openTracker(...[goblin, wolf].toSpliced(rowIndex, 0, brann));

  let turnIndex = 0;
  async function advanceTurn() {
    await driver.clickNext();
    await checkTurn(brann, ++turnIndex);
  }
  async function revertTurn() {
    if (turnIndex === 0) return;
    await driver.clickBack();
    await checkTurn(brann, --turnIndex);
  }
  const isLatestUndoGroupATurn = () =>
    game.state.HardKnocks.creatures[brann.character.id].history
      .at(-1)
      ?.entries[0].action.type.endsWith("-turn");

  for (const move of moves) {
    if (move === "copy") game.copyGame();
    if (move === "undo") {
      if (isLatestUndoGroupATurn()) await brann.sendAsGm("!hk undo");
    } else if (move === "copy" || move === "restart") await driver.restart();
    else if (move === "reopen")
      for (const open of [false, true]) await driver.runAndSettle(() => (game.tracker.open = open));
    else if (move === "next" && turnIndex < finalTurnIndex - 1) await advanceTurn();
    else await revertTurn();
  }
  while (turnIndex < finalTurnIndex) await advanceTurn();
  return brann;
}

/** The bleeding dice roll 2, 3 and 4, so this is the HP after 0 to 3 turns. */
const HP_BY_TURN_COUNT = [0, -2, -5, -9];

test("however Next and Back are mixed, a hero has bled once for each turn reached, by the same dice", async () => {
  const property = fc.asyncProperty(arbitraryCombat(), async (combat) => {
    const { rowIndex } = combat;
    await runCombat(combat, 3, rowIndex + 2 * ROW_COUNT + 1, async (brann, turnIndex) => {
      // The first turn of a combat takes effect when the tracker leaves it.
      const turnCount = turnIndex && Math.floor((turnIndex - rowIndex + ROW_COUNT) / ROW_COUNT);
      await expect(brann).toHaveState({ hp: HP_BY_TURN_COUNT[turnCount] });
    });
  });
  await fc.assert(property, RUN_PARAMETERS);
});

test("a copy of the game, among Next and Back, repeats no turn and skips none", async () => {
  const property = fc.asyncProperty(arbitraryCombat("copy"), async (combat) => {
    const brann = await runCombat(combat, 3, combat.rowIndex + 2 * ROW_COUNT + 1);
    await expect(brann).toHaveState({ hp: HP_BY_TURN_COUNT[3] });
  });
  await fc.assert(property, RUN_PARAMETERS);
});

test("however Undo and Back are mixed, a Last Stand has two turns", async () => {
  const property = fc.asyncProperty(
    arbitraryCombat("undo", "undo"),
    fc.nat(2),
    async (combat, extraTurnCount) => {
      const brann = await runCombat(combat, 0, combat.rowIndex + ROW_COUNT + extraTurnCount);
      await expect(brann).toHaveState({ condition: extraTurnCount ? "spent" : "last-stand" });
    },
  );
  await fc.assert(property, RUN_PARAMETERS);
});
