import type { ChatLogMessage } from "../../roll20/chat.ts";
import type { PracticeSession, UserAction } from "../game/session.ts";
import { describeSnapshotDifference, hasExpectedConditions } from "./changes.ts";
import type { Lesson, LessonTask } from "./lesson.ts";
import { type GameSnapshot, takeSnapshot } from "./snapshot.ts";
import { createStepContext } from "./step-context.ts";

const COMPLETED_FEEDBACK = "The lesson is over. Play on as you like.";

/**
 * Tracks a session's progress through a lesson. Any change that the current step does not expect
 * sets `hasDiverged` permanently. Even after an Undo, state outside the snapshot may differ, such
 * as a used button nonce, so recovery needs a new session: see `startLesson`.
 */
export class LessonProgress {
  readonly lesson: Lesson;
  /** The lesson's introduction, or a description of the latest outcome. */
  feedback: string;
  completedStepCount = 0;
  hasDiverged = false;
  readonly #session: PracticeSession;
  #snapshot: GameSnapshot;
  /**
   * A later card may have a button with the same label for another target, such as an older hit.
   */
  #messagesAtStepStart: ChatLogMessage[] = [];
  #task: LessonTask | undefined;

  constructor(lesson: Lesson, session: PracticeSession) {
    this.lesson = lesson;
    this.#session = session;
    this.feedback = lesson.introduction;
    this.#snapshot = takeSnapshot(session);
    this.#prepareStep();
  }

  get isComplete(): boolean {
    return this.completedStepCount === this.lesson.steps.length;
  }

  /** Undefined when `isComplete` or `hasDiverged`. */
  get task(): LessonTask | undefined {
    return this.#task;
  }

  /** The next instruction for the current seat, and the control to highlight for it. */
  get instruction(): { text: string; controlId: string } | undefined {
    if (!this.#task) return undefined;
    const { narration = "", text, seats, controlId } = this.#task;
    if (seats.includes(this.#session.seat.name)) return { text: `${narration} ${text}`, controlId };
    return {
      text: `${narration} Switch to **${seats[0]}**. ${text}`,
      controlId: `seat ${seats[0]}`,
    };
  }

  /** Without `userAction`, only the seat or the selection has changed. */
  update(userAction?: UserAction): void {
    if (this.hasDiverged || !this.lesson.steps.length) return;
    if (userAction) this.#evaluateAction(userAction);
    this.#prepareStep();
  }

  #evaluateAction(userAction: UserAction): void {
    const event = { ...userAction, before: this.#snapshot, after: takeSnapshot(this.#session) };
    const step = this.lesson.steps[this.completedStepCount];
    const change = describeSnapshotDifference(event, this.lesson.heroes);
    this.#snapshot = event.after;

    if (!step) {
      if (change) this.feedback = COMPLETED_FEEDBACK;
    } else if (hasExpectedConditions(event, step.expectedConditions) && step.isComplete(event)) {
      this.feedback = step.describeOutcome(event);
      this.completedStepCount++;
      this.#messagesAtStepStart = [...this.#session.game.chat.log];
    } else if (hasExpectedConditions(event) && step.isIntermediate?.(event)) {
      return;
    } else if (this.#task && matchesTask(userAction, this.#task)) {
      // State outside the snapshot blocks the step, so repeating the instruction would not help.
      this.#diverge("You did as asked, but an earlier change to the game kept it from working.");
    } else if (change) {
      this.#diverge(`The game left the lesson when ${change}.`);
    }
  }

  /** Sets the current step's d20 faces, and builds its task. */
  #prepareStep(): void {
    const step = this.hasDiverged ? undefined : this.lesson.steps[this.completedStepCount];
    this.#session.dice.d20Faces = step?.d20Faces ?? [];
    this.#task = step?.getTask(
      createStepContext(this.#session, this.#snapshot, this.#messagesAtStepStart),
    );
    if (step && !this.#task) this.#diverge("The button that this step needs is not in the chat.");
  }

  /** `reason` must remain true after any later action, since `feedback` is not updated again. */
  #diverge(reason: string): void {
    this.hasDiverged = true;
    this.feedback = `${reason} Play on as you like, or go back.`;
  }
}

function matchesTask({ seat, controlId, text }: UserAction, task: LessonTask): boolean {
  const { seats, command = "" } = task;
  // Chat buttons and token actions send chat text, so their actions have the id "send".
  const expectedControlId = /^(chat|action) /.test(task.controlId) ? "send" : task.controlId;
  return seats.includes(seat) && controlId === expectedControlId && text === command;
}
