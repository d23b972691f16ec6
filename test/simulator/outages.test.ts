import { expect, test } from "vitest";
import { createRecordingGame } from "./recording-game.ts";

test.each([2014, 2024])(
  "edits on the %i sheet apply while the sandbox is stopped, and raise no later event",
  async (sheet) => {
    const { game, character, token, readField, collectEvents } = createRecordingGame({ sheet });
    game.stop();
    game.typeInBar(token, "-5");
    await game.wait(1000);
    const droppedToken = game.dropToken(game.getLinkedTokenProps(character));
    game.start();
    expect(await collectEvents()).toEqual([]);
    expect(readField("hp")).toBe("7");
    expect(Number(droppedToken.props.bar1_value)).toBe(7);
  },
);

test("a copied game has the objects and an empty state", () => {
  const { game, evaluate, token } = createRecordingGame();
  evaluate("state.count = 1");
  game.copyGame();
  game.start();
  expect(game.state).toEqual({});
  expect(game.find("graphic", token.id)).toBe(token);
});

test("a crash rolls back state, and objects keep their writes", () => {
  const { game, evaluate, token } = createRecordingGame();
  evaluate("state.count = 1");
  const snapshot = game.snapshotState();
  evaluate(`[(state.count = 2), getObj("graphic", "${token.id}").set("status_dead", true)]`);
  game.crashAndRollBack(snapshot);
  game.start();
  expect(game.state).toEqual({ count: 1 });
  expect(token.markers).toEqual(["dead"]);
});

test("a stopped script's promise callbacks send no message and set no timer", async () => {
  const { game, evaluate } = createRecordingGame();
  evaluate(`Promise.resolve().then(() => [sendChat("x", "late"), setTimeout(() => null.x, 5)])`);
  game.start();
  await game.wait(100);
  expect(game.chat.log).toEqual([]);
});

test.each([10, 400])("a handout's notes can take %i ms", async (notesDelay) => {
  const { game, evaluate } = createRecordingGame({ quirks: { notesDelay } });
  game.create("handout", { notes: "kept" });
  evaluate(`findObjs({ type: "handout" })[0].get("notes", log)`);
  await game.wait(notesDelay - 1);
  expect(game.console).toEqual([]);
  await game.wait(1);
  expect(game.console).toEqual(["kept"]);
});
