import { afterAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../../simulator/driver/browser.ts";
import { PageDriver } from "../../simulator/practice/page-driver.ts";

export const PHONE_VIEWPORT = {
  viewport: { width: 390, height: 664 },
  hasTouch: true,
  isMobile: true,
};

export const SMALL_PHONE_VIEWPORT = { ...PHONE_VIEWPORT, viewport: { width: 320, height: 568 } };

/** A phone in landscape orientation, minus the browser's toolbars. */
export const LANDSCAPE_PHONE_VIEWPORT = {
  ...PHONE_VIEWPORT,
  viewport: { width: 844, height: 340 },
};

export const SMALL_LANDSCAPE_PHONE_VIEWPORT = {
  ...PHONE_VIEWPORT,
  viewport: { width: 568, height: 280 },
};

/** The label of the button that blocks a hit. */
export const BLOCK_LABEL = /^shield block$/i;

export const browser = await launchBrowser();
afterAll(() => browser.close());

/** Opens `lesson` for the current test, which fails on any page error, alert or request. */
export async function openPracticePageInBrowser(lesson, options = {}) {
  const pageDriver = await PageDriver.open(browser, lesson, {
    reducedMotion: "reduce",
    ...options,
  });
  onTestFinished(async () => {
    await pageDriver.page.close();
    expect(pageDriver.errors).toEqual([]);
  });
  return pageDriver;
}

export const readHp = async (pageDriver, name) =>
  Number(await pageDriver.getBar(name).inputValue());

export const readTurnOrder = (pageDriver) =>
  pageDriver.page.getByLabel("Turn tracker").getByRole("listitem").allTextContents();

export const locateSheetPanel = (pageDriver, name) =>
  pageDriver.page.getByRole("region", { name: new RegExp(`${name}'s .* sheet`) });

/** Whether the first and last lines of `locator` are in the viewport and not covered. */
export const isTextUnobscured = (locator) =>
  locator.evaluate((target) => {
    const { x, top, bottom, width } = target.getBoundingClientRect();
    return [top + 8, bottom - 2].every((y) =>
      target.contains(document.elementFromPoint(x + width / 2, y)),
    );
  });

/** Whether the center of `control` is in the viewport and not covered, without scrolling. */
export const isClickable = (control) =>
  control.evaluate((target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

export async function hasOverlap(...locators) {
  const [a, b] = await Promise.all(locators.map((locator) => locator.boundingBox()));
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
