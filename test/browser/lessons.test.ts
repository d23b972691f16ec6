import { describe, expect, onTestFinished, test } from "vitest";
import { servePracticePage } from "../../simulator/practice/server.ts";
import {
  BLOCK_LABEL,
  hasOverlap,
  isClickable,
  isTextUnobscured,
  LANDSCAPE_PHONE_VIEWPORT,
  locateSheetPanel,
  openPracticePageInBrowser,
  readHp,
  readTurnOrder,
  SMALL_LANDSCAPE_PHONE_VIEWPORT,
  SMALL_PHONE_VIEWPORT,
} from "./page-helpers.ts";

const LESSONS = ["shield-block", "death-saves", "last-stand", "initiative"];

describe("following the instructions", () => {
  test("shield block saves Brann twice, costs him the shield, and Fix corrects a typo", async () => {
    const pageDriver = await openPracticePageInBrowser("");
    await pageDriver.typeInto(pageDriver.getBar("Brann"), "-12");
    expect(await pageDriver.lessonPanel.innerText()).toContain("Switch to Brann's player");
    await pageDriver.switchSeat("Brann's player");
    await pageDriver.clickControl(pageDriver.chat.getByRole("link", { name: BLOCK_LABEL }));
    await pageDriver.followUntil("Step 3");
    expect(await readHp(pageDriver, "Brann")).toBe(25);
    expect(await pageDriver.getMarkers("Brann")).toEqual(["Shield broken"]);
    expect(await pageDriver.lessonPanel.innerText()).toContain("The shield lost 4 HP");

    await pageDriver.followUntil("Step 6");
    expect(await readHp(pageDriver, "Brann")).toBe(16);
    expect(await pageDriver.getMarkers("Brann")).toEqual(["Shield destroyed"]);

    await pageDriver.followUntil("Step 7");
    expect(await pageDriver.getMarkers("Brann")).toContain("Dead");
    await pageDriver.followUntil("Done");
    expect(await readHp(pageDriver, "Brann")).toBe(10);
    expect(await pageDriver.getMarkers("Brann")).toEqual(["Shield destroyed"]);
  });

  test("additional death saves carries a failure into the next knock-down", async () => {
    const pageDriver = await openPracticePageInBrowser("death-saves");
    await pageDriver.followUntil("Step 4");
    expect(await pageDriver.getMarkers("Brann")).toEqual(["Unconscious", "1 success"]);
    expect(await locateSheetPanel(pageDriver, "Brann").getByLabel("Successes 1").isChecked()).toBe(
      true,
    );

    await pageDriver.followUntil("Step 5");
    expect(await pageDriver.getMarkers("Brann")).toContain("Carries 1 failure");
    await pageDriver.click("Prone: stand up");
    expect(await pageDriver.getMarkers("Brann")).toEqual(["Carries 1 failure"]);

    await pageDriver.followUntil("Step 6");
    expect(await locateSheetPanel(pageDriver, "Brann").getByLabel("Failures 1").isChecked()).toBe(
      true,
    );
    await pageDriver.followUntil("Step 7");
    expect(await pageDriver.getMarkers("Brann")).toContain("Carries 2 failures");
    await pageDriver.switchSeat("GM");
    expect(await pageDriver.highlightedControl.innerText()).toBe("Close");
    await pageDriver.followUntil("Done");
    expect(await readHp(pageDriver, "Brann")).toBe(30);
  });

  test("the Last Stand is four actions from the first page, and can be completed", async () => {
    const pageDriver = await openPracticePageInBrowser("");
    await pageDriver.click("Last Stand");
    await pageDriver.lessonPanel.getByText("Sable has none left").waitFor();
    await pageDriver.typeInto(pageDriver.getBar("Sable"), "-26");
    await pageDriver.switchSeat("Sable's player");
    await pageDriver.click("Roll Constitution check");
    expect(await pageDriver.getMarkers("Sable")).toEqual(["Last Stand: 2 turns"]);
    expect(await readHp(pageDriver, "Sable")).toBe(22);

    expect(await pageDriver.page.getByLabel("Sable's Hit Dice").inputValue()).toBe("3");
    expect(await pageDriver.page.getByLabel("Sable's Slots").inputValue()).toBe("2");
    expect(await locateSheetPanel(pageDriver, "Sable").innerText()).toContain("Spell DC 30");

    await pageDriver.followUntil("Step 7");
    expect(await pageDriver.chat.locator(".message").last().innerText()).toContain("28");
    expect(await readHp(pageDriver, "Brann")).toBe(-2);
    await pageDriver.followUntil("Step 8");
    const bleedDamage = -2 - (await readHp(pageDriver, "Brann"));
    expect(await pageDriver.lessonPanel.innerText()).toMatch(
      new RegExp(`bleeds.*lost ${bleedDamage} HP`),
    );

    await pageDriver.followUntil("Step 9");
    expect(await pageDriver.getMarkers("Sable")).toEqual(["Spent"]);
    expect(await locateSheetPanel(pageDriver, "Sable").innerText()).toContain("AC 0");
    await pageDriver.followUntil("Step 11");
    expect(await pageDriver.lessonPanel.innerText()).toContain("fading");
    expect(await readHp(pageDriver, "Sable")).toBe(0);
    await pageDriver.followUntil("Done");
    expect(await pageDriver.getMarkers("Sable")).toEqual(["Dead"]);
  });

  test("initiative is called, and uses Perception or an allowed skill, and links to free play", async () => {
    const pageDriver = await openPracticePageInBrowser("initiative");
    await pageDriver.sendChat("!hk");
    await pageDriver.click("Call for initiative");
    await pageDriver.followUntil("Step 4");
    expect(await readTurnOrder(pageDriver)).toEqual(["Brann 16"]);
    await pageDriver.followUntil("Done");
    expect(await readTurnOrder(pageDriver)).toEqual(["Sable 21", "Brann 16", "Ogre 12"]);
    await pageDriver.click("Go on to Free play");
    await pageDriver.getBar("Goblin").waitFor();
  });

  describe.each([SMALL_PHONE_VIEWPORT, LANDSCAPE_PHONE_VIEWPORT, SMALL_LANDSCAPE_PHONE_VIEWPORT])(
    "at $viewport.width by $viewport.height",
    (phone) => {
      test.each(LESSONS)(
        "%s keeps its instruction visible and each control clickable",
        async (lesson) => {
          const pageDriver = await openPracticePageInBrowser(lesson, phone);
          await pageDriver.followUntil("Done", async () => {
            const lessonText = await pageDriver.lessonPanel.innerText();
            expect(await isClickable(pageDriver.highlightedControl), lessonText).toBe(true);
            expect(
              await isTextUnobscured(pageDriver.page.locator(".instruction")),
              lessonText,
            ).toBe(true);
          });
          const width = await pageDriver.page.evaluate(() => document.documentElement.scrollWidth);
          expect(width).toBe(phone.viewport.width);
        },
      );
    },
  );

  test.each([
    [640, 360],
    [568, 280],
    [844, 340],
    [320, 568],
    [640, 480],
    [800, 480],
    [800, 700],
  ])("at %i by %i, a dialog does not cover the instruction", async (width, height) => {
    const pageDriver = await openPracticePageInBrowser("shield-block", {
      ...LANDSCAPE_PHONE_VIEWPORT,
      viewport: { width, height },
    });
    await pageDriver.followUntil("Step 8");
    await pageDriver.clickControl(pageDriver.highlightedControl);
    const { page } = pageDriver;
    expect(await hasOverlap(page.getByRole("dialog"), page.locator(".instruction"))).toBe(false);
    expect(await isClickable(page.getByRole("button", { name: "OK" }))).toBe(true);
  });

  test.each(LESSONS)("%s focuses each highlighted control with one Tab", async (lesson) => {
    const pageDriver = await openPracticePageInBrowser(lesson);
    const hasFocus = () =>
      pageDriver.highlightedControl.evaluate((control) => control.contains(document.activeElement));
    await pageDriver.followUntil("Done", async () => {
      if (!(await hasFocus())) await pageDriver.page.keyboard.press("Tab");
      expect(await hasFocus(), await pageDriver.lessonPanel.innerText()).toBe(true);
    });
  });

  test("a lesson can be completed on the page served over HTTP", async () => {
    const { url, stop } = await servePracticePage();
    onTestFinished(stop);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    const pageDriver = await openPracticePageInBrowser("", { url });
    await pageDriver.followUntil("Done");
  });
});

