import type { PracticeSession } from "../game/session.ts";
import { createButton, createElement, createPanel, type PageView, setText } from "./dom.ts";

export function createTrackerView(session: PracticeSession): PageView {
  const rows = createElement("ol");
  const hint = createElement("p", { className: "hint" });
  // One button does both, so that it keeps the focus.
  const toggle = createButton(
    "",
    () => session.operateTracker(session.isTrackerOpen ? "close" : "open"),
    {
      className: "quiet",
      controlId: "close",
    },
  );
  const controls = [
    createButton("Clear", () => session.operateTracker("clear"), { className: "quiet" }),
    createButton("Back", () => session.operateTracker("back")),
    createButton("Next", () => session.operateTracker("next"), {
      className: "main",
      controlId: "next",
    }),
  ];
  const footer = createElement("div", { className: "controls" }, toggle, ...controls);

  function update(): void {
    const { turnOrder, isTrackerOpen } = session;
    const visibleRows = turnOrder.filter(({ creature }) => session.canSee(creature));
    rows.replaceChildren(
      ...visibleRows.map((row) =>
        createElement(
          "li",
          { ariaCurrent: String(row === turnOrder[0]) },
          `${row.creature.name} `,
          createElement("b", {}, String(row.total)),
        ),
      ),
    );
    hint.hidden = isTrackerOpen && visibleRows.length > 0;
    rows.hidden = !hint.hidden;
    setText(hint, isTrackerOpen ? "Nobody has rolled initiative." : "The tracker is closed.");
    setText(toggle, isTrackerOpen ? "Close" : "Open");
    footer.hidden = !session.isGm;
    for (const control of controls) {
      control.hidden = !isTrackerOpen;
      control.disabled = !turnOrder.length;
    }
  }
  return { element: createPanel("tracker", "Turn tracker", rows, hint, footer), update };
}
