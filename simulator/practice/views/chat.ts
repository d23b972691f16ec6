import { toTitleCase } from "../../roll20/buttons.ts";
import type { ChatLogMessage } from "../../roll20/chat.ts";
import type { PracticeSession } from "../game/session.ts";
import type { PracticeSeat } from "../game/setup.ts";
import { sendWithQueries } from "./dialog.ts";
import { createElement, createListUpdater, type PageView } from "./dom.ts";
import { enableSpaceActivation } from "./keyboard.ts";

export interface ChatView extends PageView {
  /** Puts `text` in the chat input and focuses it, without sending. */
  prefillInput(text: string): void;
}

/** Only Roll20 can render the 2014 sheet's roll templates, so the page shows a one-line summary. */
function summarizeRollTemplate(text: string): string {
  const getField = (name: string) => new RegExp(`{{${name}=(.*?)}}(?!})`).exec(text)?.[1];
  const [name, roll, damage, dc] = ["rname", "r1", "dmg1", "savedc"].map(getField);
  const characterName = /charname=(.*)/.exec(text)?.[1];
  if (!name || !characterName) return text;
  const rollName = name.replace(/^\^\{|(-u)?\}$/g, "").replace(/^init$/, "initiative");
  const title = toTitleCase(rollName.replaceAll("-", " "));
  const results = [roll, dc && `DC ${dc}`, damage && `for ${damage} damage`];
  return `${characterName} rolls ${title}: ${results.filter(Boolean).join(", ")}`;
}

function renderMessage({
  from,
  recipients,
  html,
  text,
  isFromScript,
}: ChatLogMessage): HTMLElement {
  // Only the script's markup is trusted.
  const body = createElement(
    "div",
    isFromScript ? { innerHTML: html } : { textContent: summarizeRollTemplate(text) },
  );
  for (const link of body.querySelectorAll("a"))
    link.dataset.controlId = `chat ${link.getAttribute("href")}`;
  const sender = from.replace(" (GM)", "");
  const isWhisper = recipients !== "everyone";
  return createElement(
    "div",
    { className: isWhisper ? "message whisper" : "message" },
    createElement("small", {}, isWhisper ? `${sender} whispers` : sender),
    body,
  );
}

function createLogView(session: PracticeSession, seat: PracticeSeat): PageView {
  const log = createElement("div", {
    className: "log",
    role: "log",
    ariaLabel: `Chat as ${seat.name}`,
    tabIndex: 0,
  });
  const updateMessages = createListUpdater(log, renderMessage);
  log.onclick = (event) => {
    const command = (event.target as Element).closest("a")?.getAttribute("href");
    if (!command) return;
    event.preventDefault();
    void sendWithQueries(session, command);
  };
  enableSpaceActivation(log);

  let wasVisible = false;
  function update(): void {
    const previousCount = log.children.length;
    log.hidden = seat !== session.seat;
    updateMessages(session.transcript.getMessagesFor(seat));
    // A log that was hidden scrolls to its last message, and a visible one to its first new
    // message.
    const scrollTarget = wasVisible ? log.children[previousCount] : log.lastElementChild;
    if (scrollTarget) log.scrollTop = (scrollTarget as HTMLElement).offsetTop;
    wasVisible = log.offsetParent !== null;
    if (wasVisible) session.transcript.markRead(seat);
  }
  return { element: log, update };
}

export function createChatView(session: PracticeSession): ChatView {
  const logs = session.seats.map((seat) => createLogView(session, seat));
  const input = createElement("input", {
    ariaLabel: "Message",
    placeholder: "!hk, or /roll 2d6",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    controlId: "send",
  });
  const form = createElement("form", {}, input, createElement("button", {}, "Send"));
  form.onsubmit = (event) => {
    event.preventDefault();
    void sendWithQueries(session, input.value.trim());
    input.value = "";
  };
  return {
    element: createElement(
      "section",
      { className: "chat", ariaLabel: "Chat" },
      ...logs.map((log) => log.element),
      form,
    ),
    update: () => logs.forEach((log) => log.update()),
    prefillInput(text) {
      input.value = text;
      input.focus();
    },
  };
}
