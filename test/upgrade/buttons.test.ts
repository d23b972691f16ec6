// Chat outlives an upgrade, so the buttons that 1.4.0 sent must behave as they did under 1.4.0.
import { describe, expect, test } from "vitest";
import { classifyResponse, clickButton, getStatuses, readFixture, startGame } from "./snapshots.ts";

const snapshots = readFixture("format-5-complete.json");
const listButtons = ({ messages }) => messages.flatMap(({ buttons }) => buttons);

describe.each(snapshots)("$name", (snapshot) => {
  test("each button has the response and the effect that it had under 1.4.0", async () => {
    const buttons = listButtons(snapshot);
    expect(buttons).not.toEqual([]);
    for (const button of buttons) {
      const game = await startGame(snapshot);
      const response = classifyResponse(await clickButton(game, button));
      expect({ response, statuses: await getStatuses(game) }, button.command).toEqual({
        response: button.response,
        statuses: { ...snapshot.statuses, ...button.statusChanges },
      });
    }
  });
});

describe("a button of 1.4.0", () => {
  const snapshot = snapshots.find(({ name }) => name === "buttons in chat");
  const buttons = listButtons(snapshot);
  const hasEffect = ({ statusChanges }) => Object.keys(statusChanges).length > 0;

  test.each(["Roll death save", "Shield block", "Undo", "Allow", "Use this roll"])(
    "%s works once",
    async (label) => {
      const button = buttons.findLast(
        (candidate) => candidate.label === label && hasEffect(candidate),
      );
      const game = await startGame(snapshot);
      await clickButton(game, button);
      const statuses = await getStatuses(game);
      expect(statuses).not.toEqual(snapshot.statuses);
      await clickButton(game, button);
      expect(await getStatuses(game)).toEqual(statuses);
    },
  );

  test("Fix offers to correct the failed roll that 1.4.0 recorded", async () => {
    const button = buttons.findLast(({ label }) => label === "Fix");
    const messages = await clickButton(await startGame(snapshot), button);
    expect(messages.flatMap((message) => message.buttons.map(({ label }) => label))).toContain(
      "Reroll",
    );
  });

  test("stays used if it was used before the upgrade", async () => {
    const button = buttons.find(({ response }) => response === "used");
    const game = await startGame(snapshot);
    expect(classifyResponse(await clickButton(game, button))).toBe("used");
    expect(await getStatuses(game)).toEqual(snapshot.statuses);
  });
});
