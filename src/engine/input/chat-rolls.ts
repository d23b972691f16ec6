// Determines which creature a roll in chat belongs to, and who could read it.
import type { HtmlContent } from "../../cards/html.ts";
import { NOT_BLIND_TEXT } from "../../cards/notices.ts";
import { PUBLIC_SHEET_ROLL_WARNING } from "../../cards/shared-text.ts";
import { getAllCharacters, getCharacter } from "../../roll20/characters.ts";
import {
  type Audience,
  getAudienceOfPlayer,
  GM_AUDIENCE,
  PUBLIC_AUDIENCE,
} from "../../roll20/chat.ts";
import { type ChatMessage, getTextProperty, type Roll20Object } from "../../roll20/objects.ts";
import { getControllingPlayers, getPlayer, isGm } from "../../roll20/players.ts";
import { type Condition, hasCondition } from "../../rules/creature.ts";
import { hasBlindSaves } from "../../rules/death-rule-registry.ts";
import type { D20Roll } from "../../rules/dice/dice.ts";
import { hasSecretSaves } from "../../rules/display/secrets.ts";
import type { PostedRoll } from "../../sheets/rolls/chat-roll.ts";
import { getSettings } from "../../state/settings.ts";
import { normalizeName } from "../../util/text.ts";
import { getCreatureControllers, getDisplayName, isCreatureHidden } from "../creatures/audience.ts";
import { type CreatureHandle, findManagedHandles } from "../creatures/handles.ts";
import type { LoadedCreature } from "../creatures/loaded-creature.ts";
import type { Job } from "../jobs/job.ts";

/** The fields of a posted roll that identify who made it. */
type RollOrigin = Pick<PostedRoll, "message" | "characterId" | "characterName">;

export function mayRollFor(playerId: string, character: Roll20Object): boolean {
  return isGm(playerId) || getControllingPlayers(character).includes(playerId);
}

/** Searches the characters that the sender may roll for, and prefers exact matches of `name`. */
function findCharactersByName({ playerid }: ChatMessage, name: string): Roll20Object[] {
  const normalizedName = normalizeName(name);
  const matches = getAllCharacters().filter(
    (character) =>
      normalizeName(getTextProperty(character, "name")) === normalizedName &&
      mayRollFor(playerid, character),
  );
  const exactMatches = matches.filter((character) => getTextProperty(character, "name") === name);
  return exactMatches.length ? exactMatches : matches;
}

/** Returns the sender's characters that match `characterId`, or else `characterName`. */
export function findRollingCharacters({
  message,
  characterId,
  characterName,
}: RollOrigin): Roll20Object[] {
  const character = characterId ? getCharacter(characterId) : undefined;
  if (!character) return characterName ? findCharactersByName(message, characterName) : [];
  return mayRollFor(message.playerid, character) ? [character] : [];
}

/** Returns the handle of the creature that made the roll, if its condition is one of `kinds`. */
export function findRollerWithCondition(
  origin: RollOrigin,
  ...kinds: Condition["kind"][]
): CreatureHandle | undefined {
  const { message } = origin;
  const handles = findManagedHandles((creature) => hasCondition(creature, ...kinds));
  if (!handles.length) return undefined;
  // A plain `/roll` is the hero's if it is sent as the character, or under its player's own name.
  const namesCharacter = !!(origin.characterId ?? origin.characterName);
  const characters = namesCharacter
    ? findRollingCharacters(origin)
    : findCharactersByName(message, message.who.replace(/ \(GM\)$/, ""));
  if (namesCharacter || characters.length)
    return handles.find((handle) => characters.some(({ id }) => id === handle.character?.id));
  return handles.find((handle) => getCreatureControllers(handle).includes(message.playerid));
}

/** `targetId` is one item of a whisper's `target`: "gm", a character's id or a player's id. */
function getWhisperTargetAudience(targetId: string): Audience[] {
  if (!targetId) return [];
  if (targetId === GM_AUDIENCE) return [GM_AUDIENCE];
  const character = getCharacter(targetId);
  if (character) return getControllingPlayers(character);
  return getPlayer(targetId) ? [getAudienceOfPlayer(targetId)] : [];
}

/** True for `/sr` and `/ssr`, and for a sheet roll that has the same secrecy. */
const isHiddenFromRoller = ({ type, secrecy }: ChatMessage): boolean =>
  type.includes("secret") || /secret|blind|super/i.test(String(secrecy));

export function getRollAudience({ message }: RollOrigin, handle: CreatureHandle): Audience[] {
  const { type, target = "", playerid, secret, secrecy } = message;
  const sender = getAudienceOfPlayer(playerid);
  // A roll marked `secret` may be hidden from its sender too.
  const isBlind = isHiddenFromRoller(message) || secret;
  if (isCreatureHidden(handle) || isBlind) return [GM_AUDIENCE];
  if (target || type === "whisper")
    return [sender, ...target.split(",").flatMap(getWhisperTargetAudience)];
  // A whisper is no secret roll, so its `secrecy` may be "public".
  const isPrivate = (secrecy && secrecy !== "public") || handle.sheet.isRollPrivate?.(message);
  return isPrivate || type === "gmrollresult" || message.whisper
    ? [sender, GM_AUDIENCE]
    : [PUBLIC_AUDIENCE];
}

/** Returns `roll` with `whispered` set, unless its message was public. */
export function markIfWhispered(
  origin: RollOrigin,
  handle: CreatureHandle,
  roll: D20Roll,
): D20Roll {
  if (isHiddenFromRoller(origin.message))
    return { ...roll, whispered: true, isHiddenFromRoller: true };
  const isPublic = getRollAudience(origin, handle).includes(PUBLIC_AUDIENCE);
  return isPublic ? roll : { ...roll, whispered: true };
}

/** A reply to a roll goes to its sender, or to the GM if the creature or the roll is hidden. */
export const getReplyAudience = ({ message }: RollOrigin, handle: CreatureHandle): Audience =>
  isCreatureHidden(handle) || isHiddenFromRoller(message)
    ? GM_AUDIENCE
    : getAudienceOfPlayer(message.playerid);

/** `reason` completes a sentence that starts with the creature's name. */
export function reportRollNotCounted(
  job: Job,
  origin: RollOrigin,
  handle: CreatureHandle,
  reason: HtmlContent,
): void {
  job.outbox.addLine([getReplyAudience(origin, handle)], "Not counted", [
    `${getDisplayName(handle)} `,
    reason,
  ]);
}

/** Warns `roller` if a secret or blind `roll` was visible in chat, where no script can hide it. */
export function warnIfRollWasVisible(
  job: Job,
  roller: Audience,
  { creature }: LoadedCreature,
  roll: D20Roll,
): void {
  if (!roll.whispered && hasSecretSaves(creature, getSettings()))
    job.outbox.addLine([roller], "Not secret", PUBLIC_SHEET_ROLL_WARNING);
  if (roller !== GM_AUDIENCE && hasBlindSaves(creature, getSettings()))
    job.outbox.addLine([roller], "Not blind", NOT_BLIND_TEXT);
}
