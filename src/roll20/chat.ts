import { getAllCharacters } from "./characters.ts";
import { getTextProperty } from "./objects.ts";
import { getAllPlayers, getControllingPlayers, isGm } from "./players.ts";
import { scheduleTimeout } from "./sandbox.ts";
import { logTrace } from "./trace.ts";

export const PUBLIC_AUDIENCE = "everyone";
export const GM_AUDIENCE = "gm";
/** `PUBLIC_AUDIENCE`, `GM_AUDIENCE` or a player id. */
export type Audience = string;

export const getAudienceOfPlayer = (playerId: string): Audience =>
  isGm(playerId) ? GM_AUDIENCE : playerId;

/** All invalidations within this delay, as from a module import, cause a single rebuild. */
const ADDRESS_REFRESH_DELAY_MS = 1000;

/** The `/w` argument for each player id. The map is undefined while it is stale. */
let whisperAddresses: Map<string, string | undefined> | undefined = new Map();

/** Call at start-up, and when a name or a controller changes. */
export function invalidateWhisperAddresses(): void {
  // A rebuild reads every character, so it runs ahead of time and not during the next knock-down.
  if (whisperAddresses) scheduleTimeout(ADDRESS_REFRESH_DELAY_MS, getWhisperAddresses);
  whisperAddresses = undefined;
}

function getWhisperAddresses(): Map<string, string | undefined> {
  whisperAddresses ??= buildWhisperAddresses();
  return whisperAddresses;
}

const getWhisperAddress = (audience: Audience): string | undefined =>
  audience === GM_AUDIENCE ? GM_AUDIENCE : getWhisperAddresses().get(audience);

/** A player or character that a whisper can be addressed to. */
interface WhisperTarget {
  name: string;
  /** The comma-separated ids of the players who receive a whisper to `name`. */
  recipientIds: string;
}

function buildWhisperAddresses(): Map<string, string | undefined> {
  const players = getAllPlayers().map((player): WhisperTarget => ({
    name: getTextProperty(player, "_displayname"),
    recipientIds: player.id,
  }));
  const characters = getAllCharacters().map((character): WhisperTarget => ({
    name: getTextProperty(character, "name"),
    recipientIds: getControllingPlayers(character).join(),
  }));
  const targets = [...players, ...characters];
  return new Map(
    players.map(({ recipientIds: playerId }) => [playerId, findWhisperAddress(playerId, targets)]),
  );
}

/**
 * Whispers are addressed by name, which cannot be escaped. Returns a name that contains no chat
 * syntax and reaches only `playerId`, or `undefined` if there is none.
 */
function findWhisperAddress(playerId: string, targets: WhisperTarget[]): string | undefined {
  const ownNames = targets
    .filter(({ recipientIds }) => recipientIds === playerId)
    .map(({ name }) => name);
  const otherNames = targets
    .filter(({ recipientIds }) => recipientIds !== playerId)
    .map(({ name }) => name.toLowerCase());
  const isSafeName = (name: string): boolean => !/^(gm)?$|["\r\n]|\[\[|[@%?&]\{/i.test(name);
  const fullName = ownNames.find(
    (name) => isSafeName(name) && !otherNames.includes(name.toLowerCase()),
  );
  if (fullName) return `"${fullName}"`;
  const firstWord = ownNames[0]!.split(/\s/)[0]!;
  const isAmbiguous = otherNames.some((name) => name.startsWith(firstWord.toLowerCase()));
  return isSafeName(firstWord) && !isAmbiguous ? firstWord : undefined;
}

/** Returns `audience`, or `GM_AUDIENCE` for a player who has no safe whisper address. */
export function getReachableAudience(audience: Audience): Audience {
  return audience === PUBLIC_AUDIENCE || getWhisperAddress(audience) ? audience : GM_AUDIENCE;
}

export function sendMessage(audience: Audience, html: string): void {
  const recipient = getReachableAudience(audience);
  const whisperPrefix = recipient === PUBLIC_AUDIENCE ? "" : `/w ${getWhisperAddress(recipient)} `;
  // `html` is not traced here, because it is traced when its "chat:message" event arrives.
  logTrace("sendChat", whisperPrefix);
  sendChat("HardKnocks", whisperPrefix + html);
}
