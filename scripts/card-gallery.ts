import type { ChatOutput } from "../simulator/driver/chat-output.ts";
import { GameDriver } from "../simulator/driver/game-driver.ts";

/** Returns the HTML of one example of every card that the built script sends, by title. */
export async function renderAllCards(): Promise<Map<string, string>> {
  const driver = new GameDriver();
  const { gm, ann, bo } = driver;
  const brann = driver.addHero({
    shield: "Wooden Shield",
    tools: ["Woodcarver's Tools"],
    perception_bonus: 2,
    hp_temp: 2,
  });
  const sable = driver.addHero({
    hit_dice_max: 3,
    name: "Sable",
    player: bo,
    sheet: 2024,
    constitution_mod: 1,
    perception_bonus: 5,
  });
  const name = "Archmagister Wolfeschlegelsteinhausenbergerdorff the Unabridged";
  const longNamedHero = driver.addHero({ name, linked: false, max: "" });
  const ogre = driver.addMonster({ name: "Ogre", hp: 59 });
  const cards = new Map<string, string>();
  const collectCards = async (title: string, pendingOutput: Promise<ChatOutput>) =>
    (await pendingOutput).messages.forEach(({ html }, index) =>
      cards.set(index ? `${title} ${index + 1}` : title, html),
    );

  await collectCards("welcome", driver.start());
  await collectCards("menu", driver.sendChat(gm, "!hk"));
  await collectCards("help", driver.sendChat(ann, "!hk help"));
  await collectCards("GM's help", driver.sendChat(gm, "!hk help"));
  await collectCards("settings", driver.sendChat(gm, "!hk config"));
  await collectCards("markers", driver.sendChat(gm, "!hk config markers"));
  await collectCards("which", driver.sendChat(ann, "!hk damage 3"));
  await collectCards("refusal", brann.sendAsPlayer("!hk init juggling"));
  await collectCards("skill request", brann.sendAsPlayer("!hk init stealth"));
  await collectCards("player's menu", driver.sendChat(ann, "!hk"));
  await collectCards("call", driver.sendChat(gm, "!hk init call"));
  driver.queueDice(9, 12, 16);
  await collectCards("initiative", driver.sendChat(gm, "!hk init", brann, sable, ogre));
  await collectCards("second roll", brann.sendAsPlayer("!hk init", 9));
  await collectCards("absorbed", brann.typeInBar("-2"));
  await collectCards("offer", brann.typeInBar("-12"));
  await collectCards("which hit", brann.sendAsPlayer("!shieldblock 12"));
  await collectCards("block", brann.sendAsPlayer("!shieldblock"));
  await collectCards("overrule", brann.sendAsGm("!shieldblock 5"));
  await brann.sendAsGm("!hk set carried 1");
  await collectCards("knock-down", brann.typeInBar("-27"));
  await collectCards("fix", brann.sendAsPlayer("!hk fix"));
  await collectCards("turn", driver.clickNext(2));
  await collectCards("save", brann.sendAsPlayer("!deathsave", 14));
  await collectCards("boxes", brann.editSheet("deathsave_fail1", "0"));
  await collectCards("hit at 0", brann.typeInBar("-3"));
  await collectCards("GM's fix", brann.sendAsGm("!hk fix"));
  await collectCards("request", driver.sendChat(bo, `!hk heal 4 --ids ${brann.id}`));
  await collectCards("stable", sable.sendAsPlayer(`!deathsave medicine ${brann.id}`, 13, 2));
  await collectCards("healed", brann.typeInBar("+8"));
  await collectCards("rest in a fight", sable.clickSheet("short rest"));
  await collectCards("player's rest in a fight", sable.sendAsPlayer("!hk rest long"));
  await collectCards("long name", longNamedHero.typeInBar("0"));
  await collectCards("fight over", ogre.typeInBar("0"));
  await collectCards("status", driver.sendChat(gm, "!hk status"));
  await collectCards("rest", driver.sendChat(gm, "!hk rest short"));
  await collectCards("played out", longNamedHero.sendAsGm("!deathsave playout", 12, 4, 11, 6, 3));
  await collectCards("full HP", brann.typeInBar("30"));
  await collectCards("player's rest", brann.sendAsPlayer("!hk rest long"));
  await collectCards("reverted", longNamedHero.typeInBar("5"));
  await collectCards("destroyed", brann.sendAsGm("!shieldblock 28 --resist --new"));
  await collectCards("new rule", driver.sendChat(gm, "!hk config death-rule last-stand"));
  await sable.sendAsGm("!hk set saves 0");
  await collectCards("stopped at 0", sable.clickSheet("damage box", { amount: 34 }));
  await collectCards("right number", sable.sendAsPlayer("!hk correct --damage 34"));
  await collectCards("last stand", sable.sendAsPlayer("!deathsave", 4));
  await collectCards("maximized", driver.sendChat(bo, "/roll 4d6+4"));
  await collectCards("spent", driver.sendChat(gm, "!hk time 12s"));
  await collectCards("undo", driver.sendChat(gm, "!hk undo"));
  sable.sheet2024!.readOnlyFields = ["hp"];
  await sable.sendAsGm("!hk damage 2");
  await collectCards("failed write", driver.wait(10_000));
  driver.expectsErrors = true;
  await collectCards("error", brann.sendAsGm("!hk init", 99));
  return cards;
}

export type ColorScheme = "light" | "dark";

/** Renders a page of cards, in `columns` that are as wide as Roll20's chat. */
export function renderGalleryPage(columns: string[][], colorScheme: ColorScheme = "light"): string {
  const renderColumn = (column: string[]) =>
    column.map((html) => `<div class="card" style="margin-bottom:8px">${html}</div>`).join("");
  const body = columns
    .map((column) => `<div style="width:260px;flex:none">${renderColumn(column)}</div>`)
    .join("");
  const colors =
    colorScheme === "dark" ? "background:#1f1f1f;color:#eee" : "background:#f1f1f1;color:#333";
  return `<body style="margin:0;font:13px Helvetica,Arial,sans-serif;${colors}"><main style="display:inline-flex;gap:12px;padding:12px 12px 4px">${body}</main>`;
}
