import { expect, test } from "vitest";
import { renderAllCards, renderGalleryPage } from "../../scripts/card-gallery.ts";
import { browser } from "./page-helpers.ts";

test("no card overflows a chat of 260 px, and each uses only what Roll20's chat allows", async () => {
  const cards = await renderAllCards();
  const page = await browser.newPage();
  await page.setContent(renderGalleryPage([[...cards.values()]]));
  const overflowing = await page
    .locator(".card *")
    .evaluateAll((elements) =>
      elements
        .filter(
          (element) =>
            element.scrollWidth > element.clientWidth + 1 ||
            element.getBoundingClientRect().right > 273,
        )
        .map((element) => element.textContent),
    );
  expect(overflowing).toEqual([]);
  expect(cards.size).toBeGreaterThan(35);
  for (const html of cards.values()) {
    expect(html).toMatch(/^<div style="[^"]*background:#\w+;color:#\w+/);
    expect(html).not.toMatch(/<(?!\/?(div|span|a|b|i|br)\b)|class=|url\(|flex|grid|transform/);
  }
});
