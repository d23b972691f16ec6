import type { ObjectProperties, Roll20Object } from "../roll20/objects.ts";
import { scheduleTimeout } from "../roll20/sandbox.ts";
import { writeToken } from "../roll20/tokens.ts";
import { noop } from "../util/function.ts";
import { getInvalidText, toFieldHp } from "../util/number.ts";
import { toText } from "../util/text.ts";
import { EditQueue, TOOL_WRITE_WINDOW_MS } from "./edit-queue.ts";
import type { HitPointsSource, HpValues } from "./sheet.ts";

/** Some scripts clamp a negative bar to 0 without raising an event. They do so within this time. */
const SILENT_CLAMP_DELAY_MS = 1000;

interface HpFieldReader {
  /** Returns `undefined` if the field does not exist yet. */
  getHp(): unknown;
  getMaxHp(): unknown;
}

interface NumericChange {
  /** The last observed HP, or `null` if there is none. */
  baseline: number | null;
  hp: number;
  /** The previous HP that the event reports. */
  prevHp: number | undefined;
  wasNonNumeric: boolean;
}

/** A bar or an attribute. It stores any typed value, and a write to it is synchronous. */
export interface HpField {
  /** Looks up the object that stores the HP. An event may supply it as `changedObject`. */
  resolve(changedObject?: Roll20Object): HpFieldReader;
  getTempHp(): string;
  setHp(hp: number): void;
  setTempHp(tempHp: number): void;
  /** Writes `hp` to the linked bar of `token`, if that bar has a different value. */
  syncBar(token: Roll20Object, hp: number): void;
}

/**
 * HP that is stored in one field. An edit is the difference from the last observed value, so a
 * duplicate event is a difference of 0, and two simultaneous hits are still two edits.
 */
export class DirectHitPoints implements HitPointsSource {
  readonly stopsAtZero = false;
  readonly editQueue = new EditQueue(this.id);
  /** The last observed HP: `undefined` before the first read, `null` until a number is observed. */
  private lastHp?: number | null;
  private lastTempHp?: string;
  /** The field's value while it is blank or not numeric. */
  private nonNumericText?: string;
  /** The same for the other two fields, where a blank is valid. */
  private tempHpText?: string;
  private maxHpText?: string;
  /** Events during the script's own write are its echo, or another script's reaction to that. */
  private isWriting = false;

  constructor(
    private readonly id: string,
    private readonly field: HpField,
  ) {}

  read(reader = this.field.resolve()): HpValues {
    const tempHp = Math.max(0, toFieldHp(this.lastTempHp ?? this.field.getTempHp()) ?? 0);
    const rawMaxHp = reader.getMaxHp();
    const isMaxBlank = !toText(rawMaxHp).trim();
    const hp = this.lastHp ?? toFieldHp(reader.getHp());
    return { hp, maxHp: isMaxBlank ? 0 : toFieldHp(rawMaxHp), isMaxBlank, tempHp };
  }

  detectChangesAndRead(): HpValues {
    const reader = this.field.resolve();
    this.detectChanges(reader);
    return this.read(reader);
  }

  detectChanges(reader = this.field.resolve()): boolean {
    // If both changed without an event, temporary HP is queued first, so that it absorbs the hit.
    this.detectTempHpChange();
    this.detectHpChange(undefined, reader);
    return !this.editQueue.isEmpty;
  }

  detectTempHpChange(): void {
    const previous = this.lastTempHp;
    const current = this.field.getTempHp();
    const text = previous === current ? undefined : getInvalidText(current);
    const isNewText = text !== this.tempHpText;
    this.tempHpText = previous === undefined ? undefined : text;
    if (this.tempHpText) {
      if (isNewText) this.editQueue.add({ type: "text", field: "tempHp", text: this.tempHpText });
      return;
    }
    this.lastTempHp = current;
    if (previous === undefined || previous === current) return;
    const from = toFieldHp(previous) ?? 0;
    const to = toFieldHp(current) ?? 0;
    // A tool that clears temporary HP may lower the HP next, as part of the same hit.
    this.editQueue.add({ type: "temp", from, to }, to === 0 ? TOOL_WRITE_WINDOW_MS : 0);
  }

  /**
   * `attribute` stores the HP, or has the same name as the one that does. `prev` is `undefined` if
   * it was added or destroyed.
   */
  handleAttributeChange(attribute: Roll20Object, prev: ObjectProperties | undefined): void {
    this.detectHpChange(prev?.current, this.field.resolve(prev && attribute));
    if (prev?.max !== attribute.get("max")) this.handleMaxHpChange();
  }

