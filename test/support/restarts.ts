// Outages, copies, rollbacks and the handouts that hold the backups.
import { createTestGame } from "../../simulator/driver/game-driver.ts";
import { LAST_STAND_SETTINGS } from "./game-configs.ts";

export const AUTOMATIC_BACKUP_NAME = "HardKnocks backup";
export const MANUAL_BACKUP_NAME = "HardKnocks backup (manual)";

export const findHandouts = (game, name) =>
  game.getAll("handout").filter(({ props }) => props.name === name);
export const getBackupHandout = (game) => findHandouts(game, AUTOMATIC_BACKUP_NAME)[0];
export const readBackupText = (game, name = AUTOMATIC_BACKUP_NAME) =>
  findHandouts(game, name)[0].props.gmnotes;

/**
 * Creates a test game. Its `createSheetEdit` and `createBarEdit` return edits of Brann for
 * `runWhileStopped`.
 */
export async function createGameWithEdits(environment, options = {}) {
  const setup = await createTestGame({ ...environment, ...options });
  const { game, brann } = setup;
  const createSheetEdit = (field, value) => () => game.editSheet(brann.character, field, value);
  const createBarEdit = (entry) => () => game.typeInBar(brann.token, entry);
  return { ...setup, createSheetEdit, createBarEdit };
}

/** Stops the script, runs each of `edits`, and restarts the script. */
export async function runWhileStopped(driver, ...edits) {
  driver.game.stop();
  for (const edit of edits) await driver.runAndSettle(edit);
  return driver.restart();
}

export function copyAndRestart(driver) {
  driver.game.copyGame();
  return driver.restart();
}

export function rollBackAndRestart(driver, snapshot) {
  driver.game.crashAndRollBack(snapshot);
  return driver.restart();
}

/**
 * Returns the backup handouts of another game, in which Brann has 1 Death Save left. All their ids
 * differ from those of a test game.
 */
export async function createForeignBackups() {
  const { game, brann } = await createTestGame({ settings: LAST_STAND_SETTINGS });
  await brann.sendAsGm("!hk set saves 1");
  await brann.sendAsGm("!hk backup");
  const [automatic, manual] = [AUTOMATIC_BACKUP_NAME, MANUAL_BACKUP_NAME].map((name) =>
    JSON.parse(JSON.stringify(findHandouts(game, name)[0].props).replaceAll("-O", "-X")),
  );
  return { automatic, manual };
}
