import { cloneJson } from "../util/json.ts";
import type { ChatMessage } from "./objects.ts";

// `!hk trace` logs the events and calls between Roll20 and the script to the Mod console.

const MAX_VALUE_LENGTH = 1500;
/** The subset that is logged, because a Roll20 token has about 100 properties. */
const TRACED_TOKEN_PROPERTY_PATTERN =
  /^(_id|_pageid|name|represents|layer|statusmarkers|bar\d_(value|max|link))$/;

let isTracing = false;

export function setTracing(isEnabled: boolean): void {
  isTracing = isEnabled;
  const { sandboxVersion, nodeVersion } = Campaign();
  logTrace("started", { version: VERSION, sandboxVersion, nodeVersion });
}

/**
 * Keeps the small parts of a large `value`, such as a 110 KB attribute, and replaces large objects
 * below `depth` levels with their length.
 */
function truncateValue(value: unknown, depth = 2): unknown {
  const jsonLength = JSON.stringify(value).length;
  if (typeof value === "string" && jsonLength > MAX_VALUE_LENGTH)
    return `${value.slice(0, MAX_VALUE_LENGTH)}...`;
  if (typeof value !== "object" || value === null) return value;
  const isToken = "_type" in value && value._type === "graphic";
  if (jsonLength <= MAX_VALUE_LENGTH && !isToken) return value;
  if (!depth) return `(${jsonLength} characters)`;
  const entries = Object.entries(value).filter(
    ([key]) => !isToken || TRACED_TOKEN_PROPERTY_PATTERN.test(key),
  );
  return Object.fromEntries(entries.map(([key, child]) => [key, truncateValue(child, depth - 1)]));
}

/** Logs `values` as JSON, so that "5" and 5 are distinguishable. */
export function logTrace(label: string, ...values: unknown[]): void {
  if (!isTracing) return;
  const time = new Date().toISOString().slice(11, 23);
  const texts = cloneJson(values).map((value) => JSON.stringify(truncateValue(value)));
  log(`HardKnocks trace ${time} ${label} ${texts.join(" ")}`);
}

/**
 * Removes users' conversation, including the text around an inline roll, because traces are posted
 * publicly. Returns `undefined` if nothing of `message` may be logged.
 */
function redactChatMessage(message: ChatMessage): ChatMessage | undefined {
  const { type, who, playerid, content, inlinerolls, rolltemplate } = message;
  const isFromThisScript = playerid === "API" && who === "HardKnocks";
  if (isFromThisScript || /^api$|rollresult$|^advancedroll$/.test(type)) return message;
  if (!inlinerolls?.length) return undefined;
  if (rolltemplate) return message;
  return { ...message, content: content.match(/\$\[\[\d+\]\]/g)?.join(" ") ?? "" };
}

export function traceEvent(event: string, args: unknown[]): void {
  if (event !== "chat:message") return logTrace("heard", event, ...args);
  const message = isTracing && redactChatMessage(args[0] as ChatMessage);
  if (message) logTrace("heard", event, message);
}

/** Logs the asynchronous Roll20 `call`, and then its result or error. */
export function traceCall(
  name: string,
  args: unknown[],
  call: () => Promise<unknown>,
): Promise<unknown> {
  if (!isTracing) return call();
  logTrace(name, ...args);
  const result = Promise.resolve(call());
  result.then(
    (value) => logTrace(`${name} gave`, ...args, value),
    (error) => logTrace(`${name} failed`, ...args, String(error)),
  );
  return result;
}
