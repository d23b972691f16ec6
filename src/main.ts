import { INSTALLED_TWICE_CARD, renderErrorCard } from "./cards/notices.ts";
import { pollTrackerBriefly, snapshotTracker } from "./engine/combat/tracker-watcher.ts";
import { enqueueJob } from "./engine/jobs/queue.ts";
import { queryStatus as ownStatus } from "./engine/jobs/status-query.ts";
import { handleChatMessage } from "./events/chat.ts";
import { matchMacroInitiative } from "./events/macro-initiative.ts";
import { matchSheetInitiative } from "./events/sheet-initiative.ts";
import { bindSheetEvents, handleAttributeChange } from "./events/sheet.ts";
import { startScript } from "./events/startup.ts";
import { bindTokenEvents, handleClampedTokenWrite, handleTokenWrite } from "./events/token.ts";
import { GM_AUDIENCE, invalidateWhisperAddresses, sendMessage } from "./roll20/chat.ts";
import type { Roll20Object } from "./roll20/objects.ts";
import { addEventHandler, logVersion, setUnhandledErrorHandler } from "./roll20/sandbox.ts";
import { getInstalledScriptApi, subscribeToOtherScripts } from "./roll20/scripts.ts";
import { addTokenObserver } from "./roll20/tokens.ts";
import { handleHandoutRemoval } from "./state/backup/writer.ts";

// A second installed copy re-exports the first copy's API, so that other scripts call the copy that
// is running.
const installedApi = getInstalledScriptApi();
export const status = installedApi?.status ?? ownStatus;
export const ObserveTokenChange = installedApi?.ObserveTokenChange ?? addTokenObserver;

function handleTrackerChange(): void {
  pollTrackerBriefly({ isUserChange: true });
  matchSheetInitiative();
  matchMacroInitiative();
}

function bindEvents(): void {
  addEventHandler("chat:message", handleChatMessage);
  addEventHandler("change:campaign:turnorder", handleTrackerChange);
  addEventHandler("change:campaign:initiativepage", handleTrackerChange);
  bindTokenEvents();
  bindSheetEvents();

  for (const event of ["destroy:handout", "change:handout:name"])
    addEventHandler(event, (handout: Roll20Object) =>
      enqueueJob(() => handleHandoutRemoval(handout)),
    );

  for (const event of [
    "add:character",
    "change:character:name",
    "add:player",
    "change:player:_displayname",
    "change:player:displayname",
    "change:player:_online",
  ]) {
    addEventHandler(event, invalidateWhisperAddresses);
  }

  subscribeToOtherScripts({
    token: handleTokenWrite,
    flooredToken: handleClampedTokenWrite,
    attribute: handleAttributeChange,
    tracker: () => snapshotTracker(),
  });
}

setUnhandledErrorHandler((error) => sendMessage(GM_AUDIENCE, renderErrorCard(error)));

// Handlers bound before `ready` would get an `add` event for every object in the game.
addEventHandler("ready", () => {
  if (getInstalledScriptApi()?.status !== ownStatus)
    return sendMessage(GM_AUDIENCE, INSTALLED_TWICE_CARD);
  logVersion();
  invalidateWhisperAddresses();
  const startupPromise = startScript();
  bindEvents();
  return startupPromise;
});
