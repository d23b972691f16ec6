// A scenario starts by giving the hero a test shield. Every change after that is in HardKnocks'
// history, so Undo until that shield is gone restores even what `HardKnocks.status` does not show.
// It needs no count of changes, and so works after a restart, and after the GM's own edits.
import { setProperties } from "../../roll20/objects.ts";
import { readTrackerProperties, writeTrackerProperties } from "../../roll20/self-test.ts";
import type { CreatureStatus } from "../../rules/display/status.ts";
import { isJsonEqual } from "../../util/json.ts";
import { announceWrites } from "../hardknocks.ts";
import { waitUntil } from "../polling.ts";
import type { Session } from "../session.ts";

export const TEST_SHIELD_DR = 3;
const TEST_SHIELD_EXTRA_HP = 77;
/** Undo reaches this many changes to one creature. */
const MAX_UNDO_COUNT = 15;

/** HardKnocks has not equipped the test shield. */
export class CheckpointError extends Error {}

/** Its maximum HP always differs from that of the hero's own shield. */
export function getTestShield({ snapshot }: Session): NonNullable<CreatureStatus["shield"]> {
  const maxHp = ((snapshot.status.shield?.maxHp ?? 0) % 1000) + TEST_SHIELD_EXTRA_HP;
  return { hp: maxHp, maxHp, dr: TEST_SHIELD_DR };
}

export async function hasCheckpoint(session: Session): Promise<boolean> {
  return (await session.getStatus()).shield?.maxHp === getTestShield(session).maxHp;
}

/** Equips the test shield, and gives the hero full HP, no temporary HP and no carried failure. */
async function createCheckpoint(session: Session): Promise<void> {
  const { dr, maxHp } = getTestShield(session);
  await session.sendCommand(`!shieldblock equip other --dr ${dr} --hp ${maxHp}`);
  if (!(await hasCheckpoint(session)))
    throw new CheckpointError('"!shieldblock equip" gave no shield.');
  await session.sendCommand("!hk rest long");
  await session.waitForIdle();
}

/** Creates a checkpoint, and removes the markers that the rules did not set. */
export async function prepareHero(session: Session): Promise<void> {
  await createCheckpoint(session);
  setProperties(session.token, { statusmarkers: "" });
}

async function undoThroughCheckpoint(session: Session): Promise<void> {
  if (!(await hasCheckpoint(session))) return;
  for (let undoCount = 0; undoCount < MAX_UNDO_COUNT; undoCount++) {
    await session.sendCommand("!hk undo");
    if (!(await hasCheckpoint(session))) break;
  }
  await session.waitForIdle();
}

/** Undo does not reach the Hit Dice and slots that the self-test or the GM has changed. */
async function restoreResources(session: Session): Promise<void> {
  const { sheet, snapshot } = session;
  const findChanges = () => sheet.findChangedResources(snapshot.resources);
  const changes = findChanges();
  if (!Object.keys(changes).length) return;
  // HardKnocks takes a change of Hit Dice for a rest, unless the hero is unable to rest.
  await createCheckpoint(session);
  await session.sendCommand(`!hk damage ${session.maxHp}`);
  await session.waitForIdle();
  sheet.writeResources(changes);
  await announceWrites();
  await waitUntil(() => Object.keys(findChanges()).every((name) => !(name in changes)));
  await session.waitForIdle();
  await undoThroughCheckpoint(session);
  // The test shield replaces a destroyed one, so its Undo lowers the AC that was just written.
  const remainingChanges = findChanges();
  if (Object.keys(remainingChanges).length) sheet.writeResources(remainingChanges);
}

/** Returns whether the tracker had to be changed. */
export function restoreTracker({ snapshot }: Session): boolean {
  if (!snapshot.tracker || isJsonEqual(snapshot.tracker, readTrackerProperties())) return false;
  writeTrackerProperties(snapshot.tracker);
  return true;
}

/** Reverts a scenario. It does nothing if none has started, so it can be repeated. */
export async function revertScenario(session: Session): Promise<void> {
  if (restoreTracker(session)) await announceWrites();
  await session.waitForIdle();
  await undoThroughCheckpoint(session);
  // A checkpoint that is still there is out of Undo's reach, and would pass for a new one.
  if (await hasCheckpoint(session)) await session.sendCommand("!hk reset");
  await restoreResources(session);
}
