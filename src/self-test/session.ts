import { GM_AUDIENCE, sendMessage } from "../roll20/chat.ts";
import type { Roll20Object } from "../roll20/objects.ts";
import { getToken } from "../roll20/tokens.ts";
import type { CreatureStatus } from "../rules/display/status.ts";
import { getLast } from "../util/array.ts";
import { EventLog } from "./event-log.ts";
import { getSetting, getStatus, sendCommand, setSetting, type SettingName } from "./hardknocks.ts";
import { createTestSheet, type HeroReference } from "./hero/hero.ts";
import type { TestSheet } from "./hero/sheet.ts";
import { type Prompt, renderPromptCard } from "./output/cards.ts";
import { waitUntil } from "./polling.ts";
import type { Findings, RunRecord, Snapshot } from "./record.ts";
import { StepSkippedError } from "./results.ts";

/** Longer than the second for which HardKnocks may debounce an edit. */
const IDLE_MS = 1500;

export const STOPPED_REASON = "The test was stopped.";

/** What a button on a prompt sends. `text` is the answer to a roll query. */
export interface PromptReply {
  type: "skip" | "check" | "answer";
  text: string;
}

/** One run of the self-test, from its start or from a restart. */
export class Session {
  readonly hero: HeroReference;
  readonly snapshot: Snapshot;
  readonly findings: Findings;
  readonly sheet: TestSheet;
  readonly log: EventLog;
  isStopRequested = false;
  /** The guided step that is running, and its position among the guided steps. */
  guidedStep = { id: "", title: "", number: 0, count: 0 };
  private openPrompt?: { reply?: PromptReply; hasEventBeforeReply?: boolean };

  constructor(readonly record: RunRecord) {
    this.hero = record.hero;
    this.snapshot = record.snapshot;
    this.findings = record.findings;
    this.sheet = createTestSheet(record.hero.characterId);
    this.log = new EventLog(this.hero, this.sheet);
  }

  get maxHp(): number {
    return this.snapshot.status.maxHp;
  }

  get token(): Roll20Object {
    const token = getToken(this.hero.tokenId);
    if (!token) throw new Error(`${this.hero.name}'s token has been deleted.`);
    return token;
  }

  async getStatus(): Promise<CreatureStatus> {
    const status = await getStatus(this.hero.characterId);
    if (!status) throw new Error(`HardKnocks.status has no creature for ${this.hero.name}.`);
    return status;
  }

  /** Sends the HardKnocks `command` with the hero as its target. */
  sendCommand(command: string): Promise<void> {
    return sendCommand(`${command} --ids ${this.hero.characterId}`);
  }

  /** Records the original value before it changes the setting. */
  async changeSetting(name: SettingName, value: string): Promise<void> {
    const currentValue = await getSetting(name);
    if (currentValue === value) return;
    this.snapshot.settings[name] ??= currentValue;
    if (!(await setSetting(name, value)))
      throw new Error(`"!hk config ${name} ${value}" was not accepted.`);
  }

  /** Waits until no event has been logged for `IDLE_MS` plus the duration of a write and a read. */
  async waitForIdle(): Promise<void> {
    const startTimeMs = Date.now();
    const idleMs = IDLE_MS + 2 * Number(this.findings.quirks.sheetLatency ?? 0);
    await waitUntil(() => Date.now() - Math.max(startTimeMs, this.log.lastEventTimeMs) >= idleMs);
  }

  /** Records a value for the simulator's quirk `name`, unless `value` is undefined. */
  recordQuirk(name: string, value: boolean | number | undefined): void {
    if (value !== undefined) this.findings.quirks[name] = value;
  }

  /**
   * Asks the GM for an action, and waits without a timeout until `isDone` or a button's click.
   * Afterwards `log` holds only the events since the prompt. Throws `StepSkippedError` for Skip
   * and for Stop. Omit `isDone` for an action that raises no event.
   */
  async promptGm(prompt: Prompt, isDone?: () => boolean): Promise<PromptReply | undefined> {
    await this.waitForIdle();
    if (this.isStopRequested) throw new StepSkippedError(STOPPED_REASON);
    const openPrompt: typeof this.openPrompt = {};
    this.openPrompt = openPrompt;
    this.log.clear();
    const card = renderPromptCard(this.guidedStep, prompt, getLast(this.findings.results));
    sendMessage(GM_AUDIENCE, card.markup);
    try {
      await waitUntil(() => this.isStopRequested || !!openPrompt.reply || !!isDone?.(), {
        timeoutMs: Infinity,
        intervalMs: 250,
      });
    } finally {
      this.openPrompt = undefined;
    }
    if (this.isStopRequested) throw new StepSkippedError(STOPPED_REASON);
    if (openPrompt.reply?.type === "skip") throw new StepSkippedError("You clicked Skip.");
    // The click makes HardKnocks read the game again, which would hide that an event is missing.
    if (isDone && openPrompt.reply && !openPrompt.hasEventBeforeReply)
      throw new Error("Expected an event or a message from Roll20 for that action, but got none.");
    return openPrompt.reply;
  }

  /** Returns `false` if the prompt of the step `stepId` is not open. */
  replyToPrompt(stepId: string, reply: PromptReply): boolean {
    if (!this.openPrompt || this.openPrompt.reply || stepId !== this.guidedStep.id) return false;
    this.openPrompt.reply = reply;
    this.openPrompt.hasEventBeforeReply = this.log.events.some(({ type }) => type !== "card");
    return true;
  }
}
