import { describe, expect, test } from "vitest";
import { BUILT_SCRIPT } from "../../simulator/driver/node-host.ts";
import { COMBAT_CONFIGS } from "../support/game-configs.ts";
import {
  atPrompt,
  clickButton,
  createCampaignGame,
  createSelfTestGame,
  finishSelfTest,
  isPromptCard,
  performPromptedAction,
  runSelfTest,
  SELF_TEST_SCRIPT,
  skipPrompt,
  snapshotGame,
  startSelfTest,
  waitForCard,
} from "../support/self-test-game.ts";

const RESTORE_TITLE = "The game is put back";
/** `GAMES=60` interrupts each run about every three seconds. */
const INTERRUPTION_COUNT = Number(process.env.GAMES ?? 5);
const UNUSUAL_SETTINGS = {
  "shield-bar": 2,
  "secret-saves": "blind",
  "save-dc": 15,
  "check-dc": 2,
  "temp-hp": "off",
  initiative: "off",
  "odd-point": "shield",
  "marker-unconscious": "none",
  "marker-carried": "red",
};

const sendStop = ({ game, gm }) => game.chat.sendFromPlayer(gm, "!hk-selftest stop");
const restart = ({ game }) => game.start();

function restartWith({ game }, scripts) {
  game.scripts = scripts;
  game.start();
}

async function expectRestored(setup, snapshot, report) {
  expect(report.passed).toContain(RESTORE_TITLE);
  await setup.game.wait(30_000);
  expect(await snapshotGame(setup)).toEqual(snapshot);
}

/** Returns `INTERRUPTION_COUNT` times after the click on Start, spread evenly over a whole run. */
async function getInterruptionTimesMs(config) {
  const setup = await createCampaignGame(config);
  await startSelfTest(setup);
  const startTimeMs = setup.game.clock.now;
  await finishSelfTest(setup);
  const intervalMs = (setup.game.clock.now - startTimeMs - 3000) / INTERRUPTION_COUNT;
  return Array.from({ length: INTERRUPTION_COUNT }, (_, index) => (index + 1) * intervalMs);
}

async function runUntilInterrupted(setup, delayMs, interrupt) {
  let isInterrupted = false;
  await startSelfTest(setup);
  setup.game.clock.schedule(delayMs, () => {
    isInterrupted = true;
    interrupt(setup);
  });
  return finishSelfTest(setup, (_, card) => isInterrupted || performPromptedAction(setup, card));
}

describe.each(COMBAT_CONFIGS)("under %s", (_, config) => {
  test("a whole run passes, and restores both heroes, the settings and the tracker", async () => {
    const setup = await createCampaignGame({ ...config, settings: UNUSUAL_SETTINGS });
    await setup.driver.sendChat(setup.gm, "!hk config rolls auto");
    const snapshot = await snapshotGame(setup);
    const counts = config.rule === "additional" ? { carried: 2 } : { saves: 1 };
    expect(snapshot).toMatchObject({ brann: { ...counts, shield: { hp: 9 } }, sable: counts });
    const report = await runSelfTest(setup);
    expect(report.failed).toEqual({});
    await expectRestored(setup, snapshot, report);
  });

  test("a run with every prompt skipped restores the game", async () => {
    const setup = await createCampaignGame(config);
    const snapshot = await snapshotGame(setup);
    const report = await runSelfTest(setup, skipPrompt);
    expect(report.failed).toEqual({});
    expect(Object.keys(report.skipped)).toHaveLength(config.sheet === 2024 ? 12 : 11);
    await expectRestored(setup, snapshot, report);
  });

  test.each([
    ["stop", sendStop],
    ["a restart", restart],
  ])("%s at any time restores the game", async (_name, interrupt) => {
    for (const delayMs of await getInterruptionTimesMs(config)) {
      const setup = await createCampaignGame(config);
      const snapshot = await snapshotGame(setup);
      const report = await runUntilInterrupted(setup, delayMs, interrupt);
      expect(report.failed, `after ${delayMs} ms`).toEqual({});
      await expectRestored(setup, snapshot, report);
    }
  });

  test("if HardKnocks is removed in a Last Stand, the sheet is restored, and the rest on its return", async () => {
    const setup = await createCampaignGame(config);
    const snapshot = await snapshotGame(setup);
    const visibleSnapshot = await snapshotGame(setup, { includesStoredState: false });
    await startSelfTest(setup);
    await waitForCard(setup, ({ text }) => text.includes("LAST STAND"));
    restartWith(setup, [SELF_TEST_SCRIPT]);
    const { failed } = await finishSelfTest(setup);
    expect(failed[RESTORE_TITLE]).toMatch(/^HardKnocks is not installed/);
    expect(await snapshotGame(setup, { includesStoredState: false })).toEqual(visibleSnapshot);

    restartWith(setup, [BUILT_SCRIPT, SELF_TEST_SCRIPT]);
    await expectRestored(setup, snapshot, await finishSelfTest(setup));
  });

  test("a destroyed shield and another hero's death survive a run", async () => {
    const setup = await createCampaignGame(config);
    await setup.brann.sendAsGm("!hk set shield-hp 0");
    await setup.sable.sendAsGm("!hk damage 99");
    const snapshot = await snapshotGame(setup);
    expect(snapshot).toMatchObject({ brann: { shield: { hp: 0 } }, sable: { condition: "dead" } });
    await expectRestored(setup, snapshot, await runSelfTest(setup));
  });

  test("a long rest on the sheet and a spent resource are reverted", async () => {
    const setup = await createCampaignGame(config);
    const snapshot = await snapshotGame(setup);
    const { game, gm, brann } = setup;
    async function takeLongRest() {
      brann.sheet2024?.updateStore((store) => (store.integrants.integrants.resource.value = 0));
      if (!brann.sheet2024) game.editSheet(brann.character, "class_resource", 0);
      game.clickSheet(gm, brann.character, "long rest");
    }
    const report = await runSelfTest(
      setup,
      atPrompt(/short rest and|lower Hit Dice/, takeLongRest),
    );
    await expectRestored(setup, snapshot, report);
  });

  test("after more changes than Undo reaches, the counts and the sheet are still restored", async () => {
    const setup = await createCampaignGame(config);
    const snapshot = await snapshotGame(setup);
    delete snapshot.brann.storedState;
    async function makeManyChanges() {
      for (let hp = 1; hp <= 20; hp++) await setup.brann.sendAsGm(`!hk set hp ${hp}`);
      sendStop(setup);
    }
    await runSelfTest(setup, atPrompt(/ask for a number/, makeManyChanges));
    expect(await snapshotGame(setup)).toMatchObject(snapshot);
  });
});

