import type { PracticeSession } from "../game/session.ts";
import { showHandout } from "./dialog.ts";
import {
  createButton,
  createElement,
  createListUpdater,
  createPanel,
  type PageView,
} from "./dom.ts";
import { renderIcon } from "./icons.ts";

export function createJournalView(session: PracticeSession): PageView {
  const list = createElement("div");
  const updateHandouts = createListUpdater(
    list,
    ({ props }: PracticeSession["handouts"][number]) => {
      const openButton = createButton(props.name, () =>
        showHandout(props.name, props.notes, session.isGm ? props.gmnotes : ""),
      );
      openButton.prepend(renderIcon("handout"));
      return openButton;
    },
  );
  return {
    element: createPanel("journal", "Journal", list),
    update: () => updateHandouts(session.handouts),
  };
}
