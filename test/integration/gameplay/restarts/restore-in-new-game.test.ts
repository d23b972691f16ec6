import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS, selectByDeathRule } from "../../../support/game-configs.ts";
import { findHandouts, getBackupHandout, MANUAL_BACKUP_NAME } from "../../../support/restarts.ts";

describe.each(GAME_CONFIGS)("under %s", (_, config) => {
  const field = selectByDeathRule(config, "carried", "saves");
  const oneLoss = selectByDeathRule(config, 1, 2);
  const twoLosses = selectByDeathRule(config, 2, 1);

  /** Returns a game with no state, a backup that has `oneLoss`, and a sheet that shows `sheetValue`. */
  async function createNewGame(sheetValue, { linked, keepsIds }) {
    const setup = await createTestGame({ ...config, linked });
    const { driver, game, brann } = setup;
    await brann.sendAsGm(`!hk set ${field} ${oneLoss}`);
    await brann.sendAsGm("!hk backup");
    await brann.sendAsGm(`!hk set ${field} ${sheetValue}`);
    game.copyGame();
    game.destroy(getBackupHandout(game));
    const [{ props }] = findHandouts(game, MANUAL_BACKUP_NAME);
    if (!keepsIds) props.gmnotes = props.gmnotes.replaceAll("-O", "-X");
    await driver.restart();
    return setup;
  }

  describe.each([
    { linked: true, keepsIds: true },
    { linked: true, keepsIds: false },
    { linked: false, keepsIds: true },
    { linked: false, keepsIds: false },
  ])("a restore in a new game, with %j,", (options) => {
    test("asks before it gives back a loss that only the sheet shows", async () => {
      const { brann } = await createNewGame(twoLosses, options);
      const { deathSaveBoxes } = brann;
      const confirmation = await brann.sendAsGm("!hk restore");
      expect(confirmation.text).toMatch("would give it back to: Brann.");
      await expect(brann).toHaveState({ deathSaveBoxes });
      await confirmation.click("Restore anyway");
      await expect(brann).toHaveState({ [field]: oneLoss });
    });

    test("does not ask if the sheet agrees with the backup", async () => {
      const { brann } = await createNewGame(oneLoss, options);
      expect((await brann.sendAsGm("!hk restore")).text).toMatch("Restored");
      await expect(brann).toHaveState({ [field]: oneLoss });
    });
  });
});
