let highlightedControl: HTMLElement | undefined;
let highlightedStepIndex = -1;
let capturesNextTab = false;

// Only the first Tab is captured, so that the rest of the page keeps its normal tab order.
addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || event.shiftKey || document.querySelector("dialog")) return;
  if (
    capturesNextTab &&
    highlightedControl &&
    !highlightedControl.contains(document.activeElement)
  ) {
    event.preventDefault();
    highlightedControl.focus();
  }
  capturesNextTab = false;
});

/**
 * If `control` or `stepIndex` is new, highlights `control`, scrolls it into view, and makes the
 * next Tab focus it.
 */
export function highlightControl(control: HTMLElement | undefined, stepIndex: number): void {
  if (control === highlightedControl && stepIndex === highlightedStepIndex) return;
  highlightedControl?.classList.remove("highlighted");
  control?.classList.add("highlighted");
  control?.scrollIntoView({ block: "nearest", inline: "nearest" });
  highlightedControl = control;
  highlightedStepIndex = stepIndex;
  capturesNextTab = true;
}
