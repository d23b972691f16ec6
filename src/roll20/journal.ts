import { toText } from "../util/text.ts";
import { createObject, type Roll20Object } from "./objects.ts";

export const getHandout = (id: string): Roll20Object | undefined => getObj("handout", id);
export const getAllHandouts = (): Roll20Object[] => findObjs({ _type: "handout" });
export const findHandoutsByName = (name: string): Roll20Object[] =>
  findObjs({ _type: "handout", name });

/** Set `notes` and `gmnotes` after creation, in separate calls, or Roll20 discards them. */
export function createHandout(name: string, { isPublic }: { isPublic: boolean }): Roll20Object {
  return createObject("handout", { name, inplayerjournals: isPublic ? "all" : "" });
}

export async function readGmNotes(handout: Roll20Object): Promise<string> {
  const callbackApi = handout as unknown as { get(name: string, callback: unknown): void };
  return toText(await new Promise((resolve) => callbackApi.get("gmnotes", resolve)));
}

export const getAllMacros = (): Roll20Object[] => findObjs({ _type: "macro" });

export function createTokenAction(playerId: string, name: string, action: string): void {
  createObject("macro", {
    _playerid: playerId,
    name,
    action,
    visibleto: "all",
    istokenaction: true,
  });
}
