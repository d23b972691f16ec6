import type { Roll20Object } from "../../../roll20/objects.ts";
import { scheduleTimeout, withErrorHandler } from "../../../roll20/sandbox.ts";
import { isTokenInitializing, preferPlayersPage, readBar } from "../../../roll20/tokens.ts";
import { coerceToNumber, toHp } from "../../../util/number.ts";
import { type EditQueue, reportFailedWrite } from "../../edit-queue.ts";
import { findLinkedBar, findLinkedBars, getLinkedBars, type LinkedBar } from "../../links.ts";
import { tryReadNamedSheetValue } from "../items.ts";
import { LinkedBarObserver } from "./linked-bar-observer.ts";
import { PendingWrites } from "./pending-writes.ts";
import { SHEET_TIMEOUTS_MS } from "./timings.ts";

/** For each value, the sheet's item name and the label for messages to the GM. */
const VALUE_NAMES = {
  hp: { itemName: "hp", label: "HP" },
  temp: { itemName: "hp_temp", label: "temporary HP" },
};

/** Multiplies `pollInterval` once `barWriteDelay` has elapsed. */
const POLL_BACKOFF_FACTOR = 5;

interface LinkedValueCallbacks {
  /** Reads `store`, and passes the value to `observeSheetValue`. */
  detectSheetChanges(): void;
  writeToSheet(value: number): void;
  /** `alternativeFrom` is the other possible start value, if the bar and the sheet differed. */
  handleEdit(from: number, to: number, alternativeFrom: number | undefined): void;
  handleText(text: string): void;
  /**
   * `staleValue` is the sheet's value while it differs from `target`, and otherwise `undefined`.
   */
  recordStaleValue(staleValue: number | undefined): void;
}

/**
 * HP or temporary HP, which is stored on the sheet and in each linked bar. Any copy can be edited,
 * and the edit propagates to the others late or never. So an edit is the difference from the last
 * observed value of the same copy, and its new value is a pending write for the other copies.
 *
 * Brann has 30 HP, and a sheet with a latency of 300 ms:
 *
 *    ms  event                        bar  sheet  target
 *     0  the GM types -5 in the bar    25     30     25  a hit of 5; 25 is expected on the sheet
 *   100  !hk damage 3                  25     30     22  22 is sent to the sheet, and expected
 *   300  the bar's 25 arrives          25     25     22  expected, so 30 to 25 is not a second hit
 *   400  the script's 22 arrives       22     22     22  expected; 22 is written to the bar
 */
export class SheetAndBarsValue {
  /** The authoritative value, which the sheet and every bar should converge to. */
  target?: number;
  sheetValue?: number;
  private readonly pendingSheetWrites = new PendingWrites({ mayClampToZero: true });
  /** Whether a value that was typed in a bar has yet to reach the sheet. */
  isBarEditInFlight = false;
  private readonly observersByTokenId = new Map<string, LinkedBarObserver>();
  /**
   * After a write of -9, the sheet shows 0 but retains the -9, and may copy it to the bars later.
   * So the script overwrites it with `target`, even if that is 0, and sets `isOverwriteSent`.
   */
  private hiddenNegative?: { value?: number; isOverwriteSent: boolean };
  /** A value whose write timed out, and that the GM has been asked to set manually. */
  private failedValue?: number;
  /** The time since the sheet or a bar last changed. `undefined` while no poll is scheduled. */
  private elapsedMs?: number;

  constructor(
    private readonly characterId: string,
    private readonly link: keyof typeof VALUE_NAMES,
    private readonly editQueue: EditQueue,
    private readonly callbacks: LinkedValueCallbacks,
  ) {
    for (const linkedBar of findLinkedBars(characterId, link))
      this.getObserver(linkedBar.token).syncValue(linkedBar);
  }

  get isWriteInFlight(): boolean {
    return this.pendingSheetWrites.latestValue !== undefined && this.sheetValue !== this.target;
  }

  /** The sheet's value once all pending writes have arrived. */
  private get expectedSheetValue(): number | undefined {
    return this.pendingSheetWrites.latestValue ?? this.sheetValue;
  }

  private getObserver({ id }: Roll20Object): LinkedBarObserver {
    let observer = this.observersByTokenId.get(id);
    if (!observer) {
      observer = new LinkedBarObserver({
        getTarget: () => this.target,
        detectSheetChanges: () => this.callbacks.detectSheetChanges(),
      });
      this.observersByTokenId.set(id, observer);
    }
    return observer;
  }

  private expectOnBars(value: number): void {
    for (const observer of this.observersByTokenId.values()) observer.expectValue(value);
  }

  private recordEdit(from: number, to: number, alternativeFrom?: number): void {
    const target = this.target ?? from;
    this.target = Math.max(0, target + to - from);
    // A stale 30 changed to 25 counts as 5 damage, but may have meant "set it to 25".
    const isFromStaleValue = from !== target && to >= 0;
    this.callbacks.handleEdit(from, to, alternativeFrom ?? (isFromStaleValue ? target : undefined));
  }

