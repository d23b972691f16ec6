import { writeComputed } from "../../../roll20/characters.ts";
import type { Roll20Object } from "../../../roll20/objects.ts";
import { getCharacterTokens, readBar } from "../../../roll20/tokens.ts";
import { getStaleSheetHp, setStaleSheetHp } from "../../../state/write-records.ts";
import { noop } from "../../../util/function.ts";
import { getInvalidText, toFieldHp } from "../../../util/number.ts";
import { EditQueue, PAIRED_CHANGE_WINDOW_MS, TOOL_WRITE_WINDOW_MS } from "../../edit-queue.ts";
import { findLinkedBar, findLinkedBars } from "../../links.ts";
import type { HitPointsSource, HpValues } from "../../sheet.ts";
import { SheetAndBarsValue } from "./linked-value.ts";
import type { SheetStoreWriter } from "./store-writer.ts";

interface ParentSheet {
  detectVolatileChanges(): void;
  refreshCache(): void;
  /** Settles when the latest read of the maximum HP has. */
  maxHpRead?: Promise<unknown>;
  writer: SheetStoreWriter;
}

/** HP and temporary HP on the 2024 sheet, and in the bars that are linked to them. */
export class HitPoints2024 implements HitPointsSource {
  readonly stopsAtZero = true;
  readonly editQueue = new EditQueue(this.characterId);
  private readonly hp = new SheetAndBarsValue(this.characterId, "hp", this.editQueue, {
    detectSheetChanges: () => this.sheet.detectVolatileChanges(),
    // `setSheetItem` may never take effect for `hp`. A failed write is detected by its timeout.
    writeToSheet: (hp) => void writeComputed(this.characterId, "hp", hp).catch(noop),
    handleEdit: (from, to, alternativeFrom) => this.queueHpEdit(from, to, alternativeFrom),
    handleText: (text) => this.editQueue.add({ type: "text", field: "hp", text }),
    recordStaleValue: (staleValue) => setStaleSheetHp(this.characterId, staleValue),
  });
  private readonly tempHp = new SheetAndBarsValue(this.characterId, "temp", this.editQueue, {
    detectSheetChanges: () => this.sheet.detectVolatileChanges(),
    writeToSheet: (tempHp) => this.sheet.writer.queueWrite({ tempHp }),
    handleEdit: (from, to) =>
      this.editQueue.add({ type: "temp", from, to }, to ? 0 : TOOL_WRITE_WINDOW_MS),
    handleText: (text) =>
      this.editQueue.add(text ? { type: "text", field: "tempHp", text } : { type: "display" }),
    recordStaleValue: noop,
  });
  private maxHp?: number;
  /** A bar's maximum while it is not numeric. */
  private maxHpText?: string;
  private sheetTempHp = 0;
  /** While `true`, the next HP becomes the baseline, and is neither damage nor healing. */
  private isFirstReading = true;

  constructor(
    private readonly characterId: string,
    private readonly sheet: ParentSheet,
  ) {}

  get isWriteInFlight(): boolean {
    return this.hp.isWriteInFlight || this.tempHp.isBarEditInFlight;
  }

  private queueHpEdit(from: number, to: number, alternativeFrom: number | undefined): void {
    this.isFirstReading = false;
    const edit = { type: "hp", from, to, alternativeFrom } as const;
    // A tool may raise the maximum next, which only a slow read reveals.
    if (to > from)
      return this.editQueue.add(edit, TOOL_WRITE_WINDOW_MS, () => this.sheet.maxHpRead);
    // More events of the same edit may follow: Beyond20 clears the temporary HP after a hit, a bar
    // shows -9 after the sheet's 0, and a natural 20's roll arrives after its 1 HP.
    const mayClearTempHp = to < from && (this.tempHp.target ?? 0) > 0;
    const pairedDelayMs = to === 0 || to === 1 ? PAIRED_CHANGE_WINDOW_MS : 0;
    const delayMs = mayClearTempHp ? TOOL_WRITE_WINDOW_MS : pairedDelayMs;
    this.editQueue.add(edit, delayMs);
  }

