// Restores the snapshot at the end of a run, and verifies the result.
import { findAttribute, getCharacter } from "../../roll20/characters.ts";
import { getTextProperty, setProperties } from "../../roll20/objects.ts";
import { readTrackerProperties, removeObject } from "../../roll20/self-test.ts";
import { getToken, readBar } from "../../roll20/tokens.ts";
import type { CreatureStatus } from "../../rules/display/status.ts";
import { isJsonEqual } from "../../util/json.ts";
import {
  announceWrites,
  getSetting,
  getStatus,
  HardKnocksUnavailableError,
  sendCommand,
  setSetting,
  type SettingName,
} from "../hardknocks.ts";
import { createTestSheet, findHpBar, findLinkedTokens } from "../hero/hero.ts";
import { waitUntil } from "../polling.ts";
import type { HeroStatus } from "../record.ts";
import { findMismatches, type Mismatch } from "../results.ts";
import type { Session } from "../session.ts";
import { CheckpointError, restoreTracker, revertScenario } from "./checkpoint.ts";
import { getExpectedBoxes } from "./other-heroes.ts";

/** The attribute that the self-test creates on the hero, to observe its events. */
export const PROBE_ATTRIBUTE_NAME = "hardknocks_self_test";

const prefixNames = (prefix: string, mismatches: Mismatch[]): Mismatch[] =>
  mismatches.map((mismatch) => ({ ...mismatch, name: `${prefix} ${mismatch.name}` }));

function restoreMarkers({ snapshot }: Session): void {
  for (const [tokenId, statusmarkers] of Object.entries(snapshot.markersByTokenId)) {
    const token = getToken(tokenId);
    if (token && token.get("statusmarkers") !== statusmarkers)
      setProperties(token, { statusmarkers });
  }
}

/** Restores the settings in the reverse order of their changes, and returns those that it cannot. */
async function restoreSettings({ snapshot }: Session): Promise<Mismatch[]> {
  const mismatches: Mismatch[] = [];
  const originalSettings = Object.entries(snapshot.settings) as [SettingName, string][];
  for (const [name, value] of originalSettings.reverse()) {
    if ((await getSetting(name)) !== value) await setSetting(name, value);
    mismatches.push(...findMismatches({ [name]: value }, { [name]: await getSetting(name) }));
  }
  return prefixNames("setting", mismatches);
}

/** These commands are needed only if Undo did not reach the checkpoint. */
async function restoreHpAndShield(session: Session): Promise<void> {
  const { hp, shield } = session.snapshot.status;
  const current = await session.getStatus();
  if (current.hp !== hp) await session.sendCommand(`!hk set hp ${hp}`);
  if (isJsonEqual(current.shield, shield)) return;
  if (!shield) return session.sendCommand("!shieldblock unequip");
  if (current.shield?.maxHp !== shield.maxHp || current.shield.dr !== shield.dr)
    await session.sendCommand(`!shieldblock equip other --dr ${shield.dr} --hp ${shield.maxHp}`);
  await session.sendCommand(`!hk set shield-hp ${shield.hp}`);
}

/** Like `restoreHpAndShield`, for the counts that depend on the original death rule. */
async function restoreCounts(session: Session): Promise<void> {
  const current = await session.getStatus();
  for (const name of ["carried", "saves"] as const) {
    const count = session.snapshot.status[name];
    if (current[name] !== count) await session.sendCommand(`!hk set ${name} ${count}`);
  }
}

/** Lowering temporary HP is a hit, and clearing or raising it is not. So this writes 0 first. */
async function restoreTempHp(session: Session): Promise<void> {
  const { sheet, snapshot } = session;
  const readTempHp = (): number => sheet.readCombatValues().tempHp;
  const { tempHp: originalTempHp } = snapshot.combatValues;
  if (readTempHp() === originalTempHp) return;
  for (const tempHp of new Set([0, originalTempHp])) {
    await session.waitForIdle();
    sheet.writeTempHp(tempHp);
    await announceWrites();
  }
}

/** `additional` raises a dead hero's negative HP to 0. */
async function restoreDeadHeroes({ snapshot }: Session): Promise<void> {
  for (const { characterId, status } of snapshot.otherHeroes) {
    const current = status.condition === "dead" && (await getStatus(characterId));
    if (current && current.condition === "dead" && current.hp !== status.hp)
      await sendCommand(`!hk set hp ${status.hp} --ids ${characterId}`);
  }
}

