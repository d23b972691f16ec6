import { writeAttribute } from "../../../roll20/characters.ts";
import { scheduleTimeout } from "../../../roll20/sandbox.ts";
import { TtlMap } from "../../../roll20/ttl-map.ts";
import { type ResourceValues, withResourceValues } from "../resources.ts";
import {
  getWritableValues,
  readSheetStore,
  withWritableValues,
  type WritableStoreValues,
} from "../store.ts";
import { SHEET_TIMEOUTS_MS } from "./timings.ts";

type ValueName = keyof WritableStoreValues;

interface StoreWriterCallbacks {
  /** Whether a new HP has yet to reach the sheet. A write of `store` would restore the old HP. */
  isHpWriteInFlight(): boolean;
  /** Detects changes in `store`: external edits before a write, and the script's own after it. */
  detectSheetChanges(options: { isOwnWrite: boolean }): void;
}

/**
 * Writes the death save boxes, the temporary HP and Resources. The script and the sheet each save
 * all of `store`, so one can overwrite the other: a lost update. The script delays each write by
 * `storeWriteDelay`, and retries if its update is still lost.
 *
 *    ms  event                                             failures in `store`
 *     0  the script ticks a failure                         1
 *   100  the sheet saves an edit of AC, from its old copy   0  back at the old value: a lost update
 *   600  the script writes again                            1
 */
export class SheetStoreWriter {
  private queuedValues: Partial<WritableStoreValues> = {};
  private readonly recentWrites = new TtlMap<{ previousValue: number; value: number }>(
    SHEET_TIMEOUTS_MS.lostUpdateWindow,
  );
  private queuedResources?: { values: ResourceValues; resolve(): void };
  private isFlushScheduled = false;
  private postponementCount = 0;

  constructor(
    private readonly characterId: string,
    private readonly callbacks: StoreWriterCallbacks,
  ) {}

  getQueuedValue(name: ValueName): number | undefined {
    return this.queuedValues[name];
  }

  queueWrite(values: Partial<WritableStoreValues>): void {
    Object.assign(this.queuedValues, values);
    this.scheduleFlush();
  }

  /** Resolves once `store` is written. The caller awaits each call, and retries a lost update. */
  writeResources(values: ResourceValues): Promise<void> {
    return new Promise((resolve) => {
      this.queuedResources = { values, resolve };
      this.scheduleFlush();
    });
  }

  private scheduleFlush(): void {
    if (!this.isFlushScheduled)
      scheduleTimeout(SHEET_TIMEOUTS_MS.storeWriteDelay, () => this.flush());
    this.isFlushScheduled = true;
  }

  /**
   * Returns `true` once if the sheet has reverted the script's write: for example, the script wrote
   * 3 temporary HP over 8, and `currentTempHp` is 8 again.
   */
  takeLostTempUpdate(currentTempHp: number): boolean {
    return (
      this.recentWrites.get("tempHp")?.previousValue === currentTempHp &&
      !!this.recentWrites.take("tempHp")
    );
  }

  /** Queues the boxes' lost updates again, and returns `values` as if none had been lost. */
  retryLostUpdates(values: WritableStoreValues): WritableStoreValues {
    const corrected = { ...values };
    for (const name of ["successes", "failures", "open"] as const) {
      const write = this.recentWrites.get(name);
      if (write?.previousValue !== values[name]) continue;
      this.recentWrites.set(name, write);
      corrected[name] = write.value;
      this.queueWrite({ [name]: this.queuedValues[name] ?? write.value });
    }
    return corrected;
  }

  private flush(): void {
    if (this.callbacks.isHpWriteInFlight()) {
      this.postponementCount++;
      const postponedMs = this.postponementCount * SHEET_TIMEOUTS_MS.storeWriteDelay;
      if (postponedMs < SHEET_TIMEOUTS_MS.barToSheet)
        return scheduleTimeout(SHEET_TIMEOUTS_MS.storeWriteDelay, () => this.flush());
    }
    this.callbacks.detectSheetChanges({ isOwnWrite: false });
    const store = readSheetStore(this.characterId);
    const values = this.queuedValues;
    const resources = this.queuedResources;
    this.queuedValues = {};
    this.queuedResources = undefined;
    this.isFlushScheduled = false;
    this.postponementCount = 0;
    resources?.resolve();
    if (!store) return;
    const previousValues = getWritableValues(store);
    for (const name of Object.keys(values) as ValueName[]) {
      this.recentWrites.take(name);
      if (values[name] === previousValues[name]) delete values[name];
      else
        this.recentWrites.set(name, { previousValue: previousValues[name], value: values[name]! });
    }
    if (resources || Object.keys(values).length) {
      const baseStore = resources ? withResourceValues(store, resources.values) : store;
      writeAttribute(this.characterId, "store", { current: withWritableValues(baseStore, values) });
    }
    this.callbacks.detectSheetChanges({ isOwnWrite: true });
  }
}
