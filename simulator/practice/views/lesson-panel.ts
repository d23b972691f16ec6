import type { Lesson } from "../lessons/lesson.ts";
import type { LessonProgress } from "../lessons/progress.ts";
import { createButton, createElement, createListUpdater, type PageView, setText } from "./dom.ts";
import { enableSpaceActivation } from "./keyboard.ts";

export interface LessonPanelOptions {
  nextLesson: Lesson | undefined;
  /** Returns to the start of the step at which the game diverged. */
  restartStep: () => unknown;
  prefillChat: (command: string) => void;
}

export interface LessonPanelView extends PageView {
  /** Returns the id of the control that the user needs next. */
  getTargetControlId(): string;
}

function renderParagraph(
  text: string,
  prefillChat: LessonPanelOptions["prefillChat"],
): HTMLElement {
  const parts = text.split(/(\*\*.*?\*\*|`.*?`)/).map((part) => {
    if (part.startsWith("**")) return createElement("b", {}, part.slice(2, -2));
    if (!part.startsWith("`")) return part;
    const command = part.slice(1, -1);
    return createButton(command, () => prefillChat(command), {
      className: "command",
      title: "Put this in the chat box",
    });
  });
  return createElement("p", {}, ...parts);
}

function formatStepLabel({
  isComplete,
  hasDiverged,
  completedStepCount,
  lesson,
}: LessonProgress): string {
  if (isComplete) return "Done";
  if (hasDiverged) return "Off the path";
  return `Step ${completedStepCount + 1} of ${lesson.steps.length}`;
}

/** Shows the feedback and the next instruction of `progress`. */
export function createLessonPanelView(
  progress: LessonProgress,
  options: LessonPanelOptions,
): LessonPanelView {
  const { title, steps } = progress.lesson;
  const { nextLesson, restartStep, prefillChat } = options;
  const stepLabel = createElement("span");
  const feedbackArea = createElement("div");
  const instructionArea = createElement("div", { className: "instruction" });
  const updateFeedback = createListUpdater(feedbackArea, (text: string) =>
    renderParagraph(text, prefillChat),
  );
  const updateInstruction = createListUpdater(instructionArea, (text: string) =>
    renderParagraph(text, prefillChat),
  );
  const restartButton = createButton("", restartStep, {
    className: "main",
    controlId: "restart step",
  });
  const nextLessonLink = createElement(
    "a",
    { className: "button main", href: `#${nextLesson?.id}`, controlId: "next lesson" },
    `Go on to ${nextLesson?.title}`,
  );
  enableSpaceActivation(nextLessonLink);

  function update(): void {
    const { isComplete, hasDiverged } = progress;
    const text = progress.instruction?.text;
    stepLabel.hidden = !steps.length;
    setText(stepLabel, formatStepLabel(progress));
    updateFeedback([progress.feedback]);
    updateInstruction(text ? [text] : []);
    restartButton.hidden = !hasDiverged;
    setText(restartButton, `Go back to the start of step ${progress.completedStepCount + 1}`);
    nextLessonLink.hidden = !isComplete || !nextLesson;
  }
  return {
    element: createElement(
      "section",
      { className: "lesson", ariaLabel: "Lesson" },
      createElement("header", {}, createElement("h2", {}, title), stepLabel),
      createElement("div", { role: "status" }, feedbackArea, instructionArea),
      restartButton,
      nextLessonLink,
    ),
    update,
    getTargetControlId: () =>
      progress.instruction?.controlId ?? (progress.isComplete ? "next lesson" : "restart step"),
  };
}
