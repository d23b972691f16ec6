import { addButtonNonces } from "../../cards/button-nonces.ts";
import { renderQuestionPanel } from "../../cards/prompts.ts";
import { GM_AUDIENCE } from "../../roll20/chat.ts";
import { isRequestWaiting, recordRequest } from "../../state/buttons.ts";
import { allocateId } from "../../state/ids.ts";
import type { Outbox } from "./outbox.ts";

interface GmRequest {
  text: string;
  /** The chat command that the GM's button sends. */
  command: string;
  label?: string;
  /** What caused the request, such as a button's nonce. Without it, each request is a new one. */
  causeId?: number | string;
}

/**
 * Whispers the GM a button for a GM-only `command`. Sends nothing, and returns "waiting", if the GM
 * still has an unused button for the same `command` and `causeId`.
 */
export function requestGmDecision(
  outbox: Outbox,
  { text, command, label = "Allow", causeId }: GmRequest,
): "sent" | "waiting" {
  const key = causeId === undefined ? undefined : `${command} ${causeId}`;
  if (key && isRequestWaiting(key)) return "waiting";
  const nonce = allocateId();
  if (key) recordRequest(key, nonce);
  const panel = addButtonNonces(renderQuestionPanel("Request", text, label, command), () => nonce);
  outbox.addPanel([GM_AUDIENCE], panel);
  return "sent";
}
