import { describe, expect, test } from "vitest";
import { measureRingContrast } from "./contrast.ts";
import {
  BLOCK_LABEL,
  isClickable,
  locateSheetPanel,
  openPracticePageInBrowser,
  PHONE_VIEWPORT,
  readHp,
  readTurnOrder,
  SMALL_PHONE_VIEWPORT,
} from "./page-helpers.ts";

const readTrackerButtons = ({ page }) =>
  page.getByLabel("Turn tracker").getByRole("button").allTextContents();

describe("a bar", () => {
  test("has its value selected by a click, also when it has the focus already", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    await pageDriver.typeInto(pageDriver.getBar("Brann"), "-12");
    expect(await readHp(pageDriver, "Brann")).toBe(18);
    await pageDriver.typeInto(pageDriver.getBar("Brann"), "-12");
    expect(await readHp(pageDriver, "Brann")).toBe(6);
  });

  test("keeps the focus, so that consecutive entries all apply", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    await pageDriver.typeInto(pageDriver.getBar("Brann"), "-3");
    await pageDriver.page.keyboard.type("-3\n-3\n");
    await pageDriver.waitUntilIdle();
    expect(await readHp(pageDriver, "Brann")).toBe(21);
  });

  test("discards an entry on Escape", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    await pageDriver.getBar("Brann").click();
    await pageDriver.page.keyboard.type("-9");
    await pageDriver.page.keyboard.press("Escape");
    await pageDriver.click("Select all");
    expect(await readHp(pageDriver, "Brann")).toBe(30);
  });

  test("commits on a slow click elsewhere, which hits its target although the layout changes", async () => {
    const pageDriver = await openPracticePageInBrowser("death-saves", {
      viewport: { width: 900, height: 800 },
    });
    await pageDriver.getBar("Brann").click();
    await pageDriver.page.keyboard.type("-12");
    await pageDriver.page.getByRole("button", { name: "Next" }).click({ delay: 500 });
    await pageDriver.waitUntilIdle();
    expect(await readHp(pageDriver, "Brann")).toBe(0);
    expect((await readTurnOrder(pageDriver))[0]).toBe("Brann 13");
  });
});

describe("a seat", () => {
  test("has a selection of its own", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    await pageDriver.switchSeat("Brann's player");
    await pageDriver.click("Select Brann");
    await pageDriver.switchSeat("GM");
    await pageDriver.click("Select Ogre");
    await pageDriver.sendChat("!hk damage 5");
    await pageDriver.switchSeat("Brann's player");
    await pageDriver.sendChat("!hk damage 1");
    await pageDriver.switchSeat("GM");
    expect(await readHp(pageDriver, "Ogre")).toBe(54);
    expect(await readHp(pageDriver, "Brann")).toBe(29);
  });

  test("selects one token with a click, and more with Shift", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    const { page } = pageDriver;
    await pageDriver.click("Select Brann");
    await pageDriver.click("Select Ogre");
    await page.getByLabel("Select Goblin").click({ modifiers: ["Shift"] });
    await pageDriver.waitUntilIdle();
    const selected = page.getByLabel("Map").getByRole("button", { pressed: true });
    expect(await selected.allTextContents()).toEqual(["Ogre", "Goblin"]);
  });

  test("shows a badge while it has an unread whisper", async () => {
    const pageDriver = await openPracticePageInBrowser("shield-block");
    const unread = pageDriver.page.getByRole("button", { name: /unread/ });
    await pageDriver.sendChat("hello, all");
    expect(await unread.count()).toBe(0);
    await pageDriver.typeInto(pageDriver.getBar("Brann"), "-12");
    expect(await unread.getAttribute("aria-label")).toBe("Brann's player, 1 unread");
    await pageDriver.switchSeat("Brann's player");
    expect(await unread.count()).toBe(0);
  });

  test("opens its chat at the latest message, however many are unread", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play", {
      viewport: { width: 1200, height: 600 },
    });
    await pageDriver.typeInto(pageDriver.getBar("Brann"), Array(12).fill("-2").join("\n"));
    await pageDriver.switchSeat("Brann's player");
    const offers = pageDriver.chat.getByRole("link", { name: BLOCK_LABEL });
    expect(await isClickable(offers.first())).toBe(false);
    expect(await isClickable(offers.last())).toBe(true);
  });

  test("of a player shows nothing that is restricted to the GM or another player", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    await pageDriver.sendChat("!hk backup");
    await pageDriver.click("Select all");
    await pageDriver.sendChat("!hk init");
    const restrictedTexts = [
      "Goblin",
      "Welcome",
      "HardKnocks backup",
      "Sable's 2024 sheet",
      "Next",
      "/ 59",
    ];
    const findVisibleTexts = async () => {
      const text = await pageDriver.page.locator("main").innerText();
      return restrictedTexts.filter((restrictedText) => text.includes(restrictedText));
    };
    expect(await findVisibleTexts()).toEqual(restrictedTexts);
    await pageDriver.switchSeat("Brann's player");
    expect(await findVisibleTexts()).toEqual([]);
    expect(await pageDriver.getBar("Sable").isDisabled()).toBe(true);
  });
});

