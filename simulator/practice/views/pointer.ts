let isPressed = false;
let deferredCallback: (() => void) | undefined;

function handleRelease(): void {
  // The `click` event follows `mouseup`, so wait for the next task.
  setTimeout(() => {
    isPressed = false;
    deferredCallback?.();
    deferredCallback = undefined;
  });
}

addEventListener("mousedown", ({ button }) => (isPressed = button === 0), true);
for (const event of ["mouseup", "dragend", "contextmenu"])
  addEventListener(event, handleRelease, true);

// A click can scroll the chat or open a dialog, so the second click of a double click may hit a
// different control. Accept it only on the same button, such as Next, and never on a link.
let firstClickControl: Element | null = null;
addEventListener(
  "click",
  (event) => {
    const control = (event.target as Element).closest("a, button, label");
    if (event.detail <= 1) firstClickControl = control;
    else if (control !== firstClickControl || control?.matches("a")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

/**
 * Runs `callback` immediately, or once the mouse button is released. `mousedown` commits an edit,
 * and if that changed the layout before `mouseup`, the click would hit a different element.
 */
export function runWhenMouseReleased(callback: () => void): void {
  if (isPressed) deferredCallback = callback;
  else callback();
}
