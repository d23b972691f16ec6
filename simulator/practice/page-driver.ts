import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import type { CreatureName, SeatName } from "./game/setup.ts";
import { PRACTICE_HTML_FILE } from "./server.ts";

const MAX_ACTIONS = 50;

/** Drives the practice page in a real browser, for tests and screenshots. */
export class PageDriver {
  readonly page: Page;
  readonly lessonPanel: Locator;
  readonly chat: Locator;
  /** The control that the current instruction refers to. */
  readonly highlightedControl: Locator;
  /** Uncaught errors, the browser's own dialogs, and requests for anything but the page. */
  readonly errors: string[] = [];

  private constructor(page: Page) {
    this.page = page;
    this.lessonPanel = page.getByRole("region", { name: "Lesson" });
    this.chat = page.getByRole("log");
    this.highlightedControl = page.locator(".highlighted");
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on(
      "request",
      (request) => request.isNavigationRequest() || this.errors.push(request.url()),
    );
    page.on("dialog", (dialog) => {
      this.errors.push(dialog.message());
      void dialog.dismiss();
    });
  }

  /** Opens `lesson` in the page at `url`, which defaults to the built file. */
  static async open(
    browser: Browser,
    lesson: string,
    { url = PRACTICE_HTML_FILE.href, ...options }: BrowserContextOptions & { url?: string } = {},
  ): Promise<PageDriver> {
    const pageDriver = new PageDriver(await browser.newPage(options));
    pageDriver.page.setDefaultTimeout(10_000);
    await pageDriver.page.goto(lesson ? `${url}#${lesson}` : url);
    await pageDriver.waitUntilIdle();
    return pageDriver;
  }

  waitUntilIdle(): Promise<void> {
    return this.page.locator('main[aria-busy="false"]').waitFor();
  }

  getBar(name: CreatureName): Locator {
    return this.page.getByLabel(`${name} HP`, { exact: true });
  }

  getMarkers(name: CreatureName): Promise<string[]> {
    return this.page.getByLabel(`${name}'s markers`).getByRole("listitem").allTextContents();
  }

  /** Clicks the last button or link whose accessible name matches `name`. */
  async click(name: string | RegExp): Promise<void> {
    const button = this.page.getByRole("button", { name, exact: true });
    const link = this.page.getByRole("link", { name, exact: true });
    await this.clickControl(button.or(link).last());
  }

  async clickControl(control: Locator): Promise<void> {
    await control.click();
    await this.waitUntilIdle();
  }

  switchSeat(seat: SeatName): Promise<void> {
    return this.clickControl(this.page.getByLabel("View as").getByRole("button", { name: seat }));
  }

  /** Clicks `field`, types `text` and presses Enter. */
  async typeInto(field: Locator, text: string): Promise<void> {
    await field.click();
    await this.page.keyboard.type(`${text}\n`);
    await this.waitUntilIdle();
  }

  sendChat(text: string): Promise<void> {
    return this.typeInto(this.page.getByLabel("Message"), text);
  }

  /** Performs the current instruction on the highlighted control. */
  async followInstruction(): Promise<void> {
    const { page, highlightedControl } = this;
    const controlId = (await highlightedControl.getAttribute("data-control-id")) ?? "";
    const instruction = page.locator(".instruction");
    if (controlId.startsWith("bar"))
      return this.typeInto(highlightedControl, await instruction.locator("b").last().innerText());
    if (controlId === "send") {
      await instruction.getByRole("button").click();
      return this.click("Send");
    }
    await this.clickControl(highlightedControl);
    const dialog = page.getByRole("dialog");
    if (!(await dialog.count())) return;
    const textbox = dialog.getByRole("textbox");
    if (await textbox.count())
      await textbox.fill(await instruction.locator("b").last().innerText());
    await this.clickControl(dialog.locator("form button").first());
  }

  /**
   * Follows instructions until the step label starts with `stepLabel`, such as "Step 3" or "Done".
   */
  async followUntil(stepLabel: string, beforeEach?: () => Promise<void>): Promise<void> {
    for (let actionCount = 0; actionCount < MAX_ACTIONS; actionCount++) {
      if ((await this.getStepLabel()).startsWith(stepLabel)) return;
      await beforeEach?.();
      await this.followInstruction();
    }
    throw new Error(`The lesson never reached ${stepLabel}: ${await this.lessonPanel.innerText()}`);
  }

  getStepLabel(): Promise<string> {
    return this.lessonPanel.locator("header span").innerText();
  }
}
