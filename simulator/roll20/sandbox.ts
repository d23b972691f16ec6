import { VirtualClock } from "./clock.ts";

/** The JavaScript runtime that executes scripts: Node or a browser. */
export interface ScriptHost {
  /** Runs `source`, and returns a function that evaluates an expression in its scope. */
  load(source: string, globals: Record<string, unknown>): (expression: string) => unknown;
  /** Waits for every pending promise. */
  yieldToPromises: () => Promise<unknown>;
}

export type EventHandler = (...args: unknown[]) => unknown;

/** The process that runs a game's scripts: their handlers, timers and `state`. */
export class Sandbox {
  readonly clock: VirtualClock;
  crashError: Error | undefined;
  /** `state` as Roll20 stores it between runs. */
  savedState = "{}";
  readonly #host: ScriptHost;
  #evaluate: ((expression: string) => unknown) | undefined;
  #handlers = new Map<string, EventHandler[]>();

  constructor(host: ScriptHost) {
    this.#host = host;
    this.clock = new VirtualClock(host.yieldToPromises);
  }

  get isRunning(): boolean {
    return this.#evaluate !== undefined;
  }

  get state(): unknown {
    return this.evaluate("state");
  }

  evaluate<Result = unknown>(expression: string): Result {
    if (!this.#evaluate) throw new Error("The sandbox is not running.");
    return this.#evaluate(expression) as Result;
  }

  /** `createGlobals` receives `isAlive`, which returns `false` once this run has ended. */
  protected load(source: string, createGlobals: (isAlive: () => boolean) => object): void {
    this.stop();
    this.crashError = undefined;
    const handlers = this.#handlers;
    const globals = createGlobals(() => handlers === this.#handlers);
    this.#runGuarded(() => {
      this.#evaluate = this.#host.load(source, { ...globals, state: JSON.parse(this.savedState) });
    });
  }

  stop(): void {
    this.savedState = this.snapshotState();
    this.#evaluate = undefined;
    this.#halt();
  }

  snapshotState(): string {
    return this.isRunning ? JSON.stringify(this.state) : this.savedState;
  }

  /** Stops the sandbox, and reverts `state` to `snapshot`. Objects keep their writes. */
  crashAndRollBack(snapshot: string): void {
    this.stop();
    this.savedState = snapshot;
  }

  /** Stops the sandbox, and simulates a copied game, which has every object and no `state`. */
  copyGame(): void {
    this.crashAndRollBack("{}");
  }

  crash(error: unknown): void {
    this.crashError ??= error as Error;
    this.#halt();
  }

  #halt(): void {
    this.#handlers = new Map();
    this.clock.cancel(({ owner }) => owner === "script");
  }

  /** Advances the clock by `durationMs`, and throws if the sandbox has crashed. */
  async wait(durationMs: number): Promise<void> {
    await this.clock.advance(durationMs);
    if (this.crashError) throw new Error(`The sandbox crashed: ${this.crashError.stack}`);
  }

  #runGuarded(task: () => unknown): void {
    try {
      (task() as Partial<Promise<unknown>> | undefined)?.catch?.((error) => this.crash(error));
    } catch (error) {
      this.crash(error);
    }
  }

  bind(event: string, handler: EventHandler): void {
    this.#handlers.set(event, [...(this.#handlers.get(event) ?? []), handler]);
  }

  fire(event: string, ...args: unknown[]): void {
    for (const handler of this.#handlers.get(event) ?? []) {
      if (!this.crashError) this.#runGuarded(() => handler(...args));
    }
  }

  /** Runs a script's `callback` after `delayMs`, unless the sandbox has stopped by then. */
  scheduleScriptTimer(callback: () => unknown, delayMs?: number): number {
    return this.clock.schedule(delayMs, () => this.#runGuarded(callback), "script");
  }
}
