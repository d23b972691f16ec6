// The automatic steps that bypass HardKnocks, to measure Roll20 itself.
import { findAttribute, writeAttribute } from "../../roll20/characters.ts";
import { setProperties } from "../../roll20/objects.ts";
import { removeObject } from "../../roll20/self-test.ts";
import { readBar } from "../../roll20/tokens.ts";
import { getDyingState, getUpState, verifyState } from "../assertions.ts";
import { announceWrites } from "../hardknocks.ts";
import { waitUntil } from "../polling.ts";
import { PROBE_ATTRIBUTE_NAME } from "../restore/restore.ts";
import { findMismatches, type Mismatch } from "../results.ts";
import type { Session } from "../session.ts";
import { resetHp } from "./actions.ts";
import type { Scenario } from "./step.ts";

const LATENCY_SAMPLE_COUNT = 3;
const MEASUREMENT_INTERVAL_MS = 10;
/** If a bar has not followed the sheet after this time, HardKnocks may be what updates it. */
const BAR_FOLLOW_TIMEOUT_MS = 400;
const NEGATIVE_HP = -2;

async function measureSheetLatency(session: Session): Promise<Mismatch[]> {
  const { sheet, hero } = session;
  const durationsMs: number[] = [];
  let hpByName: number | undefined;
  while (durationsMs.length < LATENCY_SAMPLE_COUNT) {
    const startTimeMs = Date.now();
    hpByName = await sheet.readNumber("hp");
    durationsMs.push(Date.now() - startTimeMs);
  }
  session.findings.measurements.sheetReadDurationsMs = [...durationsMs];
  if (sheet.year === 2024) {
    const medianMs = durationsMs.sort((a, b) => a - b)[Math.floor(LATENCY_SAMPLE_COUNT / 2)];
    session.recordQuirk("sheetLatency", medianMs);
    const store = findAttribute(hero.characterId, "store");
    const [firstRead, secondRead] = [1, 2].map(() => store?.get("current"));
    if (typeof firstRead === "object")
      session.recordQuirk("storeChangesInPlace", firstRead === secondRead);
  }
  return findMismatches({ hpByName: session.maxHp }, { hpByName });
}

async function probeAttributeEvents(session: Session): Promise<Mismatch[]> {
  const { hero, log } = session;
  const attribute = writeAttribute(hero.characterId, PROBE_ATTRIBUTE_NAME, { current: "written" });
  await session.waitForIdle();
  const value = attribute.get("current");
  removeObject(attribute);
  await session.waitForIdle();
  const hasEvent = (type: string): boolean =>
    log
      .filter("attribute")
      .some(({ name, event }) => name === PROBE_ATTRIBUTE_NAME && event === type);
  session.recordQuirk("createRaisesAdd", hasEvent("add"));
  session.recordQuirk("echoesScriptWrites", hasEvent("change"));
  session.recordQuirk("removeRaisesDestroy", hasEvent("destroy"));
  const isRemoved = !findAttribute(hero.characterId, PROBE_ATTRIBUTE_NAME);
  return findMismatches({ value: "written", isRemoved: true }, { value, isRemoved });
}

async function probeBarWrite(session: Session): Promise<Mismatch[]> {
  const { sheet, hero } = session;
  const hp = session.maxHp - 1;
  setProperties(session.token, { [`bar${hero.bar}_value`]: hp });
  await session.waitForIdle();
  if (sheet.year === 2024 && readBar(session.token, hero.bar) === hp)
    session.recordQuirk("scriptBarReachesSheet", sheet.readCombatValues().hp === hp);
  await announceWrites();
  return verifyState(session, getUpState(session, hp));
}

/** Writes `hp`, which is at most 0, and returns what Roll20 holds before HardKnocks reacts. */
async function measureHpWrite(session: Session, hp: number): Promise<object> {
  const { sheet, hero } = session;
  await resetHp(session);
  await session.waitForIdle();
  const hasArrived = (): boolean => (sheet.readCombatValues().hp ?? 1) <= 0;
  let resolvesEarly: boolean | undefined;
  const startTimeMs = Date.now();
  void sheet.writeHp(hp).then(() => (resolvesEarly = !hasArrived()));
  const isWritten = await waitUntil(hasArrived, { intervalMs: MEASUREMENT_INTERVAL_MS });
  const arrivalTimeMs = Date.now();
  const sheetHp = sheet.readCombatValues().hp;
  const readPromise = sheet.readNumber("hp").catch(() => "no answer");
  const hasBarFollowed = await waitUntil(() => (readBar(session.token, hero.bar) ?? 1) <= 0, {
    timeoutMs: BAR_FOLLOW_TIMEOUT_MS,
    intervalMs: MEASUREMENT_INTERVAL_MS,
  });
  const barDelayMs = hasBarFollowed ? Date.now() - arrivalTimeMs : undefined;
  const bar = session.token.get(`bar${hero.bar}_value`);
  const hpByName = await readPromise;
  if (isWritten && hp === 0) {
    if (sheet.year === 2024) session.recordQuirk("writesResolveEarly", resolvesEarly);
    else session.recordQuirk("barFollowDelay", barDelayMs);
  }
  return { sheetHp, hpByName, bar, sheetDelayMs: arrivalTimeMs - startTimeMs, barDelayMs };
}

async function probeHpWrite(session: Session, hp: number): Promise<Mismatch[]> {
  session.findings.measurements[`afterWriting ${hp} HP`] = await measureHpWrite(session, hp);
  await announceWrites();
  return verifyState(session, { ...getDyingState(session), hpByName: 0 });
}

export const PROBES_SCENARIO: Scenario = {
  deathRule: "additional",
  steps: [
    { title: "The sheet answers a read", run: measureSheetLatency },
    { title: "A script creates and removes an attribute", run: probeAttributeEvents },
    { title: "A script writes the bar", run: probeBarWrite },
    { title: "A script writes 0 HP", run: (session) => probeHpWrite(session, 0) },
    { title: "A script writes negative HP", run: (session) => probeHpWrite(session, NEGATIVE_HP) },
  ],
};
