// The self-test's only access to HardKnocks: its commands, their replies and `HardKnocks.status`.
import { PUBLIC_AUDIENCE, sendMessage } from "../roll20/chat.ts";
import type { ChatMessage } from "../roll20/objects.ts";
import { SCRIPT_PLAYER_ID } from "../roll20/players.ts";
import { withTimeout } from "../roll20/sandbox.ts";
import { getInstalledScriptApi } from "../roll20/scripts.ts";
import type { CreatureStatus } from "../rules/display/status.ts";
import type { MarkerName, Settings } from "../rules/settings.ts";
import { TIMEOUT_MS } from "./polling.ts";

export type SettingName = keyof Settings;

/** HardKnocks is not installed, or has not answered within `TIMEOUT_MS`. */
export class HardKnocksUnavailableError extends Error {}

const messageListeners = new Set<(content: string) => void>();

export function handleScriptMessage({ playerid, content }: ChatMessage): void {
  if (playerid === SCRIPT_PLAYER_ID) for (const listener of messageListeners) listener(content);
}

/** Sends `command`, and resolves to the first value that `parseReply` finds in a script's message. */
async function sendAndParseReply(
  command: string,
  parseReply: (content: string) => string | undefined,
): Promise<string> {
  let listener: (content: string) => void;
  const replyPromise = new Promise<string>((resolve) => {
    listener = (content) => {
      const value = parseReply(content);
      if (value !== undefined) resolve(value);
    };
    messageListeners.add(listener);
  });
  sendMessage(PUBLIC_AUDIENCE, command);
  const reply = await withTimeout(TIMEOUT_MS, replyPromise);
  messageListeners.delete(listener!);
  if (reply === undefined) throw new HardKnocksUnavailableError(`"${command}" got no answer.`);
  return reply;
}

/** Resolves when `command` has reached every script, so that a later `getStatus` includes it. */
export async function sendCommand(command: string): Promise<void> {
  await sendAndParseReply(command, (content) => (content.trim() === command ? "" : undefined));
}

/**
 * A script's write may raise no event. HardKnocks reads the sheets and the tracker again after
 * any other script's command, so this sends one that does nothing.
 */
export const announceWrites = (): Promise<void> => sendCommand("!hk-selftest-wrote");

/** Resolves to `undefined` if `id` is not a creature. */
export async function getStatus(id: string): Promise<CreatureStatus | undefined> {
  const queryStatus = getInstalledScriptApi()?.status as
    ((id: string) => Promise<CreatureStatus | undefined>) | undefined;
  if (!queryStatus) throw new HardKnocksUnavailableError("HardKnocks is not installed.");
  const reply = await withTimeout(
    TIMEOUT_MS,
    queryStatus(id).then((status) => ({ status })),
  );
  if (!reply) throw new HardKnocksUnavailableError("HardKnocks.status got no answer.");
  return reply.status;
}

const decodeEntities = (text: string): string =>
  text.replace(/&#(\d+);/g, (_, code: string) => String.fromCharCode(Number(code)));

/** Each read is a card in the GM's chat, so a run reads each setting once. */
const cachedSettings = new Map<SettingName, string>();

export const invalidateSettings = (): void => cachedSettings.clear();

export async function getSetting(name: SettingName): Promise<string> {
  const pattern = new RegExp(`>${name} is ([^<]*)\\.<`);
  const value =
    cachedSettings.get(name) ??
    decodeEntities(
      await sendAndParseReply(`!hk config ${name}`, (content) => pattern.exec(content)?.[1]),
    );
  cachedSettings.set(name, value);
  return value;
}

/** Returns whether HardKnocks has confirmed `value`. */
export async function setSetting(name: SettingName, value: string): Promise<boolean> {
  cachedSettings.delete(name);
  try {
    await sendAndParseReply(`!hk config ${name} ${value}`, (content) =>
      content.includes(`>${name} is now ${value}.<`) ? value : undefined,
    );
  } catch {
    return false;
  }
  cachedSettings.set(name, value);
  return true;
}

/** A number is a badge. `false` and 0 are no marker. */
export type MarkerValues = Partial<Record<MarkerName, number | boolean>>;

/** Returns `markers` as sorted tags under this game's settings, such as "skull@2". */
export async function getMarkerTags(markers: MarkerValues): Promise<string[]> {
  const tags = new Set<string>();
  for (const [name, value] of Object.entries(markers)) {
    const tag = value ? await getSetting(`marker-${name as MarkerName}`) : "none";
    if (tag !== "none") tags.add(value === true || tag === "dead" ? tag : `${tag}@${value}`);
  }
  return [...tags].sort();
}
