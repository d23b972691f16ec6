// The entry point of dist/HardKnocksSelfTest.js.
import { GM_AUDIENCE, sendMessage } from "../roll20/chat.ts";
import { addEventHandler, setUnhandledErrorHandler } from "../roll20/sandbox.ts";
import { acquireSelfTestLock } from "../roll20/self-test.ts";
import { getEventLog, handleCommand, resumeStoredRun } from "./commands.ts";
import { bindEventLog } from "./event-log.ts";
import { handleScriptMessage } from "./hardknocks.ts";
import { renderErrorCard } from "./output/cards.ts";

setUnhandledErrorHandler((error) => sendMessage(GM_AUDIENCE, renderErrorCard(error).markup));

addEventHandler("ready", async () => {
  if (!acquireSelfTestLock()) return;
  bindEventLog(getEventLog);
  addEventHandler("chat:message", handleScriptMessage);
  addEventHandler("chat:message", handleCommand);
  await resumeStoredRun();
});