  /** `prevValue` is the previous value that the event reports, or `undefined` without an event. */
  private detectHpChange(prevValue: unknown, reader = this.field.resolve()): void {
    if (this.isWriting) return;
    const rawValue = reader.getHp();
    const hp = toFieldHp(rawValue);
    const prevHp = toFieldHp(prevValue);
    const baseline = this.lastHp === undefined ? (prevHp ?? null) : this.lastHp;
    this.lastHp = hp ?? baseline;
    if (hp === undefined) return this.recordNonNumericValue(rawValue);

    const wasNonNumeric = this.nonNumericText !== undefined || prevValue === "";
    this.nonNumericText = undefined;
    if (hp !== baseline) this.queueNumericChange({ baseline, hp, prevHp, wasNonNumeric });
  }

  private queueNumericChange({ baseline, hp, prevHp, wasNonNumeric }: NumericChange): void {
    const wasNegative = (baseline ?? 0) < 0;
    if (hp === 0 && wasNegative && prevHp !== baseline)
      return this.editQueue.add({ type: "clamped-to-zero" });
    // -5 typed over a blank, text or another script's 0 was subtracted from 0: it is 5 damage.
    const isRelativeToZero = wasNonNumeric ? hp < 0 : prevHp === 0 && wasNegative;
    this.queueHpEdit(isRelativeToZero ? 0 : baseline, hp);
  }

  private recordNonNumericValue(rawValue: unknown): void {
    const text = toText(rawValue).trim();
    const isEdit = rawValue !== undefined && this.lastHp !== null && text !== this.nonNumericText;
    this.nonNumericText = text;
    if (isEdit) this.editQueue.add({ type: "text", field: "hp", text });
  }

  private queueHpEdit(from: number | null, to: number): void {
    const delta = to - (from ?? to);
    // Beyond20 may clear the temporary HP next, as part of the same hit.
    const mayClearTempHp = delta < 0 && (toFieldHp(this.lastTempHp) ?? 0) > 0;
    // A tool may restore the Hit Dice next, for a long rest, or raise the maximum.
    const delayMs = mayClearTempHp || delta > 0 ? TOOL_WRITE_WINDOW_MS : 0;
    this.editQueue.add({ type: "hp", from, to }, delayMs);
  }

  handleBarChange(token: Roll20Object, bar: number, prevValue: unknown): void {
    const barValue = token.get(`bar${bar}_value`);
    const matchesLastHp =
      this.nonNumericText === undefined && (toFieldHp(barValue) ?? NaN) === this.lastHp;
    // The attribute's value has propagated to the bar, which is not an edit.
    if (barValue !== prevValue && matchesLastHp) return;
    this.detectTempHpChange();
    this.detectHpChange(prevValue);
    if (this.editQueue.isEmpty) this.addToken(token);
  }

  handleMaxHpChange(): void {
    const text = getInvalidText(this.field.resolve().getMaxHp());
    const isNewText = !!text && text !== this.maxHpText;
    this.maxHpText = text;
    this.editQueue.add(isNewText ? { type: "text", field: "maxHp", text } : { type: "display" });
  }

  addToken(token: Roll20Object): void {
    if (typeof this.lastHp === "number" && this.nonNumericText === undefined)
      this.field.syncBar(token, this.lastHp);
  }

  resetBaseline(): void {
    this.editQueue.drain();
    this.lastHp = null;
    this.lastTempHp = undefined;
    this.nonNumericText = undefined;
  }

  write(hp: number, tempHp: number, options: { fillsBlank: boolean }): void {
    this.writeHp(hp, options);
    if (tempHp === (toFieldHp(this.lastTempHp) ?? 0) && !this.tempHpText) return;
    this.lastTempHp = String(tempHp);
    this.tempHpText = undefined;
    this.field.setTempHp(tempHp);
  }

  private writeHp(hp: number, { fillsBlank }: { fillsBlank: boolean }): void {
    // Blank HP means full HP: the compendium gives its monsters only a maximum.
    const staysBlank =
      this.lastHp === null && hp === (toFieldHp(this.field.resolve().getMaxHp()) ?? 0);
    const overwritesText =
      this.nonNumericText !== undefined &&
      this.lastHp !== null &&
      (fillsBlank || this.nonNumericText !== "");
    if ((hp !== this.lastHp && !staysBlank) || overwritesText) {
      this.lastHp = hp;
      this.nonNumericText = undefined;
      this.isWriting = true;
      try {
        this.field.setHp(hp);
      } finally {
        this.isWriting = false;
      }
    } else if (hp < 0) {
      scheduleTimeout(SILENT_CLAMP_DELAY_MS, () => this.detectHpChange(undefined));
    }
  }
}

/** Creates the HP source of a token whose bar is not linked. */
export function createBarHitPoints(
  token: Roll20Object,
  getBarNumber: () => number,
): HitPointsSource {
  return new DirectHitPoints(token.id, {
    resolve: () => ({
      getHp: () => token.get(`bar${getBarNumber()}_value`),
      getMaxHp: () => token.get(`bar${getBarNumber()}_max`),
    }),
    getTempHp: () => "",
    setHp: (hp) => writeToken(token, { [`bar${getBarNumber()}_value`]: hp }),
    setTempHp: noop,
    syncBar: noop,
  });
}
