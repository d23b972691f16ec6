import type { PracticeSession } from "../game/session.ts";
import { sendWithQueries } from "./dialog.ts";
import { createButton, createElement, createListUpdater, type PageView, setText } from "./dom.ts";

/** The macros that the script has made, which act on the selected tokens. */
export function createTokenActionsView(session: PracticeSession): PageView {
  const selectAllButton = createButton("Select all", () => session.select(session.creatures), {
    controlId: "select all",
  });
  const actions = createElement("div", { role: "group", ariaLabel: "Token actions" });
  const hint = createElement("p", { className: "hint" });
  const updateActions = createListUpdater(
    actions,
    ({ props }: PracticeSession["tokenActions"][number]) =>
      createButton(props.name, () => sendWithQueries(session, props.action), {
        controlId: `action ${props.action}`,
      }),
  );

  function update(): void {
    const macros = session.tokenActions;
    selectAllButton.hidden = !session.isGm;
    updateActions(macros);
    hint.hidden = macros.length > 0 && session.seat.selected.length > 0;
    actions.hidden = !hint.hidden;
    setText(
      hint,
      macros.length
        ? "Click a token for its actions."
        : "No token actions yet. The GM adds them from the welcome.",
    );
  }
  return {
    element: createElement("div", { className: "actions" }, actions, hint, selectAllButton),
    update,
  };
}
