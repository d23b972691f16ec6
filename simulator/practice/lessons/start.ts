import type { PracticeSession } from "../game/session.ts";
import type { Lesson } from "./lesson.ts";
import { LessonProgress } from "./progress.ts";

/** Exceeds any lesson's length. Prevents an infinite loop if a lesson no longer fits the script. */
const MAX_REPLAYED_ACTIONS = 100;

/**
 * Starts `lesson` in a new `session`, and replays its first `completedStepCount` steps. It replays
 * the lesson's own tasks, because the user's actions may have caused a divergence.
 */
export async function startLesson(
  lesson: Lesson,
  session: PracticeSession,
  completedStepCount = 0,
): Promise<LessonProgress> {
  await session.start();
  const progress = new LessonProgress(lesson, session);
  session.onSettled = (userAction) => progress.update(userAction);
  for (
    let actionCount = 0;
    actionCount < MAX_REPLAYED_ACTIONS &&
    progress.task &&
    progress.completedStepCount < completedStepCount;
    actionCount++
  ) {
    const { task } = progress;
    if (task.seats.includes(session.seat.name)) task.perform(session);
    else session.switchSeat(session.seats.find(({ name }) => name === task.seats[0])!);
    await session.waitUntilIdle();
    // The user has already seen the messages of a replayed step.
    session.transcript.markRead(session.seat);
  }
  return progress;
}
