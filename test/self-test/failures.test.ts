// `runSelfTest` throws if the self-test hangs, so each test also shows that it does not.
import { describe, expect, test } from "vitest";
import { ENVIRONMENTS } from "../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../simulator/driver/node-host.ts";
import {
  atPrompt,
  clickButton,
  createSelfTestGame,
  omitKeys,
  performPromptedAction,
  runSelfTest,
  SELF_TEST_SCRIPT,
  snapshotGame,
} from "../support/self-test-game.ts";

const RESTORE_TITLE = "The game is put back";
const CONFIRMATION_DELAY_MS = 2000;

const clickDone = (setup, card) => clickButton(setup, card, "I did that");

/** Does as asked, and then clicks I did that, in case the self-test has not noticed. */
async function performAndConfirm(setup, card) {
  await performPromptedAction(setup, card);
  await setup.game.wait(CONFIRMATION_DELAY_MS);
  clickDone(setup, card);
}

/** From now on, each write of a script has only the values that `filterValues` returns. */
function filterScriptWrites({ game }, filterValues) {
  const applyWrite = game.applyScriptWrite.bind(game);
  game.applyScriptWrite = (object, values, options) =>
    applyWrite(object, filterValues(object, values), options);
}

function dropBoxWrites({ props }, values) {
  if (props.name?.startsWith("deathsave_")) return {};
  if (props.name !== "store") return values;
  const { deathSaves } = props.current.hitpoints;
  return { current: { ...values.current, hitpoints: { ...values.current.hitpoints, deathSaves } } };
}

describe.each(ENVIRONMENTS)("on %s", (_, environment) => {
  test("without HardKnocks, the first step fails and nothing is changed", async () => {
    const setup = await createSelfTestGame({ ...environment, scripts: [SELF_TEST_SCRIPT] });
    const snapshot = await snapshotGame(setup, { includesStoredState: false });
    const report = await runSelfTest(setup);
    expect(report.failed).toEqual({ "HardKnocks answers": "HardKnocks is not installed." });
    expect(report.passed).toEqual([]);
    expect(await snapshotGame(setup, { includesStoredState: false })).toEqual(snapshot);
    expect(setup.game.state).toEqual({});
  });

  test("dropped writes to markers fail, with the expected and the actual markers", async () => {
    const setup = await createSelfTestGame(environment);
    filterScriptWrites(setup, (_object, values) => omitKeys(values, "statusmarkers"));
    const snapshot = await snapshotGame(setup);
    const { failed, passed } = await runSelfTest(setup);
    expect(failed["A knock-down"]).toBe('markers: expected ["broken-shield","sleepy"], actual []');
    expect(passed).toContain("A hit");
    expect(await snapshotGame(setup)).toEqual(snapshot);
  });

  test("dropped writes to the boxes fail, with the expected and the actual counts", async () => {
    const setup = await createSelfTestGame(environment);
    filterScriptWrites(setup, dropBoxWrites);
    const { failed, passed } = await runSelfTest(setup, performAndConfirm);
    expect(failed.Healing).toContain(
      'boxes: expected {"successes":0,"failures":1}, actual {"successes":0,"failures":0}',
    );
    expect(passed).toContain("A hit");
  });

  test("a script's dropped write to a bar fails, although the sheet still moves that bar", async () => {
    const setup = await createSelfTestGame(environment);
    filterScriptWrites(setup, (_object, values) => omitKeys(values, "bar1_value"));
    const { failed } = await runSelfTest(setup);
    expect(failed["A script writes the bar"]).toContain("bar: expected 29, actual 30");
  });

  test("a bar that takes no write fails, with the expected and the actual HP", async () => {
    const setup = await createSelfTestGame(environment);
    const { props } = setup.brann.token;
    Object.defineProperty(props, "bar1_value", { get: () => 30, set() {}, enumerable: true });
    const { failed } = await runSelfTest(setup, performAndConfirm);
    expect(failed["A hit"]).toContain("bar: expected 29, actual 30");
  });

  test("every guided step fails if the GM only clicks I did that", async () => {
    const setup = await createSelfTestGame(environment);
    const snapshot = await snapshotGame(setup);
    const { passed, skipped } = await runSelfTest(setup, clickDone);
    expect(passed.slice(passed.indexOf("Undo"))).toEqual(["Undo", RESTORE_TITLE]);
    expect(skipped).toEqual({ Back: "It needs Next first." });
    expect(await snapshotGame(setup)).toEqual(snapshot);
  });

  test("every guided step that needs HardKnocks fails if it gets no event", async () => {
    // This copy of HardKnocks gets `ready` and commands, and no other event.
    const scriptWithoutEvents = `var HardKnocks = ((bindEvent) => {
      const on = (event, handler) => {
        if (event === "ready") bindEvent(event, handler);
        if (event === "chat:message") bindEvent(event, (m) => m.content.startsWith("!") && handler(m));
      };
      ${BUILT_SCRIPT.replace("var API_Meta = API_Meta || {};", "")}
      return HardKnocks;
    })(on);`;
    const setup = await createSelfTestGame({
      ...environment,
      scripts: [SELF_TEST_SCRIPT, scriptWithoutEvents],
    });
    const { failed } = await runSelfTest(setup);
    expect(Object.keys(failed)).toEqual(
      expect.arrayContaining([
        "Next",
        "Type in the bar",
        "The sheet's Initiative",
        "A death save box",
        "A short rest on the sheet",
      ]),
    );
  });

  test("the restart fails if HardKnocks loses its state and its backup", async () => {
    const restartWithoutState = ({ game }) => {
      game.stop();
      game.savedState = JSON.stringify(omitKeys(JSON.parse(game.savedState), "HardKnocks"));
      for (const handout of game.getAll("handout")) game.destroy(handout);
      game.start();
    };
    const setup = await createSelfTestGame(environment);
    const { failed } = await runSelfTest(setup, atPrompt(/restart the/, restartWithoutState));
    expect(failed["A restart"]).toContain("carried: expected 1, actual 0");
  });
});

