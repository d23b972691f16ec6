import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  arbitraryEnvironment,
  arbitraryHeroName,
  arbitraryOperations,
  checkInvariant,
  HEROES,
  PropertyGame,
} from "./game.ts";

/**
 * Returns operations that reach a state that random ones rarely do: under last-stand, an attack
 * during a Last Stand.
 */
const createLastStandOperations = (creatureName) => [
  ...["!hk set saves 0", "!hk damage 70"].map((text) => ({
    type: "gm-command",
    creatureName,
    text,
  })),
  ...["attack", "damage"].map((button) => ({ type: "sheet", creatureName, button })),
];

test("a restart before any operation changes no state and no output", async () => {
  const arbitraryFailureCounts = fc.array(fc.nat(2), { minLength: 3, maxLength: 3 });
  const arbitraryOpening = fc.oneof(
    fc.constant([]),
    arbitraryHeroName.map(createLastStandOperations),
  );
  await checkInvariant(
    [arbitraryEnvironment(), arbitraryFailureCounts, arbitraryOpening, arbitraryOperations()],
    async (environment, failureCounts, opening, operations) => {
      const tickBoxes = (propertyGame) =>
        HEROES.forEach((name, index) => {
          for (let box = 1; box <= failureCounts[index]; box++)
            propertyGame.game.editSheet(propertyGame[name].character, `deathsave_fail${box}`, "on");
        });
      const controlGame = await PropertyGame.create(environment, tickBoxes);
      const restartedGame = await PropertyGame.create(environment, tickBoxes);
      for (const operation of [...opening, ...operations]) {
        expect(await restartedGame.driver.restart()).toHaveNoMessages();
        await controlGame.driver.wait();
        expect(await restartedGame.getHeroSnapshots()).toEqual(
          await controlGame.getHeroSnapshots(),
        );
        const controlOutput = await controlGame.applyOperation(operation);
        const restartedOutput = await restartedGame.applyOperation(operation);
        expect(restartedOutput.text).toBe(controlOutput.text);
        expect(restartedGame.driver.turnOrder).toEqual(controlGame.driver.turnOrder);
      }
    },
  );
});
