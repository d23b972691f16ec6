// Needs the releases in git's history, which a shallow clone lacks, so only `npm run soak:upgrades`
// runs it.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { BUILT_SCRIPT } from "../../simulator/driver/node-host.ts";
import {
  arbitraryEnvironment,
  arbitraryOneOf,
  arbitraryOperations,
  checkInvariant,
  HEROES,
  PropertyGame,
} from "../property/game.ts";
import { AUTOMATIC_BACKUP_NAME, findHandouts } from "../support/restarts.ts";

const RELEASE_COMMITS = {
  "1.0.0": "7438bd1",
  "1.1.0": "745067e",
  "1.2.0": "b23841f",
  "1.3.0": "48b31b4",
  "1.4.0": "bd86733",
};

const RELEASE_BUILDS = Object.entries(RELEASE_COMMITS).map(([version, commit]) => [
  version,
  execFileSync("git", ["show", `${commit}:dist/HardKnocks.js`], { encoding: "utf8" }),
]);

/**
 * Returns the quirk values that `version` needs. With other values it never reached the 2024 sheet,
 * so its statuses did not match the game.
 */
const getRequiredQuirks = (version) => ({
  ...(version in RELEASE_COMMITS && { sheetNameIsBlank: false }),
  ...(version === "1.0.0" && {
    setSheetItemHangsOnHp: false,
    overlappingWritesAreLost: false,
    boxWritesDoNothing: false,
    tempWriteIsBroken: false,
  }),
});

/** Each stops the old build, and starts the current build on the data that the old one stored. */
const UPGRADES = {
  async "the new file is pasted in"({ driver }) {
    await driver.restart();
  },
  async "the game is copied"({ driver, game }) {
    game.copyGame();
    await driver.restart();
  },
  async "the campaign is moved by !hk restore"({ driver, game }) {
    game.copyGame();
    // Release 1.0.0 has only a manual backup, and gives it the automatic backup's name.
    const hasOnlyManualBackup = !findHandouts(game, `${AUTOMATIC_BACKUP_NAME} (manual)`).length;
    for (const handout of findHandouts(game, AUTOMATIC_BACKUP_NAME))
      if (hasOnlyManualBackup) handout.props.name += ", brought along";
      else game.destroy(handout);
    await driver.restart();
    const output = await driver.sendChat(driver.gm, "!hk restore");
    if (output.buttonLabels.includes("Restore anyway")) await output.click("Restore anyway");
  },
};

/**
 * Tolerates the old build's errors, and replaces Sable's +1 shield: before 1.3.0 a plus had no
 * effect, and no backup holds an undamaged shield.
 */
function prepareForOldBuild({ driver, sable }) {
  driver.expectsErrors = true;
  sable.sheet2024.updateStore(({ integrants }) => (integrants.integrants.item.name = "Shield"));
}

async function getStatuses(propertyGame) {
  const statuses = {};
  for (const name of [...HEROES, "goblin"]) statuses[name] = await propertyGame[name].getStatus();
  // Since 1.1.0 a monster's HP stops at 0.
  statuses.goblin.hp = Math.max(0, statuses.goblin.hp);
  return statuses;
}

const SHIELD_NUMBERS = {
  Shield: { dr: 5, maxHp: 20 },
  "Wooden Shield": { dr: 3, maxHp: 12 },
  "Shield +2": { dr: 9, maxHp: 40 },
};

/** Since 1.5.0 a renamed shield has the numbers of its name, and keeps its damage. */
function applyShieldRenames(statuses, operations) {
  for (const name of HEROES) {
    const rename = operations.findLast(
      ({ type, creatureName }) => type === "rename-shield" && creatureName === name,
    );
    const { shield } = statuses[name];
    if (!rename || !shield) continue;
    const { dr, maxHp } = SHIELD_NUMBERS[rename.shieldName];
    const hp = shield.hp && Math.max(1, maxHp - (shield.maxHp - shield.hp));
    statuses[name].shield = { dr, hp, maxHp };
  }
}

test.each([...RELEASE_BUILDS, ["this build", BUILT_SCRIPT]])(
  "a game started on %s continues on this build",
  async (version, oldBuild) => {
    const arbitraryUpgradeName = arbitraryOneOf(...Object.keys(UPGRADES));
    await checkInvariant(
      [
        arbitraryEnvironment(),
        arbitraryOperations(),
        arbitraryUpgradeName,
        arbitraryOperations(undefined, 15),
      ],
      async (environment, operationsBefore, upgradeName, operationsAfter) => {
        const quirks = { ...environment.quirks, ...getRequiredQuirks(version) };
        const propertyGame = await PropertyGame.create(
          { ...environment, quirks, scripts: [oldBuild] },
          prepareForOldBuild,
        );
        const { driver, game } = propertyGame;
        await propertyGame.applyOperations(operationsBefore);
        await driver.sendChat(driver.gm, "!hk backup");
        await driver.wait(30_000);
        const expected = await getStatuses(propertyGame);
        if (version in RELEASE_COMMITS) applyShieldRenames(expected, operationsBefore);
        // Discard the errors that the old build logged.
        game.errors.length = game.console.length = 0;
        driver.expectsErrors = false;
        game.scripts = [BUILT_SCRIPT];
        await UPGRADES[upgradeName](propertyGame);
        expect(game.state.HardKnocks.quarantined).toEqual([]);
        expect(await getStatuses(propertyGame)).toEqual(expected);
        await propertyGame.applyOperations(operationsAfter);
        for (const name of HEROES) {
          const { condition } = await propertyGame[name].getStatus();
          const output = await propertyGame[name].sendAsGm("!hk damage 200");
          if (condition === "up") expect(output.publicText).toMatch("goes down");
        }
      },
    );
  },
);