test.each(["standard", "off"])("a run under death-rule %s restores the game", async (rule) => {
  const setup = await createSelfTestGame({
    settings: { "death-rule": rule, "shield-block": "off" },
  });
  const snapshot = await snapshotGame(setup);
  const report = await runSelfTest(setup);
  expect(report.failed).toEqual({});
  await expectRestored(setup, snapshot, report);
});

test("Undo still reaches the hero's last change before the run", async () => {
  const setup = await createSelfTestGame();
  await setup.brann.typeInBar("-7");
  await runSelfTest(setup);
  await setup.brann.sendAsGm("!hk undo");
  await expect(setup.brann).toHaveState({ hp: 30, bar: 30 });
});

test("a hit on another hero during the run stands", async () => {
  const setup = await createSelfTestGame();
  async function hitSable(_, card) {
    await setup.sable.typeInBar("-5");
    skipPrompt(setup, card);
  }
  const { failed } = await runSelfTest(setup, atPrompt(/ask for a number/, hitSable));
  expect(failed).toEqual({});
  await expect(setup.sable).toHaveState({ hp: 15, bar: 15 });
});

test("a death rule that cannot be restored, since another hero has gone down, fails", async () => {
  const setup = await createSelfTestGame({ settings: { "death-rule": "last-stand" } });
  async function dropSable() {
    await setup.sable.typeInBar("0");
    sendStop(setup);
  }
  const { failed } = await runSelfTest(setup, atPrompt(/ask for a number/, dropSable));
  expect(failed[RESTORE_TITLE]).toContain(
    'setting death-rule: expected "last-stand", actual "additional"',
  );
});

test("if no checkpoint can be made, the settings are restored and the Hit Dice are reported", async () => {
  const setup = await createSelfTestGame({ settings: { rolls: "auto" } });
  async function disableShields() {
    await setup.driver.sendChat(setup.gm, "!hk config shield-block off");
    sendStop(setup);
  }
  const { failed } = await runSelfTest(setup, atPrompt(/ask for a number/, disableShields));
  expect(failed).toEqual({ [RESTORE_TITLE]: 'hit_dice: expected "3", actual "2"' });
  expect(setup.game.state.HardKnocks.settings.rolls).toBe("auto");
});

test.each(["token", "character"])(
  "deleting the hero's %s still restores the settings",
  async (type) => {
    const setup = await createSelfTestGame({
      settings: { "death-rule": "last-stand", rolls: "auto" },
    });
    const { game, brann } = setup;
    const { settings, stateKeys } = await snapshotGame(setup);
    await startSelfTest(setup);
    const card = await waitForCard(setup, isPromptCard);
    game.destroy(brann[type]);
    clickButton(setup, card, "I did that");
    const { passed } = await finishSelfTest(setup, skipPrompt);
    expect(passed).toContain(RESTORE_TITLE);
    expect(game.state.HardKnocks.settings).toEqual(settings);
    expect(Object.keys(game.state)).toEqual(stateKeys);
  },
);
