/**
 * A card's buttons are links, which a browser activates only on Enter. This makes Space activate
 * the links in `container` too.
 */
export function enableSpaceActivation(container: HTMLElement): void {
  let pressedLink: HTMLAnchorElement | undefined;
  container.addEventListener("keydown", (event) => {
    if (event.key !== " " || !(event.target instanceof HTMLAnchorElement)) return;
    // Otherwise Space scrolls.
    event.preventDefault();
    pressedLink = event.target;
  });
  // Activate on `keyup`, or key repeat would also answer the dialog that the link opens.
  container.addEventListener("keyup", ({ key, target }) => {
    if (key !== " ") return;
    if (target === pressedLink) pressedLink.click();
    pressedLink = undefined;
  });
}