describe("the table", () => {
  test("has the token actions and the handout that the welcome card offers", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    const { page } = pageDriver;
    await pageDriver.click("Add token actions");
    await pageDriver.switchSeat("Sable's player");
    await pageDriver.click("Select Sable");
    await pageDriver.clickControl(page.getByLabel("Token actions").getByText("Initiative"));
    expect(await readTurnOrder(pageDriver)).toEqual([expect.stringMatching(/^Sable \d+$/)]);

    await pageDriver.click("Help: HardKnocks");
    expect(await page.getByRole("dialog").innerText()).toContain("Perception");
  });

  test("has a tracker that steps both ways, by keyboard too", async () => {
    const pageDriver = await openPracticePageInBrowser("shield-block");
    await pageDriver.click("Next");
    await pageDriver.page.keyboard.press("Enter");
    await pageDriver.waitUntilIdle();
    expect((await readTurnOrder(pageDriver))[0]).toBe("Sable 8");
    await pageDriver.click("Back");
    expect((await readTurnOrder(pageDriver))[0]).toBe("Brann 13");
    await pageDriver.click("Clear");
    expect(await readTurnOrder(pageDriver)).toEqual([]);
  });

  test("has a tracker that closes, and opens again with its rows", async () => {
    const pageDriver = await openPracticePageInBrowser("shield-block");
    await pageDriver.click("Close");
    expect(await readTurnOrder(pageDriver)).toEqual([]);
    expect(await readTrackerButtons(pageDriver)).toEqual(["Open"]);
    await pageDriver.page.keyboard.press("Enter");
    await pageDriver.waitUntilIdle();
    expect(await readTurnOrder(pageDriver)).toEqual(["Ogre 18", "Brann 13", "Sable 8"]);
    expect(await readTrackerButtons(pageDriver)).toEqual(["Close", "Clear", "Back", "Next"]);
  });

  test.each(["!hk init call", "!hk init"])("shows the tracker that %s opens", async (command) => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    expect(await readTrackerButtons(pageDriver)).toEqual(["Open"]);
    await pageDriver.click("Select Ogre");
    await pageDriver.sendChat(command);
    expect(await readTrackerButtons(pageDriver)).toContain("Close");
  });

  test.each(["Brann", "Sable"])("has temporary HP and rolls on %s's sheet", async (name) => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    const initialHp = await readHp(pageDriver, name);
    const tempHpField = pageDriver.page.getByLabel(`${name}'s Temporary HP`);
    await pageDriver.typeInto(tempHpField, "5");
    await pageDriver.typeInto(pageDriver.getBar(name), "-8");
    expect(await readHp(pageDriver, name)).toBe(initialHp - 3);
    expect(await tempHpField.inputValue()).toBe("0");

    for (const roll of await locateSheetPanel(pageDriver, name).getByRole("button").all())
      await pageDriver.clickControl(roll);
    expect(await readTurnOrder(pageDriver)).toEqual([expect.stringContaining(name)]);
    expect(await pageDriver.chat.innerText()).not.toMatch(/Practice table|\{\{/);
  });

  test.each(["Brann", "Sable"])("has Hit Dice, slots and a DC on %s's sheet", async (name) => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    const fields = ["Hit Dice", "Slots"].map((label) =>
      pageDriver.page.getByLabel(`${name}'s ${label}`),
    );
    const readValues = () => Promise.all(fields.map((field) => field.inputValue()));
    for (const field of fields) await pageDriver.typeInto(field, "-1");
    expect(await readValues()).toEqual(["2", "1"]);
    await pageDriver.clickControl(
      locateSheetPanel(pageDriver, name).getByRole("button", { name: "Long rest" }),
    );
    expect(await readValues()).toEqual(["3", "2"]);
    expect(await locateSheetPanel(pageDriver, name).innerText()).toMatch(/Spell DC 1[23]/);
  });

  test.each([
    ["Brann", "Sable's player"],
    ["Sable", "Brann's player"],
  ])("whispers %s's rolls while the switch is on", async (name, otherSeat) => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    await pageDriver.switchSeat(`${name}'s player`);
    await pageDriver.click("Stealth");
    await pageDriver.clickControl(locateSheetPanel(pageDriver, name).getByRole("switch"));
    await pageDriver.click("Dexterity save");
    expect(await pageDriver.chat.innerText()).toMatch(/Stealth[^]*Dexterity Save/);
    await pageDriver.switchSeat(otherSeat);
    expect(await pageDriver.chat.innerText()).toContain("Stealth");
    expect(await pageDriver.chat.innerText()).not.toContain("Dexterity");
  });

  test("labels markers according to the GM's settings", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    await pageDriver.sendChat("!hk config marker-unconscious skull");
    await pageDriver.sendChat("!hk config marker-failures none");
    await pageDriver.typeInto(pageDriver.getBar("Brann"), "0");
    expect(await pageDriver.getMarkers("Brann")).toEqual(["Unconscious (skull)"]);
  });

  test("keeps the icon of the Death Saves marker aligned with its label", async () => {
    const pageDriver = await openPracticePageInBrowser("last-stand");
    await pageDriver.followUntil("Step 4");
    const chip = pageDriver.page.getByLabel("Brann's markers").getByText("3 Death Saves left");
    const [chipBox, iconBox] = await Promise.all([
      chip.boundingBox(),
      chip.locator(".icon").boundingBox(),
    ]);
    expect(iconBox.y + iconBox.height / 2).toBeCloseTo(chipBox.y + chipBox.height / 2, 0);
  });

  test("shows the shield in the bar that the GM names, and accepts edits there", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    const shield = pageDriver.page.getByRole("textbox", { name: "Brann's shield HP" });
    expect(await shield.count()).toBe(0);
    await pageDriver.sendChat("!hk config shield-bar 3");
    expect(await shield.inputValue()).toBe("12");
    await pageDriver.typeInto(shield, "-5");
    expect(await pageDriver.getMarkers("Brann")).toEqual(["Shield broken"]);
    await pageDriver.sendChat("!hk config shield-bar none");
    expect(await shield.count()).toBe(0);
  });

  test("applies a death save box that is checked on the sheet", async () => {
    const pageDriver = await openPracticePageInBrowser("death-saves");
    await pageDriver.followUntil("Step 2");
    await pageDriver.clickControl(locateSheetPanel(pageDriver, "Brann").getByLabel("Failures 1"));
    expect(await pageDriver.getMarkers("Brann")).toContain("1 failure");
  });

  test("resets on Start again", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    await pageDriver.typeInto(pageDriver.getBar("Ogre"), "0");
    await pageDriver.switchSeat("Sable's player");
    await pageDriver.click("Start again");
    expect(await readHp(pageDriver, "Ogre")).toBe(59);
    expect(await pageDriver.getMarkers("Ogre")).toEqual([]);
  });

  test("follows the device's color scheme", async () => {
    const { page } = await openPracticePageInBrowser("");
    const measureBrightness = async (colorScheme) => {
      await page.emulateMedia({ colorScheme });
      const color = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      return Number(/\d+/.exec(color)[0]);
    };
    expect(await measureBrightness("light")).toBeGreaterThan(200);
    expect(await measureBrightness("dark")).toBeLessThan(50);
  });
});

