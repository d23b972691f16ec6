import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../simulator/driver/game-driver.ts";
import {
  atPrompt,
  clickButton,
  createSelfTestGame,
  finishSelfTest,
  isPromptCard,
  runSelfTest,
  skipPrompt,
  snapshotGame,
  startSelfTest,
  waitForCard,
} from "../support/self-test-game.ts";

async function clickStart({ brann }) {
  return (await brann.sendAsGm("!hk-selftest")).click("Start");
}

test("the command only whispers what will change, until Start is clicked", async () => {
  const setup = await createSelfTestGame();
  const snapshot = await snapshotGame(setup);
  const output = await setup.brann.sendAsGm("!HK-Selftest");
  expect(output).toBeVisibleOnlyTo(setup.gm);
  expect(output.text).toMatch(/Brann[^]*death rule[^]*put back/);
  expect(output.buttonLabels).toEqual(["Start"]);
  expect(await snapshotGame(setup)).toEqual(snapshot);
});

test.each(["", " start", " clear", " stop", " skip open"])(
  "a player's !hk-selftest%s is refused, and leaves the prompt open",
  async (suffix) => {
    const setup = await createSelfTestGame();
    await startSelfTest(setup);
    await waitForCard(setup, isPromptCard);
    const output = await setup.brann.sendAsPlayer(`!hk-selftest${suffix}`);
    expect(output).toBeVisibleOnlyTo(setup.ann);
    expect(output.text).toBe("Self-test\nOnly the GM can run the self-test.");
    expect(await setup.driver.wait(60_000)).toHaveNoMessages();
  },
);

test("no token, two tokens, an unlinked token and an unknown id are refused", async () => {
  const { driver, gm, brann, sable, goblin } = await createSelfTestGame();
  const outputs = [
    await driver.sendChat(gm, "!hk-selftest"),
    await driver.sendChat(gm, "!hk-selftest", brann, sable),
    await driver.sendChat(gm, "!hk-selftest", goblin),
    await driver.sendChat(gm, "!hk-selftest start constructor"),
  ];
  for (const { text } of outputs) expect(text).toContain("Select one token of a spare hero");
});

test.each([
  ["stop", "No self-test is running."],
  ["skip open", "That step is over."],
  ["help", "Type !hk-selftest to begin"],
])("!hk-selftest %s with no run answers %j", async (subcommand, reply) => {
  const { brann } = await createSelfTestGame();
  expect((await brann.sendAsGm(`!hk-selftest ${subcommand}`)).text).toContain(reply);
});

test("a second click on Start or on Skip does nothing", async () => {
  const setup = await createSelfTestGame();
  const { messages } = await setup.brann.sendAsGm("!hk-selftest");
  const output = await setup.driver.runAndSettle(() => {
    clickButton(setup, messages[0], "Start");
    clickButton(setup, messages[0], "Start");
  });
  expect(output.text).toContain("A self-test has not ended yet");
  const firstPrompt = await waitForCard(setup, isPromptCard);
  skipPrompt(setup, firstPrompt);
  await setup.driver.wait(30_000);
  const lateClick = await setup.driver.runAndSettle(() => skipPrompt(setup, firstPrompt));
  expect(lateClick.text).toContain("That step is over.");
  const { skipped, failed } = await finishSelfTest(setup);
  expect({ skipped, failed }).toEqual({
    skipped: { "Open the tracker": "You clicked Skip." },
    failed: {},
  });
});

test("a prompt waits for an hour in silence", async () => {
  const setup = await createSelfTestGame();
  await startSelfTest(setup);
  const card = await waitForCard(setup, isPromptCard);
  expect(await setup.driver.wait(3_600_000)).toHaveNoMessages();
  expect(card.recipients).toEqual([setup.gm.id]);
  setup.game.tracker.open = true;
  expect((await finishSelfTest(setup)).failed).toEqual({});
});

test.each([
  "Open the turn tracker",
  "Next twice",
  "Back arrow",
  "Close the turn",
  "into bar",
  "one death save",
  "Take 30",
])("after Skip at %j, no other step fails", async (instruction) => {
  const setup = await createSelfTestGame({ sheet: 2024 });
  const { failed, skipped } = await runSelfTest(
    setup,
    atPrompt(new RegExp(instruction), skipPrompt),
  );
  expect(failed).toEqual({});
  expect(Object.keys(skipped)).toHaveLength(instruction === "Next twice" ? 2 : 1);
});

test("the rest is skipped for a hero with no Hit Die left", async () => {
  const { skipped, failed } = await runSelfTest(await createSelfTestGame({ hit_dice: [0, 5] }));
  expect(failed).toEqual({});
  expect(skipped).toEqual({ "A short rest on the sheet": "Brann has no Hit Die to spend." });
});

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test.each([
    ["an open tracker", ({ driver, goblin }) => driver.openTracker(goblin), /Close the turn/],
    ["a hero at 0 HP", ({ brann }) => brann.typeInBar("0"), /Brann must be up/],
    ["a monster", ({ brann }) => brann.sendAsGm("!hk set role monster"), /Brann as a hero/],
    ["another hero who is down", ({ sable }) => sable.typeInBar("0"), /First heal Sable/],
    [
      "another hero's secret death",
      async ({ sable }) => {
        await sable.sendAsGm("!hk config secret-saves blind");
        await sable.typeInBar("0");
        for (const face of [1, 2]) await sable.sendAsGm(`!deathsave --roll ${face}`);
      },
      /First reveal that of Sable/,
    ],
  ])("Start is refused for %s, and changes nothing", async (_name, arrange, refusalPattern) => {
    const setup = await createSelfTestGame(environment);
    await arrange(setup);
    const snapshot = await snapshotGame(setup);
    const output = await clickStart(setup);
    expect(output.text).toMatch(refusalPattern);
    expect(output).toBeVisibleOnlyTo(setup.gm);
    expect(await snapshotGame(setup)).toEqual(snapshot);
  });

  test("ticks that HardKnocks does not count are cleared only at the GM's click", async () => {
    const setup = await createSelfTestGame({ ...environment, settings: { "death-rule": "off" } });
    const { sable, driver, gm } = setup;
    for (const box of ["fail1", "fail2", "fail3", "succ1"])
      await sable.editSheet(`deathsave_${box}`, "on");
    const output = await clickStart(setup);
    expect(output.text).toContain("would wipe the death save boxes of Sable");
    await expect(sable).toHaveState({ deathSaveBoxes: { successes: 1, failures: 3 } });

    await output.click("Clear them and start");
    expect((await finishSelfTest(setup)).failed).toEqual({});
    await driver.sendChat(gm, "!hk config death-rule last-stand");
    await expect(sable).toHaveState({ saves: 3 });
  });
});

test("a 2024 hero on sandbox 1.0 is refused", async () => {
  const setup = await createSelfTestGame({ sheet: 2024, sandboxVersion: "1.0" });
  expect((await clickStart(setup)).text).toContain("type !hk check to learn why");
});

test("a 2014 hero on sandbox 1.0 passes", async () => {
  const { failed, text } = await runSelfTest(await createSelfTestGame({ sandboxVersion: "1.0" }));
  expect(failed).toEqual({});
  expect(text).toContain('"sandboxVersion":"1.0"');
});
