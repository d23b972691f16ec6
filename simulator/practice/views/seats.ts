import type { PracticeSession } from "../game/session.ts";
import { createButton, createElement, type PageView, setText } from "./dom.ts";

/**
 * The seat tabs and, on a phone, the toggle between the table and the chat. A badge counts the
 * unread messages of another seat, or of the current seat while its chat is hidden.
 */
export function createSeatsView(session: PracticeSession, togglePane: () => void): PageView {
  const tabs = session.seats.map((seat) => {
    const badge = createElement("span", { className: "badge" });
    const tab = createButton(seat.name, () => session.switchSeat(seat), {
      controlId: `seat ${seat.name}`,
    });
    tab.append(badge);
    return { seat, tab, badge };
  });
  const chatBadge = createElement("span", { className: "badge" });
  const paneButton = createButton("", togglePane, { className: "pane", controlId: "pane" });
  paneButton.append(
    createElement("span", { className: "to-chat" }, "Chat", chatBadge),
    createElement("span", { className: "to-table" }, "Table"),
  );

  function updateBadge(badge: HTMLElement, unreadCount: number): void {
    badge.hidden = !unreadCount;
    setText(badge, String(unreadCount));
  }

  function update(): void {
    const { transcript } = session;
    const unreadInCurrentSeat = transcript.getUnreadMessages(session.seat);
    updateBadge(chatBadge, unreadInCurrentSeat.length);
    for (const { seat, tab, badge } of tabs) {
      const unreadCount = transcript
        .getUnreadMessages(seat)
        .filter((message) => !unreadInCurrentSeat.includes(message)).length;
      tab.ariaPressed = String(seat === session.seat);
      tab.ariaLabel = unreadCount ? `${seat.name}, ${unreadCount} unread` : seat.name;
      updateBadge(badge, unreadCount);
    }
  }
  const group = createElement(
    "div",
    { role: "group", ariaLabel: "View as" },
    ...tabs.map(({ tab }) => tab),
  );
  return { element: createElement("div", { className: "seats" }, group, paneButton), update };
}