describe.each(["light", "dark"])("the highlight ring in %s mode", (colorScheme) => {
  test.each([
    ["a bar", "Step 1", "GM"],
    ["a seat", "Step 2", "GM"],
    ["a card's button", "Step 2", "Brann's player"],
    ["Next", "Step 3", "GM"],
  ])("has a contrast ratio of at least 3 around %s", async (_, step, seat) => {
    const pageDriver = await openPracticePageInBrowser("shield-block", { colorScheme });
    await pageDriver.followUntil(step);
    await pageDriver.switchSeat(seat);
    // WCAG's minimum contrast ratio for graphics.
    expect(await measureRingContrast(pageDriver.highlightedControl)).toBeGreaterThanOrEqual(3);
  });
});

describe("the chat", () => {
  test("passes an answer with a colon on to the script", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    await pageDriver.sendChat("!hk");
    const previousCount = await pageDriver.chat.locator(".message").count();
    await pageDriver.clickControl(pageDriver.chat.locator('a[href^="!hk time"]').last());
    await pageDriver.typeInto(pageDriver.page.getByRole("dialog").getByRole("textbox"), "1:30");
    const replies = await pageDriver.chat.locator(".message small").allInnerTexts();
    expect(replies.slice(previousCount)).toEqual(["HardKnocks whispers"]);
  });

  test("asks each query in a dialog, once, and sends nothing on Cancel", async () => {
    const pageDriver = await openPracticePageInBrowser("shield-block");
    const text = "?{Who|Brann|The ogre,Ogre} takes ?{Damage|7}, says ?{Who}";
    await pageDriver.sendChat(text);
    await pageDriver.click("The ogre");
    await pageDriver.click("Cancel");
    expect(await pageDriver.chat.innerText()).toBe("");
    await pageDriver.sendChat(text);
    await pageDriver.click("The ogre");
    await pageDriver.click("OK");
    expect(await pageDriver.chat.innerText()).toContain("Ogre takes 7, says Ogre");
  });

  test("has buttons that Space activates", async () => {
    const pageDriver = await openPracticePageInBrowser("free-play");
    await pageDriver.chat.getByRole("link", { name: "Add token actions" }).press("Space");
    await pageDriver.waitUntilIdle();
    expect(await pageDriver.page.getByLabel("Map").innerText()).toContain("Click a token");
  });

  test("does not let a held Space answer the dialog that it opens", async () => {
    const pageDriver = await openPracticePageInBrowser("last-stand");
    const { page } = pageDriver;
    await pageDriver.followUntil("Step 11");
    await pageDriver.switchSeat("Sable's player");
    await pageDriver.highlightedControl.focus();
    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Space");
    await page.keyboard.up("Space");
    await pageDriver.waitUntilIdle();
    expect(await page.getByRole("button", { name: "Yes" }).isVisible()).toBe(true);
  });

  test("closes an open dialog when the browser's Back leaves the game", async () => {
    const pageDriver = await openPracticePageInBrowser("shield-block");
    const { page } = pageDriver;
    await pageDriver.click("Free play");
    await pageDriver.getBar("Goblin").waitFor();
    await pageDriver.sendChat("?{Damage|7}");
    await page.goBack();
    await pageDriver.lessonPanel.getByRole("heading", { name: "Shield block" }).waitFor();
    expect(await page.getByRole("dialog").count()).toBe(0);
    expect(await pageDriver.chat.innerText()).toBe("");
  });

  test("reports an invalid roll, and shows typed markup as text", async () => {
    const pageDriver = await openPracticePageInBrowser("shield-block");
    for (const text of ["/roll dice", "/roll 1d1!", "<b>bold</b>"]) await pageDriver.sendChat(text);
    expect(await pageDriver.chat.innerText()).toMatch(
      /Cannot roll[^]*too many dice[^]*<b>bold<\/b>/,
    );
    await pageDriver.followUntil("Step 3");
  });
});

