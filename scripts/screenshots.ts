// Captures the README's screenshots. With an output directory as its argument, it instead captures
// every card there, in both color schemes.
import { launchBrowser } from "../simulator/driver/browser.ts";
import { PageDriver } from "../simulator/practice/page-driver.ts";
import { type ColorScheme, renderAllCards, renderGalleryPage } from "./card-gallery.ts";

const [outputDirectory] = process.argv.slice(2);
const cards = await renderAllCards();
const browser = await launchBrowser();

async function captureCards(
  path: string,
  columns: string[][],
  colorScheme?: ColorScheme,
): Promise<void> {
  const page = await browser.newPage({ deviceScaleFactor: outputDirectory ? 1 : 2 });
  await page.setContent(renderGalleryPage(columns, colorScheme));
  await page.locator("main").screenshot({ path });
}

/** Captures the second knock-down in the death saves lesson, where the page shows the most. */
async function capturePracticePage(path: string): Promise<void> {
  const pageDriver = await PageDriver.open(browser, "death-saves", {
    viewport: { width: 1280, height: 770 },
    deviceScaleFactor: 1.5,
    reducedMotion: "reduce",
  });
  await pageDriver.followUntil("Step 6");
  await pageDriver.lessonPanel.getByRole("heading").click();
  await pageDriver.page.screenshot({ path });
}

if (outputDirectory) {
  const columns = Array.from({ length: 7 }, (_, column) =>
    [...cards.values()].filter((_, index) => index % 7 === column),
  );
  for (const colorScheme of ["light", "dark"] as const)
    await captureCards(`${outputDirectory}/cards-${colorScheme}.png`, columns, colorScheme);
} else {
  const titles = [["initiative", "offer", "block", "knock-down"], ["fix"], ["save", "last stand"]];
  await captureCards(
    "docs/cards.png",
    titles.map((column) => column.flatMap((title) => cards.get(title) ?? [])),
  );
  await capturePracticePage("docs/practice.png");
}
await browser.close();