/** Another hero's player may play on during the run, so only what a death rule affects is compared. */
async function verifyOtherHero({ characterId, name, status }: HeroStatus): Promise<Mismatch[]> {
  const current = await getStatus(characterId);
  if (!current) return [];
  const { carried, saves } = status;
  const { boxes } = createTestSheet(characterId).readCombatValues();
  const expected = { carried, saves, boxes: await getExpectedBoxes(status) };
  return prefixNames(`${name}:`, findMismatches(expected, { ...current, boxes }));
}

function verifySheetAndTokens({ sheet, snapshot, hero }: Session): Mismatch[] {
  const { hp, tempHp } = snapshot.combatValues;
  const tokenMismatches = Object.entries(snapshot.markersByTokenId).flatMap(
    ([tokenId, markers]) => {
      const token = getToken(tokenId);
      if (!token) return [];
      const actual = {
        markers: getTextProperty(token, "statusmarkers"),
        bar: readBar(token, findHpBar(token)),
      };
      return findMismatches(tokenId === hero.tokenId ? { markers, bar: hp } : { markers }, actual);
    },
  );
  const current = sheet.readCombatValues();
  return [
    ...findMismatches({ sheetHp: hp, tempHp }, { sheetHp: current.hp, tempHp: current.tempHp }),
    ...findMismatches(sheet.findChangedResources(snapshot.resources), sheet.readResources()),
    ...tokenMismatches,
  ];
}

async function verifyHero(session: Session): Promise<Mismatch[]> {
  const { sheet, snapshot } = session;
  const expectedStatus: Partial<CreatureStatus> = { ...snapshot.status };
  const boxes = await getExpectedBoxes(snapshot.status);
  return [
    ...findMismatches(expectedStatus, await session.getStatus()),
    ...findMismatches({ boxes }, sheet.readCombatValues()),
    ...verifySheetAndTokens(session),
  ];
}

async function verifyGame(
  session: Session,
  { hasHero }: { hasHero: boolean },
): Promise<Mismatch[]> {
  const { otherHeroes, tracker = {} } = session.snapshot;
  const mismatches = hasHero ? await verifyHero(session) : [];
  for (const otherHero of otherHeroes) mismatches.push(...(await verifyOtherHero(otherHero)));
  return [...mismatches, ...findMismatches(tracker, readTrackerProperties())];
}

/** If a checkpoint fails, the rest is still restored, and `verifyGame` reports what differs. */
async function restoreHero(session: Session): Promise<void> {
  try {
    await revertScenario(session);
  } catch (error) {
    if (!(error instanceof CheckpointError)) throw error;
  }
  await restoreHpAndShield(session);
  await restoreTempHp(session);
}

async function restoreThroughHardKnocks(session: Session): Promise<Mismatch[]> {
  const hasHero = !!(await getStatus(session.hero.characterId));
  if (hasHero) await restoreHero(session);
  // `revertScenario` restores it too, but the GM may have clicked Next once more since.
  if (restoreTracker(session)) await announceWrites();
  const settingMismatches = await restoreSettings(session);
  if (!settingMismatches.length) {
    if (hasHero) await restoreCounts(session);
    await restoreDeadHeroes(session);
  }
  await session.waitForIdle();
  restoreMarkers(session);
  await waitUntil(async () => !(await verifyGame(session, { hasHero })).length, {
    intervalMs: 500,
  });
  return [...settingMismatches, ...(await verifyGame(session, { hasHero }))];
}

/** Writes the original values to Roll20 itself. The 2024 sheet loses overlapping writes. */
async function restoreDirectly(session: Session): Promise<void> {
  const { sheet, snapshot, hero } = session;
  restoreTracker(session);
  if (!getCharacter(hero.characterId)) return;
  const { hp = session.maxHp, tempHp, boxes } = snapshot.combatValues;
  const writes = [
    () => void sheet.writeHp(hp),
    () => sheet.writeTempHp(tempHp),
    () => sheet.writeBoxes(boxes),
    () => sheet.writeResources(sheet.findChangedResources(snapshot.resources)),
  ];
  for (const write of writes) {
    write();
    await session.waitForIdle();
  }
  for (const token of findLinkedTokens(hero.characterId))
    setProperties(token, { [`bar${findHpBar(token)}_value`]: hp });
  restoreMarkers(session);
}

/**
 * Returns what still differs from the snapshot. Throws `HardKnocksUnavailableError` if only the
 * values in Roll20 could be restored, and not those that HardKnocks stores.
 */
export async function restoreGame(session: Session): Promise<Mismatch[]> {
  const probeAttribute = findAttribute(session.hero.characterId, PROBE_ATTRIBUTE_NAME);
  if (probeAttribute) removeObject(probeAttribute);
  try {
    return await restoreThroughHardKnocks(session);
  } catch (error) {
    if (error instanceof HardKnocksUnavailableError) await restoreDirectly(session);
    throw error;
  }
}