describe("deviating from the instructions", () => {
  test("a lesson accepts a damage amount other than the instructed one", async () => {
    const pageDriver = await openPracticePageInBrowser("shield-block");
    await pageDriver.typeInto(pageDriver.getBar("Brann"), "-7");
    expect(await pageDriver.lessonPanel.innerText()).toContain("23 HP");
    await pageDriver.followUntil("Done");
    expect(await pageDriver.getMarkers("Brann")).toEqual(["Shield destroyed"]);
  });

  test("a click on Next before the block diverges from the lesson", async () => {
    const pageDriver = await openPracticePageInBrowser("shield-block");
    await pageDriver.followUntil("Step 2");
    await pageDriver.click("Next");
    expect(await pageDriver.lessonPanel.innerText()).toMatch(/Off the path[^]*the tracker changed/);
    expect(await pageDriver.highlightedControl.innerText()).toBe("Go back to the start of step 2");
  });

  test("a user who diverges at the last step repeats only that step", async () => {
    const pageDriver = await openPracticePageInBrowser("death-saves");
    await pageDriver.followUntil("Step 9");
    await pageDriver.typeInto(pageDriver.getBar("Brann"), "-99");
    await pageDriver.click("Go back to the start of step 9");
    expect(await pageDriver.getStepLabel()).toBe("Step 9 of 9");
    expect(await readHp(pageDriver, "Brann")).toBe(8);
    expect(await pageDriver.getMarkers("Brann")).toContain("Carries 2 failures");
    await pageDriver.followInstruction();
    expect(await pageDriver.getStepLabel()).toBe("Done");
  });

  test("a step's d20 faces still apply after other rolls, and to the sheet's button", async () => {
    const pageDriver = await openPracticePageInBrowser("last-stand");
    await pageDriver.followUntil("Step 2");
    await pageDriver.sendChat("/roll 1d20+3d2");
    await pageDriver.clickControl(
      locateSheetPanel(pageDriver, "Sable").getByRole("button", { name: "Constitution" }),
    );
    expect(await pageDriver.getMarkers("Sable")).toEqual(["Last Stand: 2 turns"]);
    expect(await pageDriver.chat.innerText()).toContain("Sable rolls Constitution: 5");
    expect(await pageDriver.chat.innerText()).not.toContain("{{");
  });

  test.each([SMALL_PHONE_VIEWPORT, SMALL_LANDSCAPE_PHONE_VIEWPORT])(
    "a divergence is reported, and the restart button is clickable at $viewport.width px",
    async (phone) => {
      const pageDriver = await openPracticePageInBrowser("death-saves", phone);
      await pageDriver.followUntil("Step 4");
      await pageDriver.click("Table");
      await pageDriver.typeInto(pageDriver.getBar("Brann"), "-99");
      expect(await pageDriver.lessonPanel.innerText()).toContain("left the lesson");
      expect(await isClickable(pageDriver.highlightedControl)).toBe(true);
      await pageDriver.followInstruction();
      expect(await pageDriver.getStepLabel()).toBe("Step 4 of 9");
      expect(await isClickable(pageDriver.highlightedControl)).toBe(true);
    },
  );
});
