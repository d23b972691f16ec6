import {
  getAttributeName,
  getAttributes,
  readAttribute,
  writeAttribute,
} from "../../roll20/characters.ts";
import type { ChatMessage } from "../../roll20/objects.ts";
import type { BoxCounts } from "../../rules/creature.ts";
import { getNaturalD20 } from "../../rules/dice/roll-results.ts";
import { toNumber } from "../../util/number.ts";
import type { CombatValues, HitDice, Resources, SheetD20, TestSheet } from "./sheet.ts";

const BOX_PREFIXES = { successes: "deathsave_succ", failures: "deathsave_fail" };
const BOX_NUMBERS = [1, 2, 3];

/** These have a default, and so may have no attribute. */
const DEFAULTED_RESOURCE_NAMES = [
  "ac",
  "spell_save_dc",
  "hit_dice",
  ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => `lvl${level}_slots_expended`),
];
const OPTIONAL_RESOURCE_PATTERN = /^(class|other)_resource$|_resource_(left|right)$/;

/** "D&D 5E by Roll20", whose fields are attributes. */
export class TestSheet2014 implements TestSheet {
  readonly year = 2014;

  constructor(private readonly characterId: string) {}

  private readField(name: string): number | undefined {
    return toNumber(readAttribute(this.characterId, name));
  }

  private writeField(name: string, current: string | number): void {
    writeAttribute(this.characterId, name, { current });
  }

  private isTicked(name: string): boolean {
    return ["on", "1"].includes(readAttribute(this.characterId, name));
  }

  readCombatValues(): CombatValues {
    const countTicked = (kind: keyof BoxCounts): number =>
      BOX_NUMBERS.filter((box) => this.isTicked(BOX_PREFIXES[kind] + box)).length;
    return {
      hp: this.readField("hp"),
      tempHp: this.readField("hp_temp") ?? 0,
      boxes: { successes: countTicked("successes"), failures: countTicked("failures") },
    };
  }

  async readNumber(name: string): Promise<number | undefined> {
    return this.readField(name);
  }

  /** A blank `hit_dice` means that none are spent. Its maximum can be "3d10". */
  async readHitDice(): Promise<HitDice> {
    const max = parseInt(readAttribute(this.characterId, "hit_dice", "max"), 10) || 0;
    return { remaining: this.readField("hit_dice") ?? max, max };
  }

  /** Despite its name, `slots_expended` holds the remaining slots. */
  hasFirstLevelSlot(): boolean {
    return !!this.readField("lvl1_slots_expended");
  }

  async readInitiativeBonus(): Promise<number> {
    return (this.readField("perception_bonus") ?? 0) + (this.readField("initmod") ?? 0);
  }

  /** `r1` is the roll, unless a mode selects `r2`. `global` is a bonus such as Bless. */
  parseD20({ content, inlinerolls = [] }: ChatMessage): SheetD20 {
    const [first, second, bonus] = ["r1", "r2", "global"].map((field) => {
      const index = new RegExp(`\\{\\{${field}=\\$\\[\\[(\\d+)`).exec(content)?.[1];
      return inlinerolls[Number(index)]?.results;
    });
    const margin = first && second ? second.total - first.total : 0;
    const usesSecond = content.includes(margin > 0 ? "{{advantage=1" : "{{disadvantage=1");
    const roll = margin && usesSecond ? second : first;
    return {
      natural: roll && getNaturalD20(roll),
      total: roll && roll.total + (bonus?.total ?? 0),
    };
  }

  readResources(): Resources {
    const optionalNames = getAttributes(this.characterId)
      .filter((attribute) => OPTIONAL_RESOURCE_PATTERN.test(getAttributeName(attribute)))
      .map((attribute) => attribute.get("name") as string);
    const names = [...DEFAULTED_RESOURCE_NAMES, ...optionalNames];
    return Object.fromEntries(names.map((name) => [name, readAttribute(this.characterId, name)]));
  }

  findChangedResources(original: Resources): Resources {
    const current = this.readResources();
    return Object.fromEntries(
      Object.entries(original).filter(([name, value]) => (current[name] ?? value) !== value),
    );
  }

  async writeHp(hp: number): Promise<void> {
    this.writeField("hp", hp);
  }

  writeTempHp(tempHp: number): void {
    this.writeField("hp_temp", tempHp || "");
  }

  writeBoxes(boxes: BoxCounts): void {
    for (const kind of ["successes", "failures"] as const) {
      for (const box of BOX_NUMBERS) {
        const name = BOX_PREFIXES[kind] + box;
        const shouldBeTicked = box <= boxes[kind];
        if (shouldBeTicked !== this.isTicked(name))
          this.writeField(name, shouldBeTicked ? "on" : "0");
      }
    }
  }

  writeResources(resources: Resources): void {
    for (const [name, value] of Object.entries(resources)) this.writeField(name, value ?? "");
  }

  spendAllHitDice(): void {
    this.writeField("hit_dice", 0);
  }

  spendFirstLevelSlots(): void {
    this.writeField("lvl1_slots_expended", 0);
  }
}
