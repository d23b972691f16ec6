import { noop } from "../util/function.ts";
import type { ObjectProperties } from "./objects.ts";
import { traceEvent } from "./trace.ts";

let unhandledErrorHandler: (error: unknown) => void = noop;

export function setUnhandledErrorHandler(handler: (error: unknown) => void): void {
  unhandledErrorHandler = handler;
}

export function logLine(message: string): void {
  log(`HardKnocks: ${message}`);
}

export function logVersion(): void {
  log(`-=> HardKnocks v${VERSION} <=-`);
}

export function reportUnhandledError(error: unknown): void {
  logLine(String((error as Error | undefined)?.stack ?? error));
  try {
    unhandledErrorHandler(error);
  } catch {
    logLine("the fault could not be whispered to the GM.");
  }
}

/**
 * Passes exceptions and rejections from `handler` to `handleError`. An unhandled one stops every
 * script in the game.
 */
export function withErrorHandler<Args extends unknown[]>(
  handler: (...args: Args) => unknown,
  handleError: (error: unknown) => void = reportUnhandledError,
): (...args: Args) => void {
  return (...args) => {
    try {
      Promise.resolve(handler(...args)).catch(handleError);
    } catch (error) {
      handleError(error);
    }
  };
}

/** Wraps `handler` with `withErrorHandler`, and logs each call for `!hk trace`. */
export function withEventTracing<Args extends unknown[]>(
  event: string,
  handler: (...args: Args) => unknown,
): (...args: Args) => void {
  return withErrorHandler((...args) => {
    traceEvent(event, args);
    return handler(...args);
  });
}

export function addEventHandler<Args extends unknown[]>(
  event: string,
  handler: (...args: Args) => unknown,
): void {
  on(event, withEventTracing(event, handler));
}

export function scheduleTimeout(delayMs: number, task: () => unknown): void {
  setTimeout(withErrorHandler(task), delayMs);
}

export function sleep(delayMs: number): Promise<undefined> {
  return new Promise((resolve) => scheduleTimeout(delayMs, () => resolve(undefined)));
}

/** Resolves to the value of `promise`, or to `undefined` on rejection or after `timeoutMs`. */
export function withTimeout<T>(timeoutMs: number, promise: Promise<T>): Promise<T | undefined> {
  return Promise.race([promise.catch(noop), sleep(timeoutMs)]);
}

export const rollDie = (sides: number): number => randomInteger(sides);

/** Roll20's `state`, which every script shares. */
export const getGlobalState = (): ObjectProperties => state;

export function getOneClickOptions(): ObjectProperties {
  return (typeof globalconfig === "undefined" ? undefined : globalconfig?.hardknocks) ?? {};
}

let sandboxVersion: string | undefined;

/**
 * Sandbox 1.0, also labelled "default", returns defaults for the 2024 sheet instead of its actual
 * values.
 */
export function isOldSandbox(): boolean {
  sandboxVersion ??= Campaign().sandboxVersion ?? "1.0";
  return /^(1\.0|default)$/i.test(sandboxVersion);
}
