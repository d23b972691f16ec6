import { getTextProperty, type Roll20Object } from "./objects.ts";

/** The player id of a message that a script sent. */
export const SCRIPT_PLAYER_ID = "API";

export const isGm = (playerId: string): boolean =>
  playerId === SCRIPT_PLAYER_ID || playerIsGM(playerId);
export const getPlayer = (id: string): Roll20Object | undefined => getObj("player", id);
export const getAllPlayers = (): Roll20Object[] => findObjs({ _type: "player" });

export function getControlledByIds(object: Roll20Object): string[] {
  return getTextProperty(object, "controlledby")
    .split(",")
    .map((id) => id.trim())
    .filter(Boolean);
}

/** Returns the ids of the players, excluding GMs, who control the character or token `object`. */
export function getControllingPlayers(object: Roll20Object): string[] {
  const controllerIds = getControlledByIds(object);
  const playerIds = controllerIds.includes("all")
    ? getAllPlayers().map(({ id }) => id)
    : controllerIds.filter(getPlayer);
  return playerIds.filter((id) => !isGm(id));
}

/** Whether a player controls `character`, or Roll20's Party Member box is ticked for it. */
export const isPartyCharacter = (character: Roll20Object): boolean =>
  !!character.get("inParty") || getControllingPlayers(character).length > 0;

export const isPlayerOnline = (id: string): boolean => Boolean(getPlayer(id)?.get("_online"));
