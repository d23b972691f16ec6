import {
  findAttribute,
  readSheetItem,
  writeAttribute,
  writeComputed,
  writeSheetItem,
} from "../../roll20/characters.ts";
import type { ChatMessage } from "../../roll20/objects.ts";
import { withTimeout } from "../../roll20/sandbox.ts";
import type { BoxCounts } from "../../rules/creature.ts";
import { getNaturalD20 } from "../../rules/dice/roll-results.ts";
import { noop } from "../../util/function.ts";
import { cloneJson, isJsonObject, type JsonObject, parseJson } from "../../util/json.ts";
import { toNumber } from "../../util/number.ts";
import { TIMEOUT_MS } from "../polling.ts";
import type { CombatValues, HitDice, Resources, SheetD20, TestSheet } from "./sheet.ts";

// A path is the keys from `store` to one value, joined by "/".
const FIRST_LEVEL_SLOTS_PATH = "spellSlots/currentByLevel/FIRST";
const INTEGRANTS_PATH = "integrants/integrants";

function getValue(root: unknown, path: string): unknown {
  return path.split("/").reduce((node, key) => (isJsonObject(node) ? node[key] : undefined), root);
}

function setValue(root: JsonObject, path: string, value: unknown): void {
  const keys = path.split("/");
  const lastKey = keys.pop()!;
  const parent = keys.reduce((node, key) => (node[key] ??= {}) as JsonObject, root);
  parent[lastKey] = value;
}

function getChildPaths(root: unknown, path: string): string[] {
  const node = getValue(root, path);
  return isJsonObject(node) ? Object.keys(node).map((key) => `${path}/${key}`) : [];
}

/** The Hit Dice, spell slots and Resources, and the sheet's second copy of the temporary HP. */
function findResourcePaths(store: JsonObject): string[] {
  const findIntegrants = (key: string, value: string): string[] =>
    getChildPaths(store, INTEGRANTS_PATH).filter(
      (path) => getValue(store, `${path}/${key}`) === value,
    );
  return [
    ...getChildPaths(store, "rest/usedHitDiceData").map((path) => `${path}/usedHitDice`),
    ...getChildPaths(store, "spellSlots").flatMap((path) => getChildPaths(store, path)),
    ...findIntegrants("type", "Resource").map((path) => `${path}/value`),
    ...findIntegrants("hitpointType", "Temporary").map((path) => `${path}/valueFormula/flatValue`),
  ].filter((path) => !isJsonObject(getValue(store, path)));
}

/** Returns the value of the attribute `store`, or `undefined` if the character has none. */
export function readStore(characterId: string): JsonObject | undefined {
  const rawValue = findAttribute(characterId, "store")?.get("current");
  const store = typeof rawValue === "string" ? parseJson(rawValue) : rawValue;
  return isJsonObject(store) ? store : undefined;
}

/** "D&D 2024", whose data is the attribute `store`. */
export class TestSheet2024 implements TestSheet {
  readonly year = 2024;

  constructor(private readonly characterId: string) {}

  private writeStore(valuesByPath: JsonObject): void {
    const store = readStore(this.characterId);
    if (!store) return;
    const current = cloneJson(store);
    for (const [path, value] of Object.entries(valuesByPath)) setValue(current, path, value);
    writeAttribute(this.characterId, "store", { current });
  }

  readCombatValues(): CombatValues {
    const hitpoints = readStore(this.characterId)?.hitpoints;
    const readCount = (path: string): number => toNumber(getValue(hitpoints, path)) ?? 0;
    return {
      hp: toNumber(getValue(hitpoints, "currentHP")),
      tempHp: readCount("tempHP"),
      boxes: {
        successes: readCount("deathSaves/successes"),
        failures: readCount("deathSaves/failures"),
      },
      areBoxesOpen: getValue(hitpoints, "deathSaves/open") === true,
    };
  }

  async readNumber(name: string): Promise<number | undefined> {
    const readPromise = readSheetItem(this.characterId, name).then((value) => ({ value }));
    const reply = await withTimeout(TIMEOUT_MS, readPromise);
    if (!reply) throw new Error(`getSheetItem for "${name}" got no answer.`);
    return toNumber(reply.value);
  }

  async readHitDice(): Promise<HitDice> {
    const [remaining = 0, max = 0] = await Promise.all(
      ["hit_dice", "hit_dice_max"].map((name) => this.readNumber(name)),
    );
    return { remaining, max };
  }

  hasFirstLevelSlot(): boolean {
    return !!toNumber(getValue(readStore(this.characterId), FIRST_LEVEL_SLOTS_PATH));
  }

  async readInitiativeBonus(): Promise<number> {
    const [perception = 0, initiative = 0, dexterity = 0] = await Promise.all(
      ["perception_bonus", "initiative_bonus", "dexterity_mod"].map((name) =>
        this.readNumber(name),
      ),
    );
    return perception + Math.round(initiative - dexterity);
  }

  /** The totals in `rolls` exclude the modifiers, so `total` is read from the card's HTML. */
  parseD20({ content, rolls }: ChatMessage): SheetD20 {
    const results = rolls?.Base?.results;
    const totalTag = content.split("<").find((tag) => tag.includes("die__total--preferred"));
    return {
      natural: results && getNaturalD20(results),
      total: toNumber(/data-result="([^"]*)"/.exec(totalTag ?? "")?.[1]),
    };
  }

  readResources(): Resources {
    const store = readStore(this.characterId) ?? {};
    const entries = findResourcePaths(store).map((path) => [path, getValue(store, path) ?? null]);
    return Object.fromEntries(entries) as Resources;
  }

  /** The sheet creates a pool of Hit Dice at its first use, so a new field's original is 0. */
  findChangedResources(original: Resources): Resources {
    const changes: Resources = {};
    for (const [path, value] of Object.entries(this.readResources())) {
      const originalValue = path in original ? original[path]! : 0;
      if (JSON.stringify(value) !== JSON.stringify(originalValue)) changes[path] = originalValue;
    }
    return changes;
  }

  writeHp(hp: number): Promise<unknown> {
    return writeComputed(this.characterId, "hp", hp).catch(noop);
  }

  writeTempHp(tempHp: number): void {
    this.writeStore({ "hitpoints/tempHP": tempHp });
  }

  writeBoxes(boxes: BoxCounts): void {
    this.writeStore({
      "hitpoints/deathSaves/successes": boxes.successes,
      "hitpoints/deathSaves/failures": boxes.failures,
      "hitpoints/deathSaves/open": false,
    });
  }

  writeResources(resources: Resources): void {
    this.writeStore(resources);
  }

  spendAllHitDice(): void {
    writeSheetItem(this.characterId, "hit_dice", 0).catch(noop);
  }

  spendFirstLevelSlots(): void {
    this.writeStore({ [FIRST_LEVEL_SLOTS_PATH]: 0 });
  }
}
