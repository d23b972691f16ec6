import { dispatchCommand, isOwnCommand } from "../commands/core/dispatch.ts";
import { pollTrackerBriefly, snapshotTracker } from "../engine/combat/tracker-watcher.ts";
import type { ChatMessage } from "../roll20/objects.ts";
import { SCRIPT_PLAYER_ID } from "../roll20/players.ts";
import { handleChatRoll } from "./sheet-rolls.ts";
import { recheckHeroSheetsSoon } from "./sheet.ts";

export function handleChatMessage(message: ChatMessage): void {
  if (isOwnCommand(message)) {
    snapshotTracker();
    dispatchCommand(message);
  } else if (message.type === "api") {
    // Another script's command may advance the turn or apply a rest without raising an event.
    pollTrackerBriefly();
    recheckHeroSheetsSoon();
  } else if (message.playerid !== SCRIPT_PLAYER_ID) handleChatRoll(message);
}
