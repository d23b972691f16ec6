import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DEFAULT_QUIRKS, INVERTED_QUIRKS } from "../../../simulator/roll20/quirks.ts";
import {
  arbitraryEnvironment,
  arbitraryOperations,
  checkInvariant,
  HEROES,
  PropertyGame,
} from "../../property/game.ts";

const [, removalSteps] = /## Removing it\n([^]*?)\n## /.exec(readFileSync("README.md", "utf8"));
const findInRemovalSteps = (pattern) =>
  [...removalSteps.matchAll(pattern)].map(([, match]) => match);

/** Follows the README: sends its commands, stops the script, and deletes the objects it lists. */
async function uninstallScript({ driver, game }) {
  for (const command of findInRemovalSteps(/`(!hk[^`]*)`/g))
    await driver.sendChat(driver.gm, command);
  await driver.wait(30_000);
  // Roll20 may restart the sandbox before the GM performs the next step.
  await driver.restart();
  await driver.wait(30_000);
  game.scripts = [];
  await driver.restart();
  const names = findInRemovalSteps(/"([^"]+)"/g);
  for (const object of [...game.getAll("handout"), ...game.getAll("macro")])
    if (names.includes(object.props.name)) game.destroy(object);
}

const snapshotScriptData = (propertyGame) => ({
  heroes: HEROES.map((name) => {
    const { ac, spellDc, deathSaveBoxes } = propertyGame[name];
    return { name, ac, spellDc, deathSaveBoxes };
  }),
  tokens: propertyGame.game
    .getAll("graphic")
    .map(({ props }) => [props.name, props.statusmarkers, props.bar3_value, props.bar3_max]),
  remainingObjects: [
    ...propertyGame.game.getAll("handout"),
    ...propertyGame.game.getAll("macro"),
  ].map(({ props }) => props.name),
});

async function expectCleanRemoval({ settings, ...environment }, runScenario) {
  let before;
  const propertyGame = await PropertyGame.create(
    { ...environment, settings: { ...settings, "shield-bar": 3 } },
    (initialGame) => (before = snapshotScriptData(initialGame)),
  );
  for (const command of ["!hk actions", "!hk backup"])
    await propertyGame.driver.sendChat(propertyGame.driver.gm, command);
  await runScenario(propertyGame);
  await uninstallScript(propertyGame);
  expect(snapshotScriptData(propertyGame)).toEqual(before);
}

test("the README's removal steps leave no script data behind, after any sequence of operations", async () => {
  await checkInvariant([arbitraryEnvironment(), arbitraryOperations()], (environment, operations) =>
    expectCleanRemoval(environment, (propertyGame) => propertyGame.applyOperations(operations)),
  );
});

test.each([[DEFAULT_QUIRKS], [INVERTED_QUIRKS]])(
  "the removal steps restore AC and DC during and after a Last Stand (%#)",
  async (quirks) => {
    for (const turnCount of [0, 2])
      await expectCleanRemoval(
        { quirks, settings: { "death-rule": "last-stand", saves: 0, rolls: "auto" } },
        async (propertyGame) => {
          propertyGame.fixDice(1);
          for (const name of HEROES) {
            await propertyGame[name].typeInBar("-20");
            for (let turn = 0; turn < turnCount; turn++)
              await propertyGame[name].sendAsGm("!hk turn");
            await expect(propertyGame[name]).toHaveState({
              condition: turnCount ? "spent" : "last-stand",
            });
          }
        },
      );
  },
);