test.each([
  [
    { reads: true, writes: false },
    "The sheet answers a read",
    'getSheetItem for "hp" got no answer.',
  ],
  [{ reads: false, writes: true }, "A hit", "sheetHp: expected 29, actual 30"],
  [{ reads: true, writes: true }, "A hit", "sheetHp: expected 29, actual 30"],
])("a 2024 sheet that hangs on %j fails %s", async (hangs, title, details) => {
  const setup = await createSelfTestGame({ sheet: 2024 });
  const { settings, stateKeys } = await snapshotGame(setup);
  setup.brann.sheet2024.hangs = hangs;
  const { failed, quirks } = await runSelfTest(setup, performAndConfirm);
  expect(failed[title]).toContain(details);
  expect("sheetLatency" in quirks).toBe(!hangs.reads);
  expect(await snapshotGame(setup)).toMatchObject({ settings, stateKeys });
});

test("a HardKnocks whose status never resolves fails the first step", async () => {
  const scripts = ["var HardKnocks = { status: () => new Promise(() => {}) };", SELF_TEST_SCRIPT];
  const { failed } = await runSelfTest(await createSelfTestGame({ scripts }));
  expect(failed).toEqual({ "HardKnocks answers": "HardKnocks.status got no answer." });
});

test("a sheet's roll in an unknown format fails, and the report has the message", async () => {
  const sendUnknownCard = ({ game, gm, brann }) =>
    game.chat.sendSheetCard(
      gm,
      { content: "<rolltemplate>Fate</rolltemplate>", characterId: brann.character.id },
      { summary: "", isPrivate: false },
    );
  const setup = await createSelfTestGame({ sheet: 2024 });
  const { failed, text } = await runSelfTest(setup, atPrompt(/one death save/, sendUnknownCard));
  expect(Object.keys(failed)).toEqual(["The sheet's death save"]);
  expect(text).toContain('"content":"<rolltemplate>Fate</rolltemplate>"');
});

test("a tick that raises no event fails, although I did that makes HardKnocks look", async () => {
  function tickSilently(setup, card) {
    const { game, brann } = setup;
    game.editAttribute(
      brann.character.id,
      "deathsave_succ2",
      { current: "on" },
      { raisesEvent: false },
    );
    clickDone(setup, card);
  }
  const { failed } = await runSelfTest(
    await createSelfTestGame(),
    atPrompt(/first empty/, tickSilently),
  );
  expect(failed).toEqual({ "A death save box": expect.stringContaining("Expected an event") });
});

test("a query that Roll20 does not ask fails, with the text that arrived", async () => {
  const sendUnanswered = ({ game, gm }, card) =>
    game.chat.sendFromPlayer(gm, card.buttons.find(({ label }) => label === "Ask me").command);
  const setup = await createSelfTestGame();
  const { failed } = await runSelfTest(setup, atPrompt(/ask for a number/, sendUnanswered));
  expect(failed).toEqual({
    "A button that asks a question": 'answer: expected "3", actual "?{The number}"',
  });
});
