import { describe, expect, test } from "vitest";
import { createTestGame } from "../../../../simulator/driver/game-driver.ts";
import { LAST_STAND_SETTINGS } from "../../../support/game-configs.ts";
import {
  copyAndRestart,
  findHandouts,
  getBackupHandout,
  MANUAL_BACKUP_NAME,
} from "../../../support/restarts.ts";

/** Brann has 1 Death Save left in both backups, which contain his `name`. */
async function createGameWithBackups() {
  const setup = await createTestGame({ name: 'Brann "}{" \\', settings: LAST_STAND_SETTINGS });
  await setup.brann.sendAsGm("!hk set saves 1");
  await setup.brann.sendAsGm("!hk backup");
  return setup;
}

describe.each([
  ["a note above it", (json) => `<p>Before the dragon</p><p>${json}</p>`],
  ["a note below it", (json) => `<p>${json}</p><p>Session 12</p>`],
  ["unbalanced braces and quotes", (json) => `<p>}{ "a {</p>${json}<p>}} " {\\</p>`],
  ["angle brackets", (json) => `HP < 5 ${json} -> dragon`],
  ["notes that start like a backup", (json) => `{"version": 6} {"version": "${json} {"version":`],
  [
    "the editor's entities and styles",
    (json) =>
      `<p style="color: red">Keep&nbsp;this</p><p>${json.replaceAll('"', "&quot;")}<br></p>`,
  ],
])("a backup with %s", (_, editNotes) => {
  const editHandout = ({ props }) => (props.gmnotes = editNotes(props.gmnotes));

  test("is restored", async () => {
    const { game, brann } = await createGameWithBackups();
    editHandout(findHandouts(game, MANUAL_BACKUP_NAME)[0]);
    await brann.sendAsGm("!hk set saves 2");
    await brann.sendAsGm("!hk restore");
    await expect(brann).toHaveState({ saves: 1 });
  });

  test("is loaded in a copy of the game", async () => {
    const { driver, game, brann } = await createGameWithBackups();
    editHandout(getBackupHandout(game));
    expect(await copyAndRestart(driver)).toHaveNoMessages();
    await expect(brann).toHaveState({ saves: 1 });
  });
});

test.each([
  ["its end is missing", (json) => `A note ${json.slice(0, -20)} }}`, "damaged"],
  ["a newer version wrote it", (json) => `A note ${json.replace(/\d+/, "99")}`, "newer"],
])("a backup below a note is refused if %s", async (_, editNotes, expectedText) => {
  const { game, brann } = await createGameWithBackups();
  const [{ props }] = findHandouts(game, MANUAL_BACKUP_NAME);
  props.gmnotes = editNotes(props.gmnotes);
  expect((await brann.sendAsGm("!hk restore")).text).toMatch(expectedText);
});
