import { scheduleTimeout } from "../../../roll20/sandbox.ts";
import { getLast } from "../../../util/array.ts";

interface PendingWrite {
  value: number;
  isOwnWrite: boolean;
}

/**
 * Values that are expected to arrive at a sheet or a bar. When 25 is typed in a bar, it propagates
 * to the sheet. That change belongs to the same hit, and must not be recorded as a second one.
 */
export class PendingWrites {
  private writes: PendingWrite[] = [];
  private readonly mayClampToZero: boolean;

  /** With `mayClampToZero`, a negative value can arrive as 0. */
  constructor({ mayClampToZero = false } = {}) {
    this.mayClampToZero = mayClampToZero;
  }

  /**
   * Expects `value` for `timeoutMs`. `isOwnWrite` marks a write by the script. Returns a function
   * that removes this write and the earlier ones, because a write of 25 over 25 raises no event.
   */
  expect(value: number, timeoutMs: number, { isOwnWrite = false } = {}): () => void {
    const newWrite = { value, isOwnWrite };
    this.writes.push(newWrite);
    scheduleTimeout(timeoutMs, () => {
      this.writes = this.writes.filter((write) => write !== newWrite);
    });
    return () => this.writes.splice(0, this.writes.indexOf(newWrite) + 1);
  }

  /**
   * Returns whether `value` was expected, and removes its write and the earlier ones: if 25, 20 and
   * 15 are pending and 20 arrives, only 15 remains. An earlier write by the script remains pending,
   * because a value from a bar can arrive before it.
   */
  acknowledge(value: number): boolean {
    const mayBeClamped = this.mayClampToZero && value === 0;
    const matchIndex = this.writes.findIndex(
      (write) => write.value === value || (mayBeClamped && write.value < 0),
    );
    const isOwnMatch = this.writes[matchIndex]?.isOwnWrite;
    this.writes = this.writes.filter(
      (write, index) => index > matchIndex || (write.isOwnWrite && !isOwnMatch),
    );
    return matchIndex >= 0;
  }

  isExpected(value: number): boolean {
    return this.writes.some((write) => write.value === value);
  }

  hasValueOtherThan(value: number | undefined): boolean {
    return this.writes.some((write) => write.value !== value);
  }

  get latestValue(): number | undefined {
    return getLast(this.writes)?.value;
  }
}
