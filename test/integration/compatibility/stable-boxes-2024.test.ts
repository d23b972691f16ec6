import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../simulator/driver/game-driver.ts";
import { GAME_CONFIGS_2024, QUIRK_PROFILES } from "../../support/game-configs.ts";

const areBoxesOpen = ({ sheet2024 }) => !!sheet2024.store.hitpoints.deathSaves?.open;

describe.each(GAME_CONFIGS_2024)("under %s", (_, config) => {
  async function createGameWithStableHero() {
    const setup = await createTestGame(config);
    await setup.brann.typeInBar("0");
    await setup.brann.sendAsPlayer("!deathsave", 2);
    expect(areBoxesOpen(setup.brann)).toBe(true);
    return { ...setup, output: await setup.brann.sendAsGm("!deathsave stabilize") };
  }

  test("the boxes close for a stable hero, and stay closed after a restart", async () => {
    const { driver, brann, output } = await createGameWithStableHero();
    expect(output.text).not.toMatch("clicked Stabilize");
    expect(areBoxesOpen(brann)).toBe(false);
    expect(await driver.restart()).toHaveNoMessages();
    expect(areBoxesOpen(brann)).toBe(false);
    await expect(brann).toHaveState({ condition: "stable" });
  });

  test.each(["!hk damage 2", "!hk undo"])(
    "%s opens a stable hero's boxes again",
    async (command) => {
      const { brann } = await createGameWithStableHero();
      await brann.sendAsGm(command);
      await expect(brann).toHaveState({ condition: "dying" });
      expect(areBoxesOpen(brann)).toBe(true);
    },
  );
});

test.each(QUIRK_PROFILES)(
  "with %s, the boxes do not disclose a blind third success",
  async (_, quirks) => {
    const { brann } = await createTestGame({
      sheet: 2024,
      quirks,
      settings: { "secret-saves": "blind" },
    });
    await brann.typeInBar("0");
    await brann.sendAsGm("!hk set successes 2");
    await brann.sendAsPlayer("!deathsave", 15);
    expect(brann.game.state.HardKnocks.creatures[brann.character.id].creature.condition.kind).toBe(
      "stable",
    );
    expect(areBoxesOpen(brann)).toBe(true);
  },
);
