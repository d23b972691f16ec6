import { GameDriver } from "../../simulator/driver/game-driver.ts";
import type { SheetYear } from "../../simulator/roll20/roll20.ts";

const ATTRIBUTE_COUNT = 400;
const LINKED_TOKEN_COUNT = 100;

/** Returns the number of calls into Roll20 during `action`, plus the objects that they scan. */
export async function measureCost(
  { game }: GameDriver,
  action: () => Promise<unknown>,
): Promise<number> {
  Object.assign(game.cost, { calls: 0, scanned: 0, trackerWrites: 0 });
  await action();
  return game.cost.calls + game.cost.scanned;
}

function addGoblins(driver: GameDriver, count: number) {
  const goblin = driver.addMonster();
  const otherGoblins = Array.from({ length: count - 1 }, () =>
    driver.addToken(goblin, { name: "Goblin", bar1_value: 7, bar1_max: 7 }),
  );
  return { goblin, otherGoblins };
}

/** Measures a hit on a hero with a token on many pages. On the 2014 sheet, each raises events. */
async function measureHitWithLinkedTokens(sheet: SheetYear, tokenCount: number): Promise<number> {
  const driver = new GameDriver({ sheet, quirks: { eventsOnEveryPage: true } });
  const brann = driver.addHero();
  for (let page = 1; page < LINKED_TOKEN_COUNT; page++) {
    const { id } = driver.game.create("page", { name: `Map ${page}` });
    driver.addToken(brann, { ...driver.game.getLinkedTokenProps(brann.character), _pageid: id });
  }
  addGoblins(driver, tokenCount - LINKED_TOKEN_COUNT);
  await driver.start();
  return measureCost(driver, () => brann.typeInBar("-3"));
}

/** Measures a hit in a combat with `rowCount` tracker rows, while another hero is dying. */
export async function measureHitInCombat(rowCount: number): Promise<number> {
  const driver = new GameDriver();
  const brann = driver.addHero();
  const sable = driver.addHero({ name: "Sable" });
  const { goblin, otherGoblins } = addGoblins(driver, rowCount - 2);
  await driver.start();
  await driver.openTracker(goblin, ...otherGoblins, brann, sable);
  await driver.clickNext();
  await sable.typeInBar("0");
  await brann.typeInBar("-3");
  return measureCost(driver, () => brann.typeInBar("-3"));
}

/** Returns the cost of each common operation in a game with `tokenCount` tokens. */
export async function measureOperationCosts(tokenCount: number): Promise<Record<string, number>> {
  const driver = new GameDriver();
  const { game, gm } = driver;
  const paddingFields = Object.fromEntries(
    Array.from({ length: ATTRIBUTE_COUNT - 1 }, (_, index) => [`field_${index}`, index]),
  );
  const brann = driver.addHero(paddingFields);
  const sable = driver.addHero({ name: "Sable", sheet: 2024 });
  const wren = driver.addHero({ name: "Wren", shield: "Shield", ...paddingFields });
  const { goblin, otherGoblins } = addGoblins(driver, tokenCount - 3);
  const costs: Record<string, number> = {};
  const recordCost = async (operation: string, action: () => Promise<unknown>) => {
    costs[operation] = await measureCost(driver, action);
  };

  await driver.start();
  await recordCost("Start-up", () => driver.restart());
  await recordCost("Idle for a minute", () => driver.wait(60_000));
  await recordCost("A token moves", () =>
    driver.runAndSettle(() => game.edit(brann.token, { left: 70 })),
  );
  await recordCost("An ordinary hit on a linked hero", () => brann.typeInBar("-3"));
  await recordCost("The same on the 2024 sheet", () => sable.typeInBar("-3"));
  await wren.typeInBar("-3");
  await recordCost("The same with a block offer", () => wren.typeInBar("-3"));
  for (const sheet of [2014, 2024] as const) {
    const operation = `The same with ${LINKED_TOKEN_COUNT} linked tokens, ${sheet} sheet`;
    costs[operation] = await measureHitWithLinkedTokens(sheet, tokenCount);
  }
  await recordCost("An ordinary hit on a monster", () => goblin.typeInBar("-3"));
  await recordCost("A knock-down", () => brann.typeInBar("-30"));
  await recordCost("Initiative for 200 tokens", () =>
    driver.sendChat(gm, "!hk init", brann, sable, wren, goblin, ...otherGoblins.slice(0, 196)),
  );
  costs["Its writes to the tracker"] = game.cost.trackerWrites;
  await recordCost("The first Next among them", () => driver.clickNext());
  return costs;
}

/**
 * Counts the reads by name at start-up, with 4 heroes and `monsterCount` monsters on 2024 sheets.
 */
export async function countStartupReads(monsterCount: number): Promise<number> {
  const driver = new GameDriver({ sheet: 2024 });
  for (const name of ["Brann", "Sable", "Wren", "Odo"]) driver.addHero({ name });
  for (let count = 0; count < monsterCount; count++)
    driver.addMonster({ name: `Monster ${count}` });
  await driver.start();
  return driver.game.cost.sheetReads;
}
