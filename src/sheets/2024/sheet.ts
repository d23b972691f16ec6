import { findAttribute } from "../../roll20/characters.ts";
import type { ChatMessage, ObjectProperties, Roll20Object } from "../../roll20/objects.ts";
import { isOldSandbox, withErrorHandler } from "../../roll20/sandbox.ts";
import { type Gear, NO_GEAR } from "../../rules/shield-block/shield.ts";
import { isJsonEqual } from "../../util/json.ts";
import { toHp } from "../../util/number.ts";
import { EditQueue, PAIRED_CHANGE_WINDOW_MS } from "../edit-queue.ts";
import { UNREADABLE_SHEET } from "../null-sheet.ts";
import type { Sheet, SheetKind } from "../sheet.ts";
import { Bonuses2024, PREFETCHED_BONUS_ITEMS } from "./bonuses.ts";
import { Boxes2024 } from "./boxes.ts";
import { tryReadNamedSheetValue } from "./items.ts";
import { OverrideWriter2024 } from "./override-writer.ts";
import { parseRollCard } from "./roll-card.ts";
import {
  getCharacterBuild,
  getStoreGear,
  getUsedHitDice,
  getVolatileStoreParts,
  getWritableValues,
  readSheetStore,
  type SheetStore,
} from "./store.ts";
import { ChangeDetector } from "./sync/change-detector.ts";
import { HitPoints2024 } from "./sync/hit-points.ts";
import { ResourceWriter } from "./sync/resource-writer.ts";
import { SheetStoreWriter } from "./sync/store-writer.ts";

/** "D&D 2024". */
class Sheet2024 implements Sheet {
  readonly editQueue = new EditQueue(this.characterId);
  readonly writer: SheetStoreWriter = new SheetStoreWriter(this.characterId, {
    isHpWriteInFlight: () => this.hitPoints.isWriteInFlight,
    detectSheetChanges: (options) => this.detectVolatileChanges(options),
  });
  readonly hitPoints = new HitPoints2024(this.characterId, this);
  readonly bonuses = new Bonuses2024(this.characterId, this);
  readonly boxes = new Boxes2024(this.editQueue, this.writer);
  readonly overrideWriter = new OverrideWriter2024(
    this.characterId,
    new ResourceWriter(this.characterId, this.writer),
    () => this.detectVolatileChanges(),
  );
  readonly prefetchedItems: Record<string, string | undefined> = {};
  store: SheetStore = {};
  maxHpRead?: Promise<unknown>;
  private readonly volatileDetector = new ChangeDetector();
  private readonly buildDetector = new ChangeDetector();
  private usedHitDiceCount = 0;
  private cachedGear = NO_GEAR;
  private isStatBlock = false;
  private hasPrefetched = false;

  constructor(private readonly characterId: string) {
    this.compareStore(readSheetStore(characterId) ?? {}, { isFirstRead: true });
  }

  /**
   * A `store` event has the new value in `prev` too, so changes are detected against a snapshot.
   */
  detectChanges(): void {
    this.compareStore(readSheetStore(this.characterId) ?? {});
  }

  private compareStore(store: SheetStore, { isFirstRead = false } = {}): void {
    const hasBuildChanged = this.buildDetector.update(getCharacterBuild(store));
    this.compareVolatileParts(store, { isOwnWrite: isFirstRead, hasBuildChanged });
    if (!hasBuildChanged) return;
    const previousGear = this.cachedGear;
    this.cachedGear = getStoreGear(store);
    this.detectRoleChange();
    // A game can have hundreds of monsters, and each read can be slow.
    if (this.hasPrefetched || !this.isStatBlock) this.refreshCache();
    if (!isFirstRead && !isJsonEqual(previousGear, this.cachedGear))
      this.editQueue.add({ type: "gear", previousGear });
  }

  /**
   * Like `detectChanges`, but only for HP, death save boxes and Hit Dice. `isOwnWrite` means that
   * the script has just written `store`.
   */
  detectVolatileChanges({ isOwnWrite = false } = {}): void {
    this.compareVolatileParts(readSheetStore(this.characterId) ?? {}, {
      isOwnWrite,
      hasBuildChanged: false,
    });
  }

  private compareVolatileParts(
    store: SheetStore,
    { isOwnWrite, hasBuildChanged }: { isOwnWrite: boolean; hasBuildChanged: boolean },
  ): void {
    this.store = store;
    const values = this.writer.retryLostUpdates(getWritableValues(store));
    const hasStoreChanged =
      this.volatileDetector.update(getVolatileStoreParts(store)) || hasBuildChanged;
    this.hitPoints.observeSheetValues(toHp(store.hitpoints?.currentHP), values.tempHp, {
      hasStoreChanged,
    });
    this.boxes.observeSheetValues(values, { isOwnWrite });
    const spentCount = getUsedHitDice(store) - this.usedHitDiceCount;
    this.usedHitDiceCount += spentCount;
    if (spentCount && !isOwnWrite && !this.overrideWriter.isWriting) {
      this.editQueue.add(
        { type: "hit-dice", remainingDelta: -spentCount, maxDelta: 0 },
        PAIRED_CHANGE_WINDOW_MS,
      );
    }
  }

  /** A monster is identified by its layout, because its `npc` item can read 0. */
  private detectRoleChange(): void {
    const wasStatBlock = this.isStatBlock;
    this.isStatBlock =
      this.store.settings?.layoutState === "Stat Block" ||
      findAttribute(this.characterId, "appState")?.get("current") === "npc";
    if (wasStatBlock !== this.isStatBlock) this.editQueue.add({ type: "display" });
  }

  prefetch(): void {
    if (!this.hasPrefetched) this.refreshCache();
  }

  readonly refreshCache = withErrorHandler(() => {
    this.hasPrefetched = true;
    this.maxHpRead = this.prefetchItem("hp_max");
    const bonusReads = PREFETCHED_BONUS_ITEMS.map((name) => this.prefetchItem(name));
    return Promise.all([this.maxHpRead, ...bonusReads]);
  });

  private async prefetchItem(name: string): Promise<void> {
    // A failed read can return a blank, so a blank does not replace the cached value.
    this.prefetchedItems[name] =
      (await tryReadNamedSheetValue(this.characterId, name)) || this.prefetchedItems[name];
    if (name === "hp_max") this.hitPoints.setMaxHp(toHp(this.prefetchedItems[name]));
  }

  isMonster(): boolean {
    return this.isStatBlock;
  }

  hasHp(): boolean {
    return true;
  }

  isRollPrivate({ type }: ChatMessage): boolean {
    return (
      type === "advancedroll" && (this.store.settings?.rolls?.privacy ?? "public") !== "public"
    );
  }

  handleAttributeChange(
    name: string,
    attribute: Roll20Object,
    prev: ObjectProperties | undefined,
  ): void {
    if (name === "store")
      this.compareStore(readSheetStore(this.characterId, prev && attribute) ?? {});
    else if (name === "appstate") this.detectRoleChange();
  }

  getGear(): Gear {
    return this.cachedGear;
  }

  getHpLink(): string {
    return "hp";
  }
}

export const SHEET_2024: SheetKind = {
  name: "dnd2024byroll20",
  create: (characterId) => (isOldSandbox() ? UNREADABLE_SHEET : new Sheet2024(characterId)),
  hasSheetData: (characterId) => !!readSheetStore(characterId),
  watchesAttribute: (name) => name === "store" || name === "appstate",
  parseRoll: (message) => (message.type === "advancedroll" ? parseRollCard(message) : undefined),
};
