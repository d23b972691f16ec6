import { browserHost } from "./game/host.ts";
import { PracticeSession } from "./game/session.ts";
import { FREE_PLAY_LESSON, LESSONS } from "./lessons/index.ts";
import { startLesson } from "./lessons/start.ts";
import { createBoardView } from "./views/board.ts";
import { closeDialogs } from "./views/dialog.ts";
import { createElement } from "./views/dom.ts";
import { createHeaderView } from "./views/header.ts";
import { runWhenMouseReleased } from "./views/pointer.ts";

const script = document.getElementById("mod-script")?.textContent ?? "";
const lessons = [...LESSONS, FREE_PLAY_LESSON];
const header = createHeaderView(lessons, () => void openLesson());
const main = createElement("main");
document.body.append(header.element, main);

let currentSession: PracticeSession | undefined;

/** Starts the lesson in `location.hash` in a new session, after `completedStepCount` steps. */
async function openLesson(completedStepCount = 0): Promise<void> {
  const lesson = lessons.find(({ id }) => location.hash === `#${id}`) ?? LESSONS[0];
  const session = new PracticeSession(browserHost, script, lesson.setup, Date.now());
  currentSession = session;
  main.ariaBusy = "true";
  // A modal dialog does not block the browser's Back button.
  closeDialogs();
  const progress = await startLesson(lesson, session, completedStepCount);
  if (session !== currentSession) return;

  const nextLesson = lessons[lessons.indexOf(lesson) + 1];
  const board = createBoardView(session, progress, nextLesson, () =>
    openLesson(progress.completedStepCount),
  );
  const update = (): void => {
    if (session !== currentSession || session.isBusy) return;
    board.update();
    main.ariaBusy = "false";
  };
  session.onBusy = () => (main.ariaBusy = "true");
  session.onSettled = (userAction) => {
    progress.update(userAction);
    runWhenMouseReleased(update);
  };
  // Rotating a phone can show or hide a pane.
  onresize = update;
  header.setCurrentLesson(lesson);
  main.replaceChildren(board.element);
  update();
}

addEventListener("hashchange", () => void openLesson());
void openLesson();
