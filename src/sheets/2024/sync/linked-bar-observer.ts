import { scheduleTimeout } from "../../../roll20/sandbox.ts";
import { isTokenInitializing, writeToken } from "../../../roll20/tokens.ts";
import { coerceToNumber, toFieldHp } from "../../../util/number.ts";
import type { LinkedBar } from "../../links.ts";
import { PendingWrites } from "./pending-writes.ts";
import { SHEET_TIMEOUTS_MS } from "./timings.ts";

/** How a bar has changed since it was last observed. */
type BarChange =
  | { type: "unchanged" }
  /** A value has propagated to the bar. No user typed it there. */
  | { type: "propagated" }
  /** If `isOnSheet`, the sheet has just taken `text` as a total, as it may take "+5". */
  | { type: "text"; text: string; isOnSheet: boolean }
  /** The bar shows -9 for a hit that the sheet has clamped to 0. */
  | { type: "overflow"; to: number }
  | { type: "edit"; from: number; to: number };

interface ObserverCallbacks {
  /** Returns the value that the bar should converge to. */
  getTarget(): number | undefined;
  /** Reads the sheet, which may have changed without an event and propagated to the bar. */
  detectSheetChanges(): void;
}

const getRawValue = ({ token, bar }: LinkedBar): unknown => token.get(`bar${bar}_value`);

/** Observes one linked bar, and distinguishes an edit from a late pending write from the sheet. */
export class LinkedBarObserver {
  lastValue?: number;
  private hasText = false;
  private mayOverflow = false;
  private readonly pendingWrites = new PendingWrites();

  constructor(private readonly callbacks: ObserverCallbacks) {}

  /** Records the bar's value without reporting an edit. `writeIfStale` corrects a stale value. */
  syncValue(linkedBar: LinkedBar): void {
    this.lastValue = toFieldHp(getRawValue(linkedBar));
  }

  /** Expects `value` even if the bar has it now: a user may type before the write arrives. */
  expectValue(value: number): void {
    this.pendingWrites.expect(value, SHEET_TIMEOUTS_MS.sheetToBar);
  }

  /** Call when the sheet reaches 0: the bar may still receive the unclamped, negative value. */
  expectOverflow(): void {
    this.mayOverflow = (this.lastValue ?? 0) > 0;
    scheduleTimeout(SHEET_TIMEOUTS_MS.overflowWindow, () => (this.mayOverflow = false));
  }

  private get isStale(): boolean {
    return this.lastValue !== this.callbacks.getTarget() || this.hasText;
  }

  /** A pending write may raise no event, so the bar is polled while an outdated one can arrive. */
  get needsPolling(): boolean {
    return this.isStale || this.pendingWrites.hasValueOtherThan(this.callbacks.getTarget());
  }

  /** `prevValue` is the previous value that the event reports, or `undefined` without an event. */
  detectChange(linkedBar: LinkedBar, prevValue?: number): BarChange {
    const rawValue = getRawValue(linkedBar);
    const value = toFieldHp(rawValue);
    const isNew = this.lastValue === undefined || isTokenInitializing(linkedBar.token);
    const hadText = this.hasText;
    this.hasText = value === undefined;
    if (value === undefined) {
      if (hadText || isNew) return { type: "unchanged" };
      const text = String(rawValue).trim();
      const isOnSheet = this.pendingWrites.isExpected(Math.max(0, coerceToNumber(text) ?? NaN));
      return { type: "text", text, isOnSheet };
    }
    if (value === this.lastValue) return { type: "unchanged" };

    if (prevValue !== undefined && prevValue !== value) this.recordSilentPropagation(prevValue);
    if (!this.pendingWrites.isExpected(value)) this.callbacks.detectSheetChanges();
    return this.recordValue(value, { isNew });
  }

  /**
   * With a `lastValue` of 30, 27 may have propagated to the bar without an event. An event from a
   * `prevValue` of 27 to 22 is then 5 damage.
   */
  private recordSilentPropagation(prevValue: number): void {
    if (prevValue === this.lastValue) return;
    if (this.pendingWrites.acknowledge(prevValue) || prevValue === this.callbacks.getTarget())
      this.lastValue = prevValue;
  }

  private recordValue(to: number, { isNew }: { isNew: boolean }): BarChange {
    const from = this.lastValue;
    const isOverflow = to < 0 && this.mayOverflow;
    this.lastValue = to;
    this.mayOverflow &&= to > 0;
    // An edit that is mistaken for a pending write is still recorded when it reaches the sheet.
    const isExpected = this.pendingWrites.acknowledge(to) || to === this.callbacks.getTarget();
    if (isExpected || from === undefined || isNew) return { type: "propagated" };
    return isOverflow ? { type: "overflow", to } : { type: "edit", from, to };
  }

  /** Writes `value` to a stale bar, unless an overflow may arrive. Returns whether it wrote. */
  writeIfStale({ token, bar }: LinkedBar, value: number): boolean {
    if (!this.isStale || this.mayOverflow) return false;
    this.lastValue = value;
    this.hasText = false;
    writeToken(token, { [`bar${bar}_value`]: value });
    return true;
  }
}
