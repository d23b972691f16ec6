import type { CreatureStatus } from "../../../src/rules/display/status.ts";
import type { ChatButton } from "../../roll20/chat.ts";
import type { PracticeSession, UserAction } from "../game/session.ts";
import type { CreatureName, GameSetup, HeroName, SeatName } from "../game/setup.ts";
import type { GameSnapshot } from "./snapshot.ts";

/** An action for the user. In its text, `**` marks bold, and backticks mark a command button. */
export interface LessonTask {
  /** The event in the fiction that motivates the task. */
  narration?: string;
  text: string;
  /** The seats that can perform the task, the preferred one first. */
  seats: [SeatName, ...SeatName[]];
  /** The `data-control-id` of the control to highlight. */
  controlId: string;
  /** The text that the task sends to the chat or types into a bar. */
  command?: string;
  /** Performs the task. `session.seat` must be one of `seats`. */
  perform(session: PracticeSession): void;
}

/** The input from which a step builds its task. */
export interface LessonStepContext extends GameSnapshot {
  /** The GM's selection. */
  selected: CreatureName[];
  /**
   * The buttons in the chat when the step began, oldest first, each with the `seats` that can see
   * it and the `target` whose id is in its command.
   */
  buttons: (ChatButton & { seats: SeatName[]; target: CreatureName | undefined })[];
}

/** A user action, with snapshots of the game before and after it. */
export interface LessonEvent extends UserAction {
  before: GameSnapshot;
  after: GameSnapshot;
}

export type HeroConditions = Partial<Record<HeroName, CreatureStatus["condition"]>>;

/** A step checks the action and the resulting state, never the sentences of a card. */
export interface LessonStep {
  /** Returns `undefined` if the button that the task needs is not in the chat. */
  getTask(context: LessonStepContext): LessonTask | undefined;
  /** The faces that d20s roll during the step. */
  d20Faces?: number[];
  /**
   * The conditions that completing the step gives the heroes. Any other change of condition is a
   * divergence, so the narration can rely on each condition: a dead Sable is never told to heal.
   */
  expectedConditions?: HeroConditions;
  /** Whether `event` completes the step. It must verify all that `describeOutcome` states. */
  isComplete(event: LessonEvent): boolean;
  /** Whether `event` is progress toward completion, such as the first of 3 clicks on Next. */
  isIntermediate?(event: LessonEvent): boolean;
  describeOutcome(event: LessonEvent): string;
}

export interface Lesson {
  id: string;
  title: string;
  /** The title in the navigation tabs, which are narrow on a phone. */
  shortTitle: string;
  introduction: string;
  /** The heroes whose state the lesson checks. Others may change HP, but not condition. */
  heroes: HeroName[];
  setup: GameSetup;
  steps: LessonStep[];
}
