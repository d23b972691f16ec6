import { findAttribute, readAttribute, writeAttribute } from "../../roll20/characters.ts";
import type { ObjectProperties, Roll20Object } from "../../roll20/objects.ts";
import type { Gear } from "../../rules/shield-block/shield.ts";
import { isJsonEqual } from "../../util/json.ts";
import { DirectHitPoints } from "../direct-hit-points.ts";
import { EditQueue, PAIRED_CHANGE_WINDOW_MS } from "../edit-queue.ts";
import type { Sheet, SheetKind } from "../sheet.ts";
import { Bonuses2014 } from "./bonuses.ts";
import { Boxes2014, getBoxKind } from "./boxes.ts";
import { isGearField, readGear } from "./gear.ts";
import { createHitDiceEdit, type HitDice, parseHitDice } from "./hit-dice.ts";
import { createHpAttributeField } from "./hp-field.ts";
import { OverrideWriter2014 } from "./override-writer.ts";

/** "D&D 5E by Roll20", and any other sheet that keeps `hp` in an attribute. */
class Sheet2014 implements Sheet {
  readonly editQueue = new EditQueue(this.characterId);
  readonly hitPoints = new DirectHitPoints(
    this.characterId,
    createHpAttributeField(this.characterId),
  );
  readonly bonuses = new Bonuses2014(this.characterId);
  readonly boxes = new Boxes2014(this.characterId, this.editQueue);
  readonly overrideWriter = new OverrideWriter2014(this.characterId, this);
  private cachedGear?: Gear;
  private lastHitDice?: HitDice;

  constructor(private readonly characterId: string) {}

  readHitDice(): HitDice {
    return parseHitDice(
      readAttribute(this.characterId, "hit_dice"),
      readAttribute(this.characterId, "hit_dice", "max"),
    );
  }

  recordOwnWrite(name: string): void {
    if (isGearField(name)) this.cachedGear = readGear(this.characterId);
    if (name === "hit_dice") this.lastHitDice = this.readHitDice();
  }

  isMonster(): boolean {
    return readAttribute(this.characterId, "npc") === "1";
  }

  hasHp(): boolean {
    return !!findAttribute(this.characterId, "hp");
  }

  handleAttributeChange(
    name: string,
    attribute: Roll20Object,
    prev: ObjectProperties | undefined,
  ): void {
    const boxKind = getBoxKind(name);
    if (boxKind) this.boxes.handleBoxChange(name, boxKind);
    else if (name === "hp") this.hitPoints.handleAttributeChange(attribute, prev);
    else if (name === "hp_temp") this.hitPoints.detectTempHpChange();
    else if (name === "hit_dice") {
      this.lastHitDice ??= prev && parseHitDice(prev.current, prev.max);
      this.detectChanges();
    } else if (name === "npc") this.editQueue.add({ type: "display" });
    else if (isGearField(name)) this.handleGearChange();
  }

  private handleGearChange(): void {
    const previousGear = this.cachedGear;
    this.cachedGear = undefined;
    if (!previousGear) return;
    this.editQueue.add(() =>
      isJsonEqual(previousGear, this.getGear()) ? undefined : { type: "gear", previousGear },
    );
  }

  detectChanges(): void {
    const hitDice = this.readHitDice();
    this.lastHitDice ??= hitDice;
    if (isJsonEqual(this.lastHitDice, hitDice)) return;
    this.editQueue.add(() => {
      const previous = this.lastHitDice ?? hitDice;
      this.lastHitDice = this.readHitDice();
      return createHitDiceEdit(previous, this.lastHitDice);
    }, PAIRED_CHANGE_WINDOW_MS);
  }

  refreshCache(): void {
    this.cachedGear = undefined;
  }

  getGear(): Gear {
    return (this.cachedGear ??= readGear(this.characterId));
  }

  setMaxHp(maxHp: number): void {
    writeAttribute(this.characterId, "hp", { max: maxHp });
  }

  getHpLink(): string {
    return writeAttribute(this.characterId, "hp", {}).id;
  }
}

export const SHEET_2014: SheetKind = {
  name: "ogl5e",
  create: (characterId) => new Sheet2014(characterId),
  watchesAttribute: (name) =>
    ["hp", "hp_temp", "hit_dice", "npc"].includes(name) || !!getBoxKind(name) || isGearField(name),
};
