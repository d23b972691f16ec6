// Loads a fixture's snapshot into a simulated game. The release of that format stored each in play,
// and also gave the recorded statuses and button results after being started on it.
import { readFileSync } from "node:fs";
import { Roll20 } from "../../simulator/roll20/roll20.ts";
import { Sheet2024 } from "../../simulator/roll20/sheet-2024.ts";
import { warmHost } from "../support/warm-host.ts";

const SETTLE_MS = 3000;

const readRelativeFile = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

const BUILD = readRelativeFile("../../dist/HardKnocks.js");

export const readFixture = (name) => JSON.parse(readRelativeFile(`../fixtures/${name}`));

/** Returns the data of the automatic backup among `objects`, the properties of Roll20 objects. */
export function readBackup(objects) {
  return JSON.parse(objects.find(({ name }) => name === "HardKnocks backup").gmnotes);
}

function createObjects(game, { objects, sheets2024 }) {
  for (const props of structuredClone(objects)) {
    const object = game.create(props._type, props, props._id);
    if (!(object.id in sheets2024)) continue;
    const { fields, store } = structuredClone(sheets2024[object.id]);
    const sheet = new Sheet2024(game, object, fields);
    sheet.updateStore((current) => Object.assign(current, store), { raisesEvent: false });
    game.sheets2024.set(object.id, sheet);
  }
}

/** Waits for the script, and throws if it or Roll20 has logged an error. */
async function waitForScript(game) {
  await game.wait(SETTLE_MS);
  const errors = [...game.errors, ...game.console.filter((line) => line.startsWith("HardKnocks:"))];
  if (errors.length) throw new Error(errors.join("\n"));
}

/** Starts the script on `snapshot`. With `state: {}`, it has only the backup, as in a copy. */
export async function startGame(snapshot, { state = snapshot.state, build = BUILD } = {}) {
  const game = new Roll20(warmHost, { scripts: [build] });
  createObjects(game, snapshot);
  game.gmIds.add(snapshot.gmId);
  Object.assign(game.campaign.props, snapshot.campaign);
  game.startTimeMs = snapshot.time;
  game.savedState = JSON.stringify(state);
  game.start();
  await waitForScript(game);
  return game;
}

/** Returns `HardKnocks.status` of each token, by id. */
export async function getStatuses(game) {
  const api = game.evaluate("HardKnocks");
  const entries = game.getAll("graphic").map(async ({ id }) => [id, await api.status(id)]);
  await waitForScript(game);
  return JSON.parse(JSON.stringify(Object.fromEntries(await Promise.all(entries))));
}

/** Clicks a recorded button, and returns the messages that the script sends in response. */
export async function clickButton(game, { playerId, command }) {
  const firstMessageIndex = game.chat.log.length;
  game.chat.click(game.find("player", playerId), command);
  await waitForScript(game);
  return game.chat.log.slice(firstMessageIndex);
}

/** Returns "used", "expired", "ignored" or "accepted", from the `messages` that a click brought. */
export function classifyResponse(messages) {
  const text = messages.map((message) => message.text).join("\n");
  if (/button has been used|has used that button already/.test(text)) return "used";
  if (/out of date/.test(text)) return "expired";
  return text ? "accepted" : "ignored";
}
