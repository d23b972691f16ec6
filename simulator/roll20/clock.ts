interface Timer {
  id: number;
  dueTime: number;
  callback: () => void;
  owner: "roll20" | "script";
}

/** Virtual time. `yieldToPromises` lets every pending promise run between two timers. */
export class VirtualClock {
  now = 0;
  #timers: Timer[] = [];
  #lastTimerId = 0;
  readonly yieldToPromises: () => Promise<unknown>;

  constructor(yieldToPromises: () => Promise<unknown>) {
    this.yieldToPromises = yieldToPromises;
  }

  schedule(
    delayMs: number | undefined,
    callback: () => void,
    owner: Timer["owner"] = "roll20",
  ): number {
    const timer = { id: ++this.#lastTimerId, dueTime: this.now + (delayMs || 0), callback, owner };
    const index = this.#timers.findIndex(({ dueTime }) => dueTime > timer.dueTime);
    this.#timers.splice(index < 0 ? this.#timers.length : index, 0, timer);
    return timer.id;
  }

  cancel(predicate: (timer: Timer) => boolean): void {
    this.#timers = this.#timers.filter((timer) => !predicate(timer));
  }

  get pendingCount(): number {
    return this.#timers.length;
  }

  async advance(durationMs: number): Promise<void> {
    const endTime = this.now + durationMs;
    await this.yieldToPromises();
    for (let timer; (timer = this.#timers[0]) && timer.dueTime <= endTime;) {
      this.#timers.shift();
      this.now = timer.dueTime;
      timer.callback();
      await this.yieldToPromises();
    }
    this.now = endTime;
  }
}
