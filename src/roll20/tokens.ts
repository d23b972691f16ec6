import { cloneJson, parseJson } from "../util/json.ts";
import { toFieldHp } from "../util/number.ts";
import {
  getTextProperty,
  type ObjectObserver,
  type ObjectProperties,
  type PropertyWrites,
  type Roll20Object,
  setProperties,
} from "./objects.ts";
import { getControllingPlayers } from "./players.ts";
import { logLine, scheduleTimeout, withErrorHandler } from "./sandbox.ts";

export const BAR_NUMBERS = [1, 2, 3, 4];

/** Roll20 sets the name, links and bars of a newly dropped token over about this duration. */
const TOKEN_INITIALIZATION_MS = 500;

const characterIdByTokenId = new Map<string, string>();
const tokenIdsByCharacterId = new Map<string, Set<string>>();
const initializingTokenIds = new Set<string>();
const observers: ObjectObserver[] = [];

export const getToken = (id: string): Roll20Object | undefined => getObj("graphic", id);

export function unindexToken(id: string): void {
  tokenIdsByCharacterId.get(characterIdByTokenId.get(id) ?? "")?.delete(id);
  characterIdByTokenId.delete(id);
}

/** Updates the index from the `represents` property of `token`, and returns that character id. */
export function indexToken(token: Roll20Object): string {
  const characterId = getTextProperty(token, "represents");
  if (characterIdByTokenId.get(token.id) !== characterId) unindexToken(token.id);
  characterIdByTokenId.set(token.id, characterId);
  if (characterId) {
    const tokenIds = tokenIdsByCharacterId.get(characterId) ?? new Set<string>();
    tokenIdsByCharacterId.set(characterId, tokenIds.add(token.id));
  }
  return characterId;
}

export const getAllTokens = (): Roll20Object[] => findObjs({ _type: "graphic" });

export const getTokenCharacterId = (token: Roll20Object): string =>
  characterIdByTokenId.get(token.id) ?? indexToken(token);

export const hasTokens = (characterId: string): boolean =>
  !!tokenIdsByCharacterId.get(characterId)?.size;

export const isTokenInitializing = (token: Roll20Object): boolean =>
  initializingTokenIds.has(token.id);

export function runAfterTokenInitializes({ id }: Roll20Object, task: () => void): void {
  initializingTokenIds.add(id);
  scheduleTimeout(TOKEN_INITIALIZATION_MS, () => {
    initializingTokenIds.delete(id);
    if (getToken(id)) task();
  });
}

export function getCharacterTokens(characterId: string): Roll20Object[] {
  return [...(tokenIdsByCharacterId.get(characterId) ?? [])].flatMap((id) => getToken(id) ?? []);
}

export function readBar(token: Roll20Object, bar: number, valueType = "value"): number | undefined {
  return toFieldHp(token.get(`bar${bar}_${valueType}`));
}

export const isTokenHidden = (token: Roll20Object): boolean =>
  ["gmlayer", "walls"].includes(getTextProperty(token, "layer"));

export function filterOnPlayersPage(tokens: Roll20Object[]): Roll20Object[] {
  const campaign = Campaign();
  const playerSpecificPageIds = Object.values(
    (campaign.get("playerspecificpages") || {}) as ObjectProperties,
  );
  const pageIds = [campaign.get("playerpageid"), ...playerSpecificPageIds];
  return tokens.filter((token) => pageIds.includes(token.get("_pageid")));
}

/** With a split party, returns the `tokens` on the page of a player who controls `character`. */
function filterOnControllersPage(tokens: Roll20Object[], character: Roll20Object): Roll20Object[] {
  const campaign = Campaign();
  const pageIdByPlayerId = campaign.get("playerspecificpages") as ObjectProperties | false;
  if (!pageIdByPlayerId) return [];
  const pageIds = getControllingPlayers(character).map(
    (playerId) => pageIdByPlayerId[playerId] ?? campaign.get("playerpageid"),
  );
  return tokens.filter((token) => pageIds.includes(token.get("_pageid")));
}

/**
 * Returns the `tokens` of `character` on its own players' page, or else those on any player's page,
 * or else all `tokens`.
 */
export function preferPlayersPage(
  tokens: Roll20Object[],
  character?: Roll20Object,
): Roll20Object[] {
  const onPlayersPage = tokens.length > 1 ? filterOnPlayersPage(tokens) : tokens;
  if (!onPlayersPage.length) return tokens;
  const onControllersPage =
    character && onPlayersPage.length > 1 ? filterOnControllersPage(onPlayersPage, character) : [];
  return onControllersPage.length ? onControllersPage : onPlayersPage;
}

export function getTokenMarkers(token: Roll20Object): string[] {
  return getTextProperty(token, "statusmarkers").split(",").filter(Boolean);
}

export function addTokenObserver(observer: ObjectObserver): void {
  observers.push(
    withErrorHandler(observer, (error) => logLine(`an observer failed: ${String(error)}`)),
  );
}

/** Returns the `prev` argument for the token observers. */
export function snapshotToken(token: Roll20Object): ObjectProperties {
  return observers.length ? (cloneJson(token) as unknown as ObjectProperties) : {};
}

export function writeToken(
  token: Roll20Object,
  writes: PropertyWrites,
  prev = snapshotToken(token),
): void {
  setProperties(token, writes);
  for (const observer of observers) observer(token, { ...prev });
}

const BUILT_IN_MARKER_TAGS = "red blue green brown purple pink yellow dead".split(" ");
const DEFAULT_SET_MARKER_TAGS =
  `skull sleepy half-heart half-haze interdiction snail lightning-helix spanner
  chained-heart chemical-bolt death-zone drink-me edge-crack ninja-mask stopwatch fishing-net
  overdrive strong fist padlock three-leaves fluffy-wing pummeled tread arrowed aura back-pain
  black-flag bleeding-eye bolt-shield broken-heart cobweb broken-shield flying-flag radioactive
  trophy broken-skull frozen-orb rolling-bomb white-tower grab screaming grenade sentry-gun
  all-for-one angel-outfit archery-target`.split(/\s+/);

interface CampaignMarker {
  name: string;
  tag: string;
}

export function getCampaignMarkers(): CampaignMarker[] {
  const configuredMarkers = parseJson(getTextProperty(Campaign(), "token_markers"));
  const createMarker = (tag: string): CampaignMarker => ({ name: tag, tag });
  // `token_markers` can be empty in a game that uses the default set.
  const markers =
    Array.isArray(configuredMarkers) && configuredMarkers.length
      ? configuredMarkers
      : DEFAULT_SET_MARKER_TAGS.map(createMarker);
  return [...(markers as CampaignMarker[]), ...BUILT_IN_MARKER_TAGS.map(createMarker)];
}
