import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  arbitraryD20,
  arbitraryEnvironment,
  arbitraryHeroName,
  arbitraryIndex,
  arbitraryKnockDowns,
  arbitraryOneOf,
  CaseCounter,
  checkInvariant,
  FAST_CHECK_PARAMETERS,
  LATE_ROLL_TEXT,
  PropertyGame,
} from "./game.ts";
import { HIT_POINT_OPERATIONS } from "./operations/hit-points.ts";
import { REST_OPERATIONS } from "./operations/rests.ts";
import { ROLL_OPERATIONS } from "./operations/rolls.ts";

const OPERATIONS = { ...HIT_POINT_OPERATIONS, ...ROLL_OPERATIONS, ...REST_OPERATIONS };

const arbitraryOperation = fc.record({
  operationIndex: arbitraryIndex,
  creatureName: arbitraryHeroName,
  amount: arbitraryOneOf(2, 3, 5, 9, 12, 14, 16, 20, 27),
  die: fc.integer({ min: 2, max: 19 }),
  methodIndexes: fc.tuple(arbitraryIndex, arbitraryIndex),
});

/** Ignores Hit Dice, which players track themselves, and treats blank temporary HP as 0. */
async function getOutcome(propertyGame) {
  const snapshots = Object.values(await propertyGame.getHeroSnapshots());
  const heroes = snapshots.map((snapshot) => ({
    ...snapshot,
    hitDice: undefined,
    tempHp: Number(snapshot.tempHp),
  }));
  return { heroes, turnOrder: propertyGame.driver.turnOrder };
}

/** Selects an operation whose precondition holds, and lists the input methods that can enter it. */
async function listApplicableMethods(propertyGame, operation) {
  const creature = propertyGame[operation.creatureName];
  const ally = propertyGame.getAlly(creature);
  const snapshot = await creature.getSnapshot();
  const context = { ...propertyGame, ...operation, propertyGame, creature, ally, ...snapshot };
  const applicableNames = Object.entries(OPERATIONS).flatMap(
    ([name, { weight, precondition = () => true }]) =>
      precondition(context) ? Array(weight).fill(name) : [],
  );
  const name = applicableNames[operation.operationIndex % applicableNames.length];
  return Object.entries(OPERATIONS[name].inputMethods).flatMap(([methodName, createInput]) => {
    const enter = createInput(context);
    return enter ? [{ methodName: `${name}: ${methodName}`, enter }] : [];
  });
}

test("an operation has the same outcome by every input method", async () => {
  const caseCounter = new CaseCounter();
  const methodNames = Object.entries(OPERATIONS).flatMap(([name, { inputMethods }]) =>
    Object.keys(inputMethods).map((methodName) => `${name}: ${methodName}`),
  );
  const arbitraryOperationList = fc.array(arbitraryOperation, {
    minLength: 10,
    maxLength: 30,
    size: "max",
  });
  await checkInvariant(
    [arbitraryEnvironment(), arbitraryD20, arbitraryKnockDowns, arbitraryOperationList],
    async (environment, d20, knockDowns, operations) => {
      const games = [
        await PropertyGame.create(environment),
        await PropertyGame.create(environment),
      ];
      for (const propertyGame of games)
        await propertyGame.fixDice(d20).applyOperations([{ type: "next" }, ...knockDowns]);
      const inputLog = [];
      for (const operation of operations) {
        for (const [gameIndex, propertyGame] of games.entries()) {
          const applicableMethods = await listApplicableMethods(propertyGame, operation);
          const { methodName, enter } =
            applicableMethods[operation.methodIndexes[gameIndex] % applicableMethods.length];
          caseCounter.increment(methodName);
          inputLog.push(
            `game ${gameIndex + 1}, ${operation.creatureName}, ${methodName} (amount ${operation.amount}, d20 ${operation.die})`,
          );
          const firstMessageIndex = propertyGame.game.chat.log.length;
          await enter();
          const messages = propertyGame.game.chat.log.slice(firstMessageIndex);
          if (messages.some(({ text }) => text.includes(LATE_ROLL_TEXT)))
            caseCounter.increment("a late roll");
        }
        expect(await getOutcome(games[0]), inputLog.join("\n")).toEqual(await getOutcome(games[1]));
      }
    },
    2 * FAST_CHECK_PARAMETERS.numRuns,
  );
  caseCounter.expectCoverage([...methodNames, "a late roll"]);
});