  /** Reads the bar that users would edit, preferring a token on the players' page. */
  private readActiveBar(): number | undefined {
    const bars = findLinkedBars(this.characterId, this.link);
    const [activeToken] = preferPlayersPage(bars.map(({ token }) => token));
    const linkedBar = bars.find(({ token }) => token === activeToken);
    return linkedBar && !isTokenInitializing(linkedBar.token)
      ? readBar(linkedBar.token, linkedBar.bar)
      : undefined;
  }

  /**
   * A bar edit may reach the sheet before the bar's own event, so the edit's origin is unknown. If
   * the sheet goes from 27 to 28 while the bar shows a stale 30, it was +1 on the sheet or -2 in
   * the bar. The smaller change is recorded, and the GM is offered the other.
   */
  private recordSheetEdit(
    from: number,
    to: number,
    { mayBeFromBar }: { mayBeFromBar: boolean },
  ): void {
    if (to === this.target) return this.recordEdit(to, to);
    const barValue = (mayBeFromBar ? this.readActiveBar() : undefined) ?? from;
    if (barValue === from || barValue === to || Math.max(0, barValue) === to)
      return this.recordEdit(from, to);
    const wasTypedInBar = barValue < 0 || to < 0 || Math.abs(to - barValue) <= Math.abs(to - from);
    if (wasTypedInBar) this.recordEdit(barValue, to, from);
    else this.recordEdit(from, to, barValue);
  }

  observeSheetValue(value: number, { mayBeFromBar = true } = {}): void {
    const from = this.sheetValue;
    if (value === from) return;
    this.sheetValue = value;
    this.failedValue = undefined;
    this.isBarEditInFlight = false;
    this.target ??= Math.max(0, value);
    if (from === undefined) return this.assumeHiddenNegative();
    this.expectOnBars(value);
    if (this.pendingSheetWrites.acknowledge(value)) return this.pollUntilSynchronized();
    this.recordSheetEdit(from, value, { mayBeFromBar });
    if (value !== 0) return;
    this.hiddenNegative = { isOverwriteSent: false };
    for (const observer of this.observersByTokenId.values()) observer.expectOverflow();
  }

  /** The sheet overwrote the script's write with its old `value`: neither damage nor healing. */
  handleLostUpdate(value: number): void {
    this.sheetValue = value;
    this.expectOnBars(value);
    this.pollUntilSynchronized();
  }

  /**
   * Any change on the sheet may copy a hidden -9 to the bars, which is not damage. The exception is
   * the change that stored the -9 (`hasValueChanged`): it skips the edited bar, so another -9 there
   * is a new hit.
   */
  expectHiddenNegative({ hasValueChanged }: { hasValueChanged: boolean }): void {
    const value = this.hiddenNegative?.value;
    if (value === undefined) return;
    for (const observer of this.observersByTokenId.values())
      if (!hasValueChanged || observer.lastValue !== value) observer.expectValue(value);
  }

  observeBar(linkedBar: LinkedBar, prevValue?: number): void {
    const change = this.getObserver(linkedBar.token).detectChange(linkedBar, prevValue);
    if (change.type === "propagated") this.pollUntilSynchronized();
    else if (change.type === "text") this.recordText(change);
    if (!("to" in change)) return;
    if (change.to < 0) this.hiddenNegative = { value: change.to, isOverwriteSent: false };
    if (change.type === "overflow") return this.recordOverflow(-change.to);
    // The value will propagate to the other bars, possibly before it is observed on the sheet.
    this.expectOnBars(Math.max(0, change.to));
    this.isBarEditInFlight = Math.max(0, change.to) !== this.sheetValue;
    if (change.to !== this.expectedSheetValue)
      this.pendingSheetWrites.expect(change.to, SHEET_TIMEOUTS_MS.barToSheet);
    this.recordEdit(change.from, change.to);
  }

  /** The sheet may take a bar's "+5" as a total of 5, before or after the bar's event. */
  private recordText({ text, isOnSheet }: { text: string; isOnSheet: boolean }): void {
    const value = coerceToNumber(text);
    if (value !== undefined && isOnSheet)
      this.editQueue.add({ type: "retraction", to: Math.max(0, value) });
    else if (value !== undefined)
      this.pendingSheetWrites.expect(value, SHEET_TIMEOUTS_MS.barToSheet);
    this.callbacks.handleText(text);
  }

  /** Records that a hit that the sheet clamped to 0 went `excessDamage` below 0. */
  private recordOverflow(excessDamage: number): void {
    const { link, editQueue } = this;
    const clampedEdit = editQueue.remove((edit) => edit.type === link && edit.to === 0);
    editQueue.add(
      clampedEdit?.type === link
        ? { ...clampedEdit, to: -excessDamage }
        : { type: "overflow", excessDamage },
    );
  }

  addToken(token: Roll20Object): void {
    const bar = findLinkedBar(token, this.link);
    if (bar) this.getObserver(token).syncValue({ token, bar });
  }

  observeBars(tokens: Roll20Object[]): void {
    const linkedBars = getLinkedBars(tokens, this.link);
    const tokenIds = new Set(linkedBars.map(({ token }) => token.id));
    for (const id of this.observersByTokenId.keys())
      if (!tokenIds.has(id)) this.observersByTokenId.delete(id);
    for (const linkedBar of linkedBars) this.observeBar(linkedBar);
  }

