import { answerQueries } from "../../roll20/queries.ts";
import type { PracticeSession } from "../game/session.ts";
import { createButton, createElement } from "./dom.ts";

function openDialog(title: string, closeLabel: string, ...content: Node[]): HTMLDialogElement {
  const dialog = createElement("dialog", { ariaLabel: title });
  const closeButton = createButton(closeLabel, () => dialog.close(), { className: "quiet" });
  dialog.append(
    createElement("header", {}, createElement("h2", {}, title), closeButton),
    ...content,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Closes every dialog, which cancels any pending query. */
export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function showHandout(name: string, notes: string, gmNotes: string): void {
  const text = createElement("article", { tabIndex: 0, innerHTML: notes });
  if (gmNotes)
    text.append(createElement("h2", {}, "GM notes"), createElement("div", { innerHTML: gmNotes }));
  openDialog(name, "Close", text).className = "handout";
}

/** Resolves to the user's answer, or to `undefined` if the dialog is cancelled. */
function promptUser(
  question: string,
  choices: string[],
  defaultValue: string,
): Promise<string | undefined> {
  const { promise, resolve } = Promise.withResolvers<string | undefined>();
  const submitAnswer = (value: string): void => {
    resolve(value);
    dialog.close();
  };
  const input = createElement("input", {
    value: defaultValue,
    ariaLabel: question,
    autocomplete: "off",
  });
  const controls = choices.length
    ? choices.map((choice) => createButton(choice, () => submitAnswer(choice)))
    : [input, createElement("button", { className: "main" }, "OK")];
  const form = createElement("form", {}, ...controls);
  form.onsubmit = (event) => {
    event.preventDefault();
    submitAnswer(input.value);
  };
  const dialog = openDialog(question, "Cancel", form);
  dialog.addEventListener("close", () => resolve(undefined));
  controls[0]?.focus();
  input.select();
  return promise;
}

/** Prompts for each `?{...}` in `text`, and sends the result unless the user cancels. */
export async function sendWithQueries(session: PracticeSession, text: string): Promise<void> {
  // `answerQueries` is synchronous, so a first pass only collects the queries.
  const queries: Parameters<typeof promptUser>[] = [];
  answerQueries(text, (...query) => void queries.push(query));
  const answers: string[] = [];
  for (const query of queries) {
    const answer = await promptUser(...query);
    if (answer === undefined) return;
    answers.push(answer);
  }
  const resolvedText = answerQueries(text, () => answers.shift());
  if (resolvedText) session.sendChat(resolvedText);
}
