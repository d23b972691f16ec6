import { TtlMap } from "../../roll20/ttl-map.ts";
import type { BoxCounts } from "../../rules/creature.ts";
import type { EditQueue } from "../edit-queue.ts";
import { BOX_KINDS } from "../shared-fields.ts";
import type { DeathSaveBoxes } from "../sheet.ts";
import type { WritableStoreValues } from "./store.ts";
import type { SheetStoreWriter } from "./sync/store-writer.ts";
import { SHEET_TIMEOUTS_MS } from "./sync/timings.ts";

/** The sheet's counts can exceed 3. */
const clampBoxCount = (count: number): number => Math.max(0, Math.min(3, count));

/**
 * The death save boxes: two counts in `store`, which the sheet displays only while `open` is set.
 */
export class Boxes2024 implements DeathSaveBoxes {
  private lastValues?: WritableStoreValues;
  private readonly expectedTick = new TtlMap(2 * SHEET_TIMEOUTS_MS.tickWindow);

  constructor(
    private readonly editQueue: EditQueue,
    private readonly writer: SheetStoreWriter,
  ) {}

  get tickedCounts(): BoxCounts {
    return {
      successes: clampBoxCount(this.lastValues?.successes ?? 0),
      failures: clampBoxCount(this.lastValues?.failures ?? 0),
    };
  }

  observeSheetValues(current: WritableStoreValues, { isOwnWrite }: { isOwnWrite: boolean }): void {
    const previous = this.lastValues;
    this.lastValues = current;
    if (!previous || isOwnWrite) return;
    const editedKinds = BOX_KINDS.filter((kind) => current[kind] !== previous[kind]);
    if (previous.open && !current.open) {
      // The Stabilize button closes the boxes, and may clear them. So does healing, whose HP change
      // arrives as a separate event.
      this.editQueue.add({ type: "stabilize" }, SHEET_TIMEOUTS_MS.tickWindow);
    } else if (
      editedKinds.some((kind) => current[kind] > previous[kind]) &&
      this.expectedTick.take("")
    ) {
      this.editQueue.add({ type: "display" });
    } else if (editedKinds.length) {
      const boxes = Object.fromEntries(
        editedKinds.map((kind) => [kind, clampBoxCount(current[kind])]),
      );
      this.editQueue.add({ type: "boxes", boxes }, SHEET_TIMEOUTS_MS.tickWindow);
    }
  }

  expectTick(): void {
    const queuedTick = this.editQueue.remove(({ type }) => type === "boxes");
    if (!queuedTick) this.expectedTick.set("", true);
  }

  write(boxes: BoxCounts, { isDown }: { isDown: boolean }): void {
    const target = { ...boxes, open: Number(isDown) };
    const isAtTarget = (name: keyof typeof target): boolean =>
      (this.writer.getQueuedValue(name) ?? this.lastValues?.[name] ?? 0) === target[name];
    if (!BOX_KINDS.every(isAtTarget) || !isAtTarget("open")) this.writer.queueWrite(target);
  }
}
