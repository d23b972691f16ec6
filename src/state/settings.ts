import type { Settings } from "../rules/settings.ts";
import type { GameMetadata } from "./schema.ts";
import { storedState } from "./stored.ts";

export const getSettings = (): Readonly<Settings> => storedState.settings;

export const getUnlinkedHpBar = (): number => Number(storedState.settings["hp-bar"]);

export function replaceSettings(settings: Settings): void {
  storedState.settings = settings;
}

export const getGameMetadata = (): Readonly<GameMetadata> => storedState.metadata;

export function updateGameMetadata(changes: Partial<GameMetadata>): void {
  storedState.metadata = { ...storedState.metadata, ...changes };
}

/**
 * Records that the GM is asked whether the player's NPC `characterId` makes death saves. Returns
 * true on the first call for that id.
 */
export function markNpcPrompted(characterId: string): boolean {
  const { promptedNpcIds = [] } = getGameMetadata();
  updateGameMetadata({ promptedNpcIds: [...new Set([...promptedNpcIds, characterId])] });
  return !promptedNpcIds.includes(characterId);
}
