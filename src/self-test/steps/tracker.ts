// The guided steps in the turn tracker.
import { getTextProperty } from "../../roll20/objects.ts";
import { readTrackerProperties, writeTrackerProperties } from "../../roll20/self-test.ts";
import { isTrackerOpen, readTurnOrder, type TurnOrderRow } from "../../roll20/tracker.ts";
import { parseJson } from "../../util/json.ts";
import { verifyState } from "../assertions.ts";
import { announceWrites } from "../hardknocks.ts";
import { findMismatches, type Mismatch, StepSkippedError } from "../results.ts";
import type { Session } from "../session.ts";
import { blockHit, knockDown, resetHp } from "./actions.ts";
import type { Scenario } from "./step.ts";

const FIRST_ROW_NAME = "Start";
const COUNTER_ROW_NAME = "Counter";
const COUNTER_START = 10;
/** The id of no token. Its row shows how Next treats a deleted token. */
const DELETED_TOKEN_ID = "-HardKnocksSelfTest0";

/** Writes `rows` into the closed tracker, so that no other creature gets a turn. */
export async function replaceTurnOrder(session: Session, rows: TurnOrderRow[]): Promise<void> {
  session.snapshot.tracker ??= readTrackerProperties();
  writeTrackerProperties({ turnorder: JSON.stringify(rows), initiativepage: false });
  await announceWrites();
}

function createTestRows({ token }: Session): TurnOrderRow[] {
  const _pageid = getTextProperty(token, "_pageid");
  return [
    { id: "-1", pr: 20, custom: FIRST_ROW_NAME },
    { id: "-1", pr: COUNTER_START, custom: COUNTER_ROW_NAME, formula: "+1" },
    { id: token.id, pr: 5, custom: "", _pageid },
    { id: DELETED_TOKEN_ID, pr: 1, custom: "", _pageid },
  ];
}

/** Returns the name of a custom row, or the id of a token's row. */
const getRowKey = (row: TurnOrderRow | undefined): string | undefined => row?.custom || row?.id;
const getTopRowKey = (): string | undefined => getRowKey(readTurnOrder()?.[0]);

/** Opens the tracker if the GM has not, and spends the hero's reaction, which only combat does. */
async function enterCombat(session: Session): Promise<void> {
  if (!isTrackerOpen()) {
    writeTrackerProperties({ initiativepage: getTextProperty(session.token, "_pageid") });
    await announceWrites();
  }
  const { reaction, condition } = await session.getStatus();
  if (!reaction) return;
  if (condition !== "up") await resetHp(session);
  await blockHit(session);
}

/** HardKnocks also reads the tracker after a command, which must not pass for an event. */
const verifyTrackerEvent = ({ log }: Session): Mismatch[] =>
  findMismatches({ hasTrackerEvent: true }, { hasTrackerEvent: log.filter("tracker").length > 0 });

async function runOpenStep(session: Session): Promise<Mismatch[]> {
  await replaceTurnOrder(session, createTestRows(session));
  await session.promptGm({ instruction: "Open the turn tracker." }, isTrackerOpen);
  await session.waitForIdle();
  if (!isTrackerOpen()) return findMismatches({ isTrackerOpen: true }, { isTrackerOpen: false });
  const openEvents = session.log
    .filter("tracker")
    .filter(({ property }) => property === "initiativepage");
  if (openEvents.length) session.recordQuirk("eventsTwice", openEvents.length > 1);
  await enterCombat(session);
  return [...verifyTrackerEvent(session), ...(await verifyState(session, { reaction: false }))];
}

function recordPruning(session: Session): void {
  const firstPrunedRows = session.log
    .filter("tracker")
    .map(({ turnorder }) => parseJson(turnorder))
    .filter((rows): rows is TurnOrderRow[] => Array.isArray(rows))
    .find((rows) => rows.every(({ id }) => id !== DELETED_TOKEN_ID));
  if (firstPrunedRows)
    session.recordQuirk("pruningIsOwnChange", getRowKey(firstPrunedRows[0]) === FIRST_ROW_NAME);
}

async function runNextStep(session: Session): Promise<Mismatch[]> {
  const { hero } = session;
  await enterCombat(session);
  await knockDown(session);
  await session.promptGm(
    { instruction: `In the turn tracker, click Next twice, so that ${hero.name} is on top.` },
    () => getTopRowKey() === hero.tokenId,
  );
  const mismatches = await verifyState(session, { rollDue: true, reaction: true });
  recordPruning(session);
  return [...verifyTrackerEvent(session), ...mismatches];
}

const readCounter = (): number =>
  Number(readTurnOrder()?.find(({ custom }) => custom === COUNTER_ROW_NAME)?.pr);

async function runBackStep(session: Session): Promise<Mismatch[]> {
  const { rollDue } = await session.getStatus();
  if (!rollDue || getTopRowKey() !== session.hero.tokenId)
    throw new StepSkippedError("It needs Next first.");
  const hasCounted = readCounter() === COUNTER_START + 1;
  const isFirstRowOnTop = (): boolean => getTopRowKey() === FIRST_ROW_NAME;
  await session.promptGm(
    { instruction: `Click the tracker's Back arrow twice, so that "${FIRST_ROW_NAME}" is on top.` },
    isFirstRowOnTop,
  );
  const mismatches = await verifyState(session, { rollDue: false, reaction: false });
  if (hasCounted && isFirstRowOnTop() && !mismatches.length)
    session.recordQuirk("stepBackUndoesFormula", readCounter() === COUNTER_START);
  return [...verifyTrackerEvent(session), ...mismatches];
}

async function runCloseStep(session: Session): Promise<Mismatch[]> {
  await enterCombat(session);
  const { reaction: hadReaction } = await session.getStatus();
  await session.promptGm({ instruction: "Close the turn tracker." }, () => !isTrackerOpen());
  return [
    ...(await verifyState(session, { reaction: true })),
    ...verifyTrackerEvent(session),
    ...findMismatches(
      { hadReaction: false, isTrackerOpen: false },
      { hadReaction, isTrackerOpen: isTrackerOpen() },
    ),
  ];
}

export const TRACKER_SCENARIO: Scenario = {
  deathRule: "additional",
  steps: [
    { id: "open", title: "Open the tracker", run: runOpenStep },
    { id: "next", title: "Next", run: runNextStep },
    { id: "back", title: "Back", run: runBackStep },
    { id: "close", title: "Close the tracker", run: runCloseStep },
  ],
};