describe("a double click", () => {
  /** Clicks twice at one position, and lets the page update between the clicks. */
  async function doubleClick(pageDriver, control, betweenClicks = async () => {}) {
    const { mouse } = pageDriver.page;
    await control.click();
    await pageDriver.waitUntilIdle();
    await betweenClicks();
    await mouse.down({ clickCount: 2 });
    await mouse.up({ clickCount: 2 });
    await pageDriver.waitUntilIdle();
  }

  test("does not activate a different button that is under the pointer at the second click", async () => {
    const pageDriver = await openPracticePageInBrowser("death-saves");
    await pageDriver.followUntil("Step 3");
    await pageDriver.switchSeat("GM");
    const findLink = (name) => pageDriver.chat.getByRole("link", { name }).last();
    await doubleClick(pageDriver, findLink("Roll for them"), () => findLink("Stabilize").hover());
    expect(await pageDriver.getMarkers("Brann")).not.toContain("Stable");
    await pageDriver.click("Stabilize");
    expect(await pageDriver.getMarkers("Brann")).toContain("Stable");
  });

  test("does not answer the dialog that its first click opened", async () => {
    const pageDriver = await openPracticePageInBrowser("last-stand");
    await pageDriver.followUntil("Step 11");
    await pageDriver.switchSeat("Sable's player");
    const yesButton = pageDriver.page.getByRole("button", { name: "Yes" });
    await doubleClick(pageDriver, pageDriver.highlightedControl, () => yesButton.hover());
    expect(await yesButton.isVisible()).toBe(true);
    expect(await pageDriver.getMarkers("Sable")).not.toContain("Dead");
  });

  test("on Next advances two turns", async () => {
    const pageDriver = await openPracticePageInBrowser("shield-block");
    await doubleClick(pageDriver, pageDriver.page.getByRole("button", { name: "Next" }));
    expect((await readTurnOrder(pageDriver))[0]).toBe("Sable 8");
  });
});