  observeSheetValues(
    hp: number | undefined,
    tempHp: number,
    { hasStoreChanged }: { hasStoreChanged: boolean },
  ): void {
    const isLostUpdate = this.sheet.writer.takeLostTempUpdate(tempHp);
    if (isLostUpdate) this.tempHp.handleLostUpdate(tempHp);
    // A write to clear 5 temporary HP was queued, but the sheet's Damage box has spent them on a
    // new hit. That hit was 5 larger than the change in HP.
    const wasSpent =
      tempHp === 0 && this.sheetTempHp > 0 && this.sheet.writer.getQueuedValue("tempHp") === 0;
    if (wasSpent) this.editQueue.add({ type: "temp", from: this.sheetTempHp, to: 0 });
    // One bar cannot change both HP and temporary HP, so if both changed, the sheet was edited.
    const mayBeFromBar = isLostUpdate || tempHp === this.sheetTempHp;
    this.sheetTempHp = tempHp;
    this.tempHp.observeSheetValue(tempHp);
    const hasHpChanged = hp !== this.hp.sheetValue;
    if (hp !== undefined) this.hp.observeSheetValue(hp, { mayBeFromBar });
    if (hasStoreChanged) this.hp.expectHiddenNegative({ hasValueChanged: hasHpChanged });
  }

  setMaxHp(maxHp: number | undefined): void {
    if (maxHp === undefined || maxHp === this.maxHp) return;
    this.maxHp = maxHp;
    this.editQueue.add({ type: "display" });
  }

  /**
   * On the first reading, a bar's -9 takes precedence over the sheet's 0. If the sandbox stopped
   * before the script's write took effect, the sheet's value is stale, and this is `undefined`.
   */
  private get reportedHp(): number | undefined {
    const { target, negativeBarValue } = this.hp;
    if (!this.isFirstReading) return target;
    return target === getStaleSheetHp(this.characterId) ? undefined : (negativeBarValue ?? target);
  }

  read(): HpValues {
    const [linkedBar] = this.maxHp === undefined ? findLinkedBars(this.characterId, "hp") : [];
    const maxHp = this.maxHp ?? (linkedBar && readBar(linkedBar.token, linkedBar.bar, "max"));
    return { hp: this.reportedHp, maxHp, tempHp: this.tempHp.target };
  }

  detectChanges(): boolean {
    this.sheet.detectVolatileChanges();
    const tokens = getCharacterTokens(this.characterId);
    this.tempHp.observeBars(tokens);
    this.hp.observeBars(tokens);
    const to = this.reportedHp;
    if (this.isFirstReading && to !== undefined) this.editQueue.add({ type: "hp", from: null, to });
    return !this.editQueue.isEmpty;
  }

  detectChangesAndRead(): HpValues {
    this.detectChanges();
    return this.read();
  }

  handleBarChange(token: Roll20Object, bar: number, prevValue: unknown): void {
    const linkedValue = bar === findLinkedBar(token, "hp") ? this.hp : this.tempHp;
    linkedValue.observeBar({ token, bar }, toFieldHp(prevValue));
  }

  handleMaxHpChange(token: Roll20Object, bar: number): void {
    const rawMaxHp = token.get(`bar${bar}_max`);
    const text = getInvalidText(rawMaxHp);
    if (text && text !== this.maxHpText) this.editQueue.add({ type: "text", field: "maxHp", text });
    this.maxHpText = text;
    this.setMaxHp(toFieldHp(rawMaxHp));
    this.sheet.refreshCache();
  }

  addToken(token: Roll20Object): void {
    this.hp.addToken(token);
    this.tempHp.addToken(token);
  }

  resetBaseline(): void {
    this.sheet.detectVolatileChanges();
    this.editQueue.drain();
    this.hp.resetBaseline();
    this.tempHp.resetBaseline();
    this.isFirstReading = true;
  }

  write(hp: number, tempHp: number): void {
    this.isFirstReading = false;
    this.hp.setTarget(Math.max(0, hp));
    this.tempHp.setTarget(tempHp);
    // Update a queued write, so that its older value does not overwrite a later edit.
    if (this.sheet.writer.getQueuedValue("tempHp") !== undefined)
      this.sheet.writer.queueWrite({ tempHp });
  }
}
