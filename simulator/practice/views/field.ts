import { createElement } from "./dom.ts";

export interface InputField {
  element: HTMLInputElement;
  setValue(value: string): void;
}

/** As in a Roll20 bar, a click selects the value, and Enter or blur calls `onCommit`. */
export function createInputField(label: string, onCommit: (text: string) => void): InputField {
  // A phone's number pad has no minus sign, so this is a text field.
  const input = createElement("input", {
    className: "field",
    ariaLabel: label,
    autocomplete: "off",
    enterKeyHint: "done",
    maxLength: 6,
  });
  let value = "";
  let isEdited = false;
  let wasTapped = false;

  const hasFocus = (): boolean => document.activeElement === input;
  function selectAll(): void {
    if (hasFocus() && !isEdited) input.select();
  }
  function setValue(newValue: string): void {
    value = newValue;
    if (isEdited || input.value === value) return;
    input.value = value;
    selectAll();
  }
  function discardEdit(): void {
    isEdited = false;
    setValue(value);
    selectAll();
  }
  function commitEdit(): void {
    const text = input.value.trim();
    if (isEdited && text) onCommit(text);
    discardEdit();
  }

  input.onfocus = input.onclick = selectAll;
  input.onmousedown = (event) => {
    if (isEdited) return;
    // By default, the browser would replace the selection with a caret.
    event.preventDefault();
    input.focus();
  };
  input.addEventListener("pointerdown", ({ pointerType }) => (wasTapped = pointerType === "touch"));
  input.oninput = () => (isEdited = true);
  // The input remains `document.activeElement` when the window loses focus.
  input.onblur = () => hasFocus() || commitEdit();
  input.onkeydown = ({ key }) => {
    if (key === "Enter") commitEdit();
    if (key === "Escape") discardEdit();
    // A phone's keyboard would hide the chat.
    if (key === "Enter" && wasTapped) input.blur();
  };
  return { element: input, setValue };
}