describe("on a phone", () => {
  test.each([PHONE_VIEWPORT, SMALL_PHONE_VIEWPORT])(
    "the chat fills a screen $viewport.width px wide",
    async (phone) => {
      const pageDriver = await openPracticePageInBrowser("death-saves", phone);
      const { page } = pageDriver;
      await pageDriver.getBar("Brann").tap();
      await page.keyboard.type("-12\n");
      await pageDriver.waitUntilIdle();
      await pageDriver.click(/^Chat ?[12]$/);
      const log = await pageDriver.chat.boundingBox();
      const card = await pageDriver.chat.locator(".message").first().boundingBox();
      expect(log.height).toBeGreaterThan(Math.max(card.height, phone.viewport.height / 2));
      expect(await isClickable(page.getByLabel("Message"))).toBe(true);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
        phone.viewport.width,
      );
      await pageDriver.click("Table");
      expect(await readHp(pageDriver, "Brann")).toBe(0);
    },
  );

  test("every control is 44 px tall", async () => {
    const pageDriver = await openPracticePageInBrowser("death-saves", PHONE_VIEWPORT);
    await pageDriver.followUntil("Step 5");
    await pageDriver.switchSeat("GM");
    await pageDriver.click("Select Brann");
    // Command buttons are inline text, and a checkbox's touch target is its label.
    const findSmallControls = () =>
      pageDriver.page
        .locator(":is(a, button:not(.command), input:not([type=checkbox]), .sheet label):visible")
        .evaluateAll((controls) =>
          controls.filter((control) => control.offsetHeight < 44).map(({ outerHTML }) => outerHTML),
        );
    expect(await findSmallControls()).toEqual([]);
    await pageDriver.click(/^Chat/);
    expect(await findSmallControls()).toEqual([]);
  });
});
