// `!hk-selftest` and its subcommands. This file owns the current session.
import type { Html } from "../cards/html.ts";
import {
  getAudienceOfPlayer,
  GM_AUDIENCE,
  invalidateWhisperAddresses,
  sendMessage,
} from "../roll20/chat.ts";
import type { ChatMessage } from "../roll20/objects.ts";
import { isGm, SCRIPT_PLAYER_ID } from "../roll20/players.ts";
import { sleep } from "../roll20/sandbox.ts";
import type { EventLog } from "./event-log.ts";
import { announceWrites, HardKnocksUnavailableError, invalidateSettings } from "./hardknocks.ts";
import { createTestSheet, findHero, type HeroReference } from "./hero/hero.ts";
import {
  ALREADY_RUNNING_CARD,
  COMMAND_NAME,
  NOTICE_CARDS,
  renderIntroductionCard,
  renderViolationCard,
} from "./output/cards.ts";
import { findHeroesWithUnknownTicks, findStartViolation } from "./preconditions.ts";
import { getRunRecord, saveRunRecord } from "./record.ts";
import { findHeroes, NO_TICKS } from "./restore/other-heroes.ts";
import { createRunRecord, reportConnectionFailure, resumeSelfTest, runSelfTest } from "./runner.ts";
import { type PromptReply, Session } from "./session.ts";

const MAX_ANSWER_LENGTH = 80;
/** The time for HardKnocks to read the cleared boxes. */
const CLEAR_DELAY_MS = 3000;

/** Set from the click on Start until the report, even before there is a `session`. */
let activeRun: { session?: Session; isStopRequested?: boolean } | undefined;

export const getEventLog = (): EventLog | undefined => activeRun?.session?.log;

const replyToGm = (card: Html): void => sendMessage(GM_AUDIENCE, card.markup);

async function runExclusively(
  task: (run: NonNullable<typeof activeRun>) => Promise<void>,
): Promise<void> {
  if (activeRun) return replyToGm(ALREADY_RUNNING_CARD);
  activeRun = {};
  invalidateSettings();
  try {
    await task(activeRun);
  } finally {
    activeRun = undefined;
  }
}

/** Ends the run that a restart interrupted, or whose restoration is incomplete, if there is one. */
export async function resumeStoredRun(): Promise<void> {
  const record = getRunRecord();
  if (record) await runExclusively((run) => resumeSelfTest((run.session = new Session(record))));
}

async function clearUnknownTicks(): Promise<void> {
  for (const { characterId } of await findHeroesWithUnknownTicks())
    createTestSheet(characterId).writeBoxes(NO_TICKS);
  await announceWrites();
  await sleep(CLEAR_DELAY_MS);
}

function startRun(hero: HeroReference, { clearsTicks }: { clearsTicks: boolean }): Promise<void> {
  return runExclusively(async (run) => {
    try {
      if (clearsTicks) await clearUnknownTicks();
      const heroes = await findHeroes();
      const violation = await findStartViolation(hero, heroes);
      if (violation) return replyToGm(renderViolationCard(violation, hero));
      run.session = new Session(createRunRecord(hero, heroes));
    } catch (error) {
      if (!(error instanceof HardKnocksUnavailableError)) throw error;
      return reportConnectionFailure(hero, error);
    }
    run.session.isStopRequested = !!run.isStopRequested;
    saveRunRecord(run.session.record);
    await runSelfTest(run.session);
  });
}

async function stopRun(): Promise<void> {
  if (!activeRun) return getRunRecord() ? resumeStoredRun() : replyToGm(NOTICE_CARDS.notRunning);
  activeRun.isStopRequested = true;
  if (activeRun.session) activeRun.session.isStopRequested = true;
  replyToGm(NOTICE_CARDS.stopping);
}

function replyToPrompt(type: PromptReply["type"], [stepId = "", ...answerWords]: string[]): void {
  const text = answerWords.join(" ").slice(0, MAX_ANSWER_LENGTH);
  if (!activeRun?.session?.replyToPrompt(stepId, { type, text })) replyToGm(NOTICE_CARDS.stepOver);
}

async function handleStartCommand(subcommand: string, tokenIds: string[]): Promise<void> {
  // A new snapshot would replace the one that has yet to be restored.
  if (activeRun || getRunRecord()) return replyToGm(ALREADY_RUNNING_CARD);
  const hero = tokenIds.length === 1 ? findHero(tokenIds[0]!) : undefined;
  if (!hero) return replyToGm(NOTICE_CARDS.selectToken);
  if (!subcommand) return replyToGm(renderIntroductionCard(hero));
  await startRun(hero, { clearsTicks: subcommand === "clear" });
}

async function runSubcommand(name: string, words: string[], selectedIds: string[]): Promise<void> {
  switch (name) {
    case "":
    case "start":
    case "clear":
      return handleStartCommand(name, words.length ? words : selectedIds);
    case "stop":
      return stopRun();
    case "skip":
    case "check":
    case "answer":
      return replyToPrompt(name, words);
    default:
      return replyToGm(NOTICE_CARDS.usage);
  }
}

export async function handleCommand(message: ChatMessage): Promise<void> {
  const { type, playerid, content, selected = [] } = message;
  if (type !== "api" || playerid === SCRIPT_PLAYER_ID) return;
  const [commandName = "", subcommand = "", ...words] = content.trim().split(/\s+/);
  if (commandName.toLowerCase() !== COMMAND_NAME) return;
  if (!isGm(playerid)) {
    invalidateWhisperAddresses();
    return sendMessage(getAudienceOfPlayer(playerid), NOTICE_CARDS.gmOnly.markup);
  }
  const selectedIds = selected.map(({ _id }) => _id);
  await runSubcommand(subcommand.toLowerCase(), words, selectedIds);
}
