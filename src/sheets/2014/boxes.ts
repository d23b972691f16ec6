import { readAttribute, writeAttribute } from "../../roll20/characters.ts";
import { TtlMap } from "../../roll20/ttl-map.ts";
import type { BoxCounts } from "../../rules/creature.ts";
import { isJsonEqual } from "../../util/json.ts";
import { type EditQueue, PAIRED_CHANGE_WINDOW_MS } from "../edit-queue.ts";
import { BOX_KINDS } from "../shared-fields.ts";
import type { DeathSaveBoxes, ExternalEdit } from "../sheet.ts";

const FIELD_PREFIXES = { successes: "deathsave_succ", failures: "deathsave_fail" } as const;

const getBoxFieldNames = (kind: keyof BoxCounts): string[] =>
  [1, 2, 3].map((box) => FIELD_PREFIXES[kind] + box);

export const getBoxKind = (name: string): keyof BoxCounts | undefined =>
  BOX_KINDS.find((kind) => name.startsWith(FIELD_PREFIXES[kind]));

/** Has an entry for each character whose death save has just been rolled on the sheet. */
const recentRollsByCharacterId = new TtlMap(PAIRED_CHANGE_WINDOW_MS);

/** The death save boxes, each of which is an attribute. */
export class Boxes2014 implements DeathSaveBoxes {
  /** The counts last written. Cleared when a box may have been edited externally. */
  private lastWritten?: BoxCounts;

  constructor(
    private readonly characterId: string,
    private readonly editQueue: EditQueue,
  ) {}

  private isTicked(name: string): boolean {
    return ["on", "1"].includes(readAttribute(this.characterId, name));
  }

  private countTicked(kind: keyof BoxCounts): number {
    return getBoxFieldNames(kind).filter((name) => this.isTicked(name)).length;
  }

  get tickedCounts(): BoxCounts {
    return { successes: this.countTicked("successes"), failures: this.countTicked("failures") };
  }

  handleBoxChange(name: string, kind: keyof BoxCounts): void {
    this.lastWritten = undefined;
    const lazyEdit = (): ExternalEdit =>
      recentRollsByCharacterId.get(this.characterId)
        ? { type: "display" }
        : { type: "boxes", boxes: { [kind]: this.countTicked(kind) } };
    // Boxes are cleared one by one, and healing may follow.
    this.editQueue.add(lazyEdit, this.isTicked(name) ? 0 : PAIRED_CHANGE_WINDOW_MS);
  }

  write(boxes: BoxCounts): void {
    if (isJsonEqual(boxes, this.lastWritten)) return;
    this.lastWritten = boxes;
    for (const kind of BOX_KINDS) {
      getBoxFieldNames(kind).forEach((name, index) => {
        const shouldBeTicked = index < boxes[kind];
        if (shouldBeTicked !== this.isTicked(name))
          writeAttribute(this.characterId, name, { current: shouldBeTicked ? "on" : "0" });
      });
    }
  }

  /** The sheet's button ticks no box, but the OGL Companion script does, together with the roll. */
  expectTick(): void {
    this.lastWritten = undefined;
    recentRollsByCharacterId.set(this.characterId, true);
  }
}