  /** The lowest negative value in any bar, while the sheet is at 0. */
  get negativeBarValue(): number | undefined {
    const observers = [...this.observersByTokenId.values()];
    const lowest = Math.min(0, ...observers.map(({ lastValue }) => lastValue ?? 0));
    return this.sheetValue === 0 && lowest < 0 ? lowest : undefined;
  }

  /** Sets `target` to the sheet's value, without recording an edit. */
  resetBaseline(): void {
    this.target = this.sheetValue === undefined ? undefined : Math.max(0, this.sheetValue);
    this.assumeHiddenNegative();
  }

  /** A sheet that is first read at 0, such as after a restart, may have a hidden negative. */
  private assumeHiddenNegative(): void {
    if (this.sheetValue === 0)
      this.hiddenNegative = { value: this.negativeBarValue, isOverwriteSent: false };
  }

  setTarget(value: number): void {
    this.target = value;
    this.writeSheetIfStale();
    this.pollUntilSynchronized();
  }

  /**
   * Expects the script's own write of `value`. The sheet processes a read after the write, so the
   * read confirms whether the write took effect.
   */
  private readonly expectOwnWrite = withErrorHandler(async (value: number, timeoutMs: number) => {
    const stopExpecting = this.pendingSheetWrites.expect(value, timeoutMs, { isOwnWrite: true });
    const { hiddenNegative } = this;
    const readValue = toHp(
      await tryReadNamedSheetValue(this.characterId, VALUE_NAMES[this.link].itemName),
    );
    this.callbacks.detectSheetChanges();
    if (readValue === undefined) return;
    if (this.sheetValue === value) stopExpecting();
    // A read returns the hidden -9 until a write has replaced it.
    if (this.hiddenNegative === hiddenNegative && readValue >= 0) this.hiddenNegative = undefined;
  });

  private writeSheetIfStale(): void {
    const { target, hiddenNegative } = this;
    if (target === undefined || target === this.failedValue) return;
    const needsOverwrite = !!hiddenNegative && !hiddenNegative.isOverwriteSent;
    if (this.expectedSheetValue === target && !needsOverwrite) return;
    if (hiddenNegative) hiddenNegative.isOverwriteSent = true;
    this.callbacks.writeToSheet(target);
    this.expectOwnWrite(target, SHEET_TIMEOUTS_MS.lateWriteWindow);
  }

  private writeStaleBars(target: number): void {
    let isWriteExpected = false;
    for (const linkedBar of findLinkedBars(this.characterId, this.link)) {
      const observer = this.getObserver(linkedBar.token);
      if (observer.needsPolling) this.observeBar(linkedBar);
      // A queued edit is about to change `target`.
      if (!this.editQueue.isEmpty) return;
      if (!observer.writeIfStale(linkedBar, target)) continue;
      // A write to a bar may reach the sheet too, and late.
      if (!isWriteExpected) this.expectOwnWrite(target, SHEET_TIMEOUTS_MS.barToSheet);
      isWriteExpected = true;
    }
  }

  private get isSynchronized(): boolean {
    return (
      this.sheetValue === this.target &&
      ![...this.observersByTokenId.values()].some((observer) => observer.needsPolling)
    );
  }

  private pollUntilSynchronized(): void {
    const wasIdle = this.elapsedMs === undefined;
    this.callbacks.recordStaleValue(this.sheetValue === this.target ? undefined : this.sheetValue);
    if (wasIdle && this.isSynchronized) return;
    this.elapsedMs = 0;
    if (wasIdle) this.schedulePoll(SHEET_TIMEOUTS_MS.pollInterval);
  }

  /**
   * Polls until the sheet and the bars agree, or `writeTimeout` elapses. Bars are written after the
   * sheet, so that while both have the old value, an edit of either has the same baseline.
   */
  private schedulePoll(delayMs: number): void {
    scheduleTimeout(delayMs, () => {
      this.callbacks.detectSheetChanges();
      const elapsedMs = (this.elapsedMs ?? 0) + delayMs;
      this.elapsedMs = elapsedMs;
      const { target } = this;
      if (target !== undefined && this.editQueue.isEmpty) {
        this.writeSheetIfStale();
        if (this.sheetValue === target || elapsedMs >= SHEET_TIMEOUTS_MS.barWriteDelay)
          this.writeStaleBars(target);
      }
      if (!this.isSynchronized && elapsedMs < SHEET_TIMEOUTS_MS.writeTimeout) {
        const backoffFactor = elapsedMs < SHEET_TIMEOUTS_MS.barWriteDelay ? 1 : POLL_BACKOFF_FACTOR;
        return this.schedulePoll(backoffFactor * SHEET_TIMEOUTS_MS.pollInterval);
      }
      this.elapsedMs = undefined;
      if (target === undefined || this.sheetValue === target || this.failedValue === target) return;
      this.failedValue = target;
      reportFailedWrite(this.characterId, `set ${VALUE_NAMES[this.link].label} to ${target}`);
    });
  }
}
