import { GameDriver } from "../../simulator/driver/game-driver.ts";
import type { SheetYear } from "../../simulator/roll20/roll20.ts";
import type { Integrant } from "../../simulator/roll20/store-2024.ts";
import { measureCost } from "./calls.ts";

/** Characters of JSON in the `store` of a real level 1 hero. */
const STORE_JSON_LENGTH = 110_000;
const HIT_COUNT = 200;

/** As in a real `store`, most of the size is many small integrants, each with a description. */
function createRealisticIntegrants(): Record<string, Integrant> {
  const types = ["Item", "Proficiency", "Spell", "Features", "Attack", "Damage", "Roll Bonus"];
  const integrants: Record<string, Integrant> = {};
  for (let index = 0, jsonLength = 0; jsonLength < STORE_JSON_LENGTH; index++) {
    const id = `part-${String(index).padStart(16, "0")}`;
    integrants[id] = {
      _id: id,
      _enabled: true,
      type: types[index % types.length],
      name: `Part ${index}`,
      source: "Class",
      parentID: "",
      childIDs: "[]",
      arrayPosition: index,
      description: "Some words of the rules. ".repeat(index % 24),
    };
    jsonLength += JSON.stringify({ [id]: integrants[id] }).length - 1;
  }
  return integrants;
}

/** Loaded before the script. Counts the characters that the sandbox's `JSON` processes. */
const JSON_COUNTER_SCRIPT = `var serialised = 0;
{
  const { parse, stringify } = JSON;
  JSON.parse = (text, ...rest) => ((serialised += text.length), parse(text, ...rest));
  JSON.stringify = (...args) => {
    const text = stringify(...args);
    serialised += text ? text.length : 0;
    return text;
  };
}`;

/** Returns the mean cost of `HIT_COUNT` hits, after as many again have filled the history. */
export async function measureOrdinaryHit(sheet: SheetYear) {
  const driver = new GameDriver({ sheet });
  const { game } = driver;
  game.scripts.unshift(JSON_COUNTER_SCRIPT);
  const storeFields = sheet === 2024 && { integrants: createRealisticIntegrants() };
  const brann = driver.addHero({ hp: 3 * HIT_COUNT, max: 3 * HIT_COUNT, ...storeFields });
  await driver.start();
  for (let hit = 0; hit < HIT_COUNT; hit++) await brann.typeInBar("-1");

  game.evaluate("serialised = 0");
  const startTime = performance.now();
  let totalCost = 0;
  for (let hit = 0; hit < HIT_COUNT; hit++)
    totalCost += await measureCost(driver, () => brann.typeInBar("-1"));
  return {
    calls: totalCost / HIT_COUNT,
    "KB in store": Math.round(JSON.stringify(brann.sheet2024?.store ?? "").length / 1000),
    "KB serialised": Math.round(game.evaluate<number>("serialised") / HIT_COUNT / 100) / 10,
    "ms, simulator included": Math.round(((performance.now() - startTime) / HIT_COUNT) * 100) / 100,
  };
}

/** Returns the cost of the first knock-down after start-up, which whispers a roll prompt. */
export async function measureKnockDown(characterCount: number): Promise<number> {
  const driver = new GameDriver();
  const brann = driver.addHero();
  for (let count = 1; count < characterCount; count++)
    driver.game.addCharacter({ name: `Monster ${count}`, fields: { npc: "1" } });
  await driver.start({ "death-rule": "last-stand" });
  return measureCost(driver, () => brann.typeInBar("-30"));
}
