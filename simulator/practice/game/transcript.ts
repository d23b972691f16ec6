import { ChatLogMessage } from "../../roll20/chat.ts";
import type { PracticeSeat } from "./setup.ts";

/** The chat log, and the set of messages that the user has read. */
export class ChatTranscript {
  readonly #log: ChatLogMessage[];
  readonly #readMessages = new Set<ChatLogMessage>();

  constructor(log: ChatLogMessage[]) {
    this.#log = log;
  }

  clear(): void {
    this.#log.length = 0;
  }

  /** Whispers `text` to a seat, with the page as the sender. */
  addNotice({ player }: PracticeSeat, text: string): void {
    this.#log.push(
      new ChatLogMessage({
        from: "Practice table",
        recipients: [player.id],
        html: text,
        isFromScript: false,
      }),
    );
  }

  getMessagesFor({ player }: PracticeSeat): ChatLogMessage[] {
    return this.#log.filter((message) => message.isVisibleTo(player));
  }

  markRead(seat: PracticeSeat): void {
    for (const message of this.getMessagesFor(seat)) this.#readMessages.add(message);
  }

  /** A message that was read in any seat counts as read in every seat. */
  getUnreadMessages(seat: PracticeSeat): ChatLogMessage[] {
    return this.getMessagesFor(seat).filter((message) => !this.#readMessages.has(message));
  }
}
