// Runs the scenarios, and ends every run by restoring the game and writing the report.
import { GM_AUDIENCE, sendMessage } from "../roll20/chat.ts";
import { getTextProperty } from "../roll20/objects.ts";
import type { EventLog } from "./event-log.ts";
import { HardKnocksUnavailableError, type SettingName } from "./hardknocks.ts";
import { createTestSheet, findLinkedTokens, type HeroReference } from "./hero/hero.ts";
import { renderResultCard, RESTORING_CARD, STARTED_CARD } from "./output/cards.ts";
import { serializeEvents, writeReport } from "./output/report.ts";
import {
  createFindings,
  deleteRunRecord,
  type Findings,
  type HeroStatus,
  type RunRecord,
} from "./record.ts";
import { prepareHero, revertScenario } from "./restore/checkpoint.ts";
import { restoreGame } from "./restore/restore.ts";
import { createErrorResult, createResult, type StepResult, StepSkippedError } from "./results.ts";
import { type Session, STOPPED_REASON } from "./session.ts";
import { RESTART_STEP, verifyRestart } from "./steps/sandbox.ts";
import { getScenarios } from "./steps/scenarios.ts";
import { DEATH_SAVE_DC } from "./steps/sheet.ts";
import type { Step } from "./steps/step.ts";

const CONNECTION_TITLE = "HardKnocks answers";
const RESTORE_TITLE = "The game is put back";
const ABORTED_REASON = "An earlier failure ended the test.";
const INTERRUPTED_REASON = "The sandbox restarted.";
const PARTIAL_RESTORE_TEXT =
  "The hero's sheet and tokens are put back. For the rest, enable HardKnocks beside this script, and restart the sandbox.";

/** `shield-bar` is first, or turning `shield-block` on would overwrite that bar on other tokens. */
const REQUIRED_SETTINGS: [name: SettingName, value: string][] = [
  ["shield-bar", "none"],
  ["shield-block", "on"],
  ["initiative", "on"],
  ["temp-hp", "on"],
  ["rolls", "ask"],
  ["secret-saves", "off"],
  ["save-dc", String(DEATH_SAVE_DC)],
];

/** `heroes` are all of the game's heroes, including `hero`. */
export function createRunRecord(hero: HeroReference, heroes: HeroStatus[]): RunRecord {
  const { characterId } = hero;
  const sheet = createTestSheet(characterId);
  const markerEntries = findLinkedTokens(characterId).map(
    (token) => [token.id, getTextProperty(token, "statusmarkers")] as const,
  );
  return {
    hero,
    snapshot: {
      status: heroes.find((candidate) => candidate.characterId === characterId)!.status,
      combatValues: sheet.readCombatValues(),
      resources: sheet.readResources(),
      hasFirstLevelSlot: sheet.hasFirstLevelSlot(),
      markersByTokenId: Object.fromEntries(markerEntries),
      otherHeroes: heroes.filter((candidate) => candidate.characterId !== characterId),
      settings: {},
    },
    findings: { ...createFindings(), results: [createResult(CONNECTION_TITLE, [])] },
    isRestartExpected: false,
  };
}

const getSteps = ({ characterId }: HeroReference): Step[] =>
  getScenarios(createTestSheet(characterId)).flatMap(({ steps }) => steps);

const findPendingSteps = (hero: HeroReference, { results }: Findings): Step[] =>
  getSteps(hero).filter((step) => !results.some(({ title }) => title === step.title));

function skipPendingSteps(hero: HeroReference, findings: Findings, reason: string): void {
  for (const { title } of findPendingSteps(hero, findings))
    findings.results.push(createErrorResult(title, new StepSkippedError(reason)));
}

function recordRawEvents({ rawEvents }: Findings, { title }: Step, log: EventLog): void {
  const lines = serializeEvents(log.events);
  if (lines.length) rawEvents[title] = lines;
}

/** Records the result of `step`. Rethrows a `HardKnocksUnavailableError`, which ends the run. */
async function runStep(session: Session, step: Step): Promise<void> {
  const { id, title } = step;
  const { findings, log } = session;
  const guidedIds = getSteps(session.hero).flatMap((candidate) => candidate.id ?? []);
  if (id)
    session.guidedStep = { id, title, number: guidedIds.indexOf(id) + 1, count: guidedIds.length };
  log.clear();
  try {
    findings.results.push(createResult(title, await step.run(session)));
  } catch (error) {
    if (error instanceof HardKnocksUnavailableError) throw error;
    findings.results.push(createErrorResult(title, error));
  }
  if (id) recordRawEvents(findings, step, log);
}

async function runScenarios(session: Session): Promise<void> {
  for (const [name, value] of REQUIRED_SETTINGS) await session.changeSetting(name, value);
  for (const [index, { deathRule, steps }] of getScenarios(session.sheet).entries()) {
    if (index > 0) await revertScenario(session);
    if (session.isStopRequested) return;
    await session.changeSetting("death-rule", deathRule);
    await prepareHero(session);
    for (const step of steps) {
      if (!session.isStopRequested) await runStep(session, step);
      if (session.isStopRequested) return;
    }
  }
}

async function publishFindings(hero: HeroReference, findings: Findings): Promise<void> {
  await writeReport(hero, findings);
  sendMessage(GM_AUDIENCE, renderResultCard(findings.results).markup);
}

/** The record is kept only if HardKnocks is unavailable, so that the next start tries again. */
async function finishRun(session: Session, skipReason: string): Promise<void> {
  const { hero, findings } = session;
  skipPendingSteps(hero, findings, skipReason);
  sendMessage(GM_AUDIENCE, RESTORING_CARD.markup);
  let result: StepResult;
  let isUnavailable = false;
  try {
    result = createResult(RESTORE_TITLE, await restoreGame(session));
  } catch (error) {
    isUnavailable = error instanceof HardKnocksUnavailableError;
    result = createErrorResult(RESTORE_TITLE, error);
    if (isUnavailable) result.reason += ` ${PARTIAL_RESTORE_TEXT}`;
  }
  await publishFindings(hero, { ...findings, results: [...findings.results, result] });
  if (!isUnavailable) deleteRunRecord();
}

export async function runSelfTest(session: Session): Promise<void> {
  sendMessage(GM_AUDIENCE, STARTED_CARD.markup);
  let skipReason = STOPPED_REASON;
  try {
    await runScenarios(session);
  } catch (error) {
    const [step] = findPendingSteps(session.hero, session.findings);
    if (step) session.findings.results.push(createErrorResult(step.title, error));
    skipReason = ABORTED_REASON;
  }
  await finishRun(session, skipReason);
}

/** Ends a run whose record was found in `state`. */
export async function resumeSelfTest(session: Session): Promise<void> {
  const { record, findings } = session;
  if (record.isRestartExpected) {
    record.isRestartExpected = false;
    const result = await verifyRestart(session).then(
      (mismatches) => createResult(RESTART_STEP.title, mismatches),
      (error) => createErrorResult(RESTART_STEP.title, error),
    );
    findings.results.push(result);
  }
  await finishRun(session, INTERRUPTED_REASON);
}

/** Reports a run that could not start, and so has changed nothing. */
export function reportConnectionFailure(hero: HeroReference, error: unknown): Promise<void> {
  const findings = { ...createFindings(), results: [createErrorResult(CONNECTION_TITLE, error)] };
  skipPendingSteps(hero, findings, ABORTED_REASON);
  return publishFindings(hero, findings);
}
