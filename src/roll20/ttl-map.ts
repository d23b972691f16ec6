import { scheduleTimeout } from "./sandbox.ts";

/** A map whose entries expire `ttlMs` after they are set. */
export class TtlMap<Value = true> {
  private readonly entries = new Map<string, { value: Value }>();

  constructor(private readonly ttlMs: number) {}

  set(key: string, value: Value): void {
    const entry = { value };
    this.entries.set(key, entry);
    scheduleTimeout(this.ttlMs, () => {
      if (this.entries.get(key) === entry) this.entries.delete(key);
    });
  }

  get(key: string): Value | undefined {
    return this.entries.get(key)?.value;
  }

  /** Removes the entry for `key`, and returns its value. */
  take(key: string): Value | undefined {
    const value = this.get(key);
    this.entries.delete(key);
    return value;
  }
}
