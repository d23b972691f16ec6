import type { PracticeSession } from "../game/session.ts";
import type { Lesson } from "../lessons/lesson.ts";
import type { LessonProgress } from "../lessons/progress.ts";
import { createChatView } from "./chat.ts";
import { createElement, type PageView } from "./dom.ts";
import { highlightControl } from "./highlight.ts";
import { createJournalView } from "./journal.ts";
import { createLessonPanelView } from "./lesson-panel.ts";
import { createSeatsView } from "./seats.ts";
import { createSheetView } from "./sheet.ts";
import { createTokenActionsView } from "./token-actions.ts";
import { createTokensView } from "./tokens.ts";
import { createTrackerView } from "./tracker.ts";

const FOOTNOTE =
  "The real script, in a simulated Roll20 that runs in this page. The lessons load the dice, and Tab goes to the control that they light.";

/** The view of one session: the lesson panel, the table and the chat. */
export function createBoardView(
  session: PracticeSession,
  progress: LessonProgress,
  nextLesson: Lesson | undefined,
  restartStep: () => unknown,
): PageView {
  const chat = createChatView(session);
  const seats = createSeatsView(session, () =>
    showPane(root.dataset.pane === "chat" ? "table" : "chat"),
  );
  const lessonPanel = createLessonPanelView(progress, {
    nextLesson,
    restartStep,
    prefillChat(command) {
      showPane("chat");
      chat.prefillInput(command);
    },
  });
  const actions = createTokenActionsView(session);
  const tokens = createTokensView(session);
  const tracker = createTrackerView(session);
  const journal = createJournalView(session);
  const sheets = session.creatures
    .filter(({ player }) => player)
    .map((hero) => createSheetView(session, hero));

  const table = createElement(
    "div",
    { className: "table" },
    createElement(
      "section",
      { className: "map", ariaLabel: "Map" },
      actions.element,
      tokens.element,
    ),
    tracker.element,
    createElement("div", { className: "sheets" }, ...sheets.map((sheet) => sheet.element)),
    journal.element,
    createElement("p", { className: "hint note" }, FOOTNOTE),
  );
  const children = [lessonPanel.element, table, seats.element, chat.element];
  const root = createElement("div", { className: "board" }, ...children);
  let previousSeat = session.seat;

  /** A phone shows only `pane`. A wider screen always shows both panes. */
  function showPane(pane: "table" | "chat"): void {
    root.dataset.pane = pane;
    update();
  }

  const findControl = (controlId: string): HTMLElement | undefined =>
    [...root.querySelectorAll<HTMLElement>("[data-control-id]")].findLast(
      (control) => control.dataset.controlId === controlId && !control.closest("[hidden]"),
    );

  function update(): void {
    for (const view of [lessonPanel, actions, tokens, tracker, ...sheets, journal, chat, seats])
      view.update();
    const control = findControl(lessonPanel.getTargetControlId());
    const isInOtherPane = control?.offsetParent === null;
    const hasSeatChanged = previousSeat !== session.seat;
    previousSeat = session.seat;
    // Switch panes only after a change of seat. At other times the user may still be reading.
    if (isInOtherPane && hasSeatChanged) showPane(table.contains(control) ? "table" : "chat");
    else
      highlightControl(isInOtherPane ? findControl("pane") : control, progress.completedStepCount);
  }
  return { element: root, update };
}
