import type { Lesson } from "../lessons/lesson.ts";
import { createButton, createElement } from "./dom.ts";
import { renderIcon } from "./icons.ts";

export function createHeaderView(
  lessons: Lesson[],
  restartLesson: () => unknown,
): { element: HTMLElement; setCurrentLesson(lesson: Lesson): void } {
  const links = lessons.map(({ id, shortTitle }) =>
    createElement("a", { href: `#${id}` }, shortTitle),
  );
  return {
    element: createElement(
      "header",
      {},
      createElement(
        "h1",
        {},
        renderIcon("shield-broken"),
        "HardKnocks ",
        createElement("span", {}, "practice table"),
      ),
      createElement("nav", { ariaLabel: "Lessons" }, ...links),
      createButton("Start again", restartLesson),
    ),
    setCurrentLesson(lesson) {
      for (const link of links) link.ariaCurrent = link.hash === `#${lesson.id}` ? "page" : null;
    },
  };
}
