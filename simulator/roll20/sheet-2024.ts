import { findLinkedBars, updateBar } from "./bars.ts";
import { DEATH_SAVE_BOXES } from "./buttons.ts";
import {
  type Attribute,
  type BarNumber,
  type Character,
  clone,
  type PropertyValue,
  type PropertyValues,
  type Token,
} from "./objects.ts";
import type { Roll20 } from "./roll20.ts";
import {
  ComputedSheetValues,
  FIELD_NAMES_2024,
  type Fields2024,
  getOrCreateDeathSaves,
  isMonster,
  type SheetStore2024,
  WRITABLE_FIELDS_2024,
} from "./store-2024.ts";

export const COMPUTED_SUMMARY_2024 = Object.fromEntries(
  FIELD_NAMES_2024.map((name) => [
    name,
    { tokenBarValue: true, readonly: !WRITABLE_FIELDS_2024.includes(name) },
  ]),
);

/** For each named value that a bar displays, the bar's link and the part of the bar. */
const BAR_FIELDS = {
  hp: { link: "hp", part: "value" },
  hp_max: { link: "hp", part: "max" },
  hp_temp: { link: "hp_temp", part: "value" },
} as const;

interface ChangeOptions {
  /** Whether the store and the bars raise events. */
  raisesEvent: boolean;
  /** The bar whose edit caused the change. The sheet does not write back to it. */
  sourceBar?: [Token, BarNumber];
}

interface WriteOptions {
  /** Whether a write to a read-only name rejects, instead of resolving to `false`. */
  allowThrow?: boolean;
  /** Called when the write is due to commit. If it returns `true`, the write is discarded. */
  isLost?: () => boolean;
}

/** Even a script's write to this sheet raises events. */
const WITH_EVENTS: ChangeOptions = { raisesEvent: true };
const isJsonEqual = (left: unknown, right: unknown) =>
  JSON.stringify(left) === JSON.stringify(right);
const createPendingPromise = () => new Promise<never>(() => {});

const isObject = (value: unknown): value is PropertyValues =>
  typeof value === "object" && value !== null;

/** Makes `target` deeply equal to `source`, and preserves the identity of nested objects. */
function overwriteInPlace(target: PropertyValues, source: PropertyValues): void {
  for (const key of Object.keys(target)) if (!(key in source)) delete target[key];
  for (const [key, value] of Object.entries(source)) {
    const previous = target[key];
    if (isObject(previous) && isObject(value) && !Array.isArray(value))
      overwriteInPlace(previous, value);
    else target[key] = clone(value);
  }
}

/** One character's D&D 2024 sheet: reads and writes of its store, and their side effects. */
export class Sheet2024 {
  /** Prefixes of the names whose writes are silently dropped. */
  readOnlyFields: string[] = [];
  /** Whether a script's write of 0 to `hp` is dropped, as one of 0 to `experience` is in Roll20. */
  ignoresZeroHp = false;
  /** Whether reads and writes never resolve. */
  hangs = { reads: false, writes: false };
  readonly attribute: Attribute;
  readonly #appState: Attribute;
  readonly #values: ComputedSheetValues;
  /** The sheet's own copy of the store, which a script's write reaches after `sheetLatency`. */
  #syncedStore: SheetStore2024;
  /** The script's writes to `store` that have not yet reached `#syncedStore`. */
  #inFlightWrites: SheetStore2024[] = [];
  /** The object that scripts read when the quirk `storeChangesInPlace` is set. */
  readonly #sharedStore: PropertyValues = {};
  /** The last value written to `hp`, which may be negative. */
  #rawHp: number;
  #setItemCallCount = 0;
  readonly game: Roll20;
  readonly character: Character;

  constructor(game: Roll20, character: Character, fields: Fields2024) {
    this.game = game;
    this.character = character;
    this.#values = new ComputedSheetValues(game.quirks, fields);
    this.#syncedStore = this.#values.createStore();
    this.#rawHp = fields.hp ?? 0;
    const characterid = character.id;
    this.attribute = game.create("attribute", { characterid, name: "store" });
    this.#setStore(clone(this.#syncedStore));
    const getProperty = this.attribute.get.bind(this.attribute);
    this.attribute.get = (name) => {
      const copy = getProperty(name);
      return name === "current" && game.quirks.storeChangesInPlace ? this.#sharedStore : copy;
    };
    // Fixtures refer to objects by id, so `appState` must not allocate one from the sequence.
    const id = `${this.attribute.id}a`;
    this.#appState = game.create("attribute", { characterid, name: "appState" }, id);
    this.#publishMetadata({ raisesEvent: false });
  }

  get store(): SheetStore2024 {
    return this.attribute.props.current as SheetStore2024;
  }

  #setStore(store: SheetStore2024): void {
    this.attribute.props.current = store;
    if (this.game.quirks.storeChangesInPlace) overwriteInPlace(this.#sharedStore, { ...store });
  }

  get hitDieSides(): number {
    return this.store.rest.usedHitDiceData.Fighter10.dieSize;
  }

  /** Returns the value that the sheet displays for `name`. */
  getValue(name: string): PropertyValue | undefined {
    return this.#values.get(this.store, name);
  }

  // The sheet's own writes

  /** Changes the store as the sheet does. Its event's `prev` already holds the new value. */
  updateStore(mutate: (store: SheetStore2024) => void, { raisesEvent = true } = {}): void {
    this.#save({}, { raisesEvent }, mutate);
  }

  #save(
    values: PropertyValues,
    options: ChangeOptions,
    mutate?: (store: SheetStore2024) => void,
  ): void {
    const previous = this.store;
    const overwritesInFlight = this.game.quirks.storeWritesCross && this.#inFlightWrites.length > 0;
    const store = clone(overwritesInFlight ? this.#syncedStore : previous);
    this.#inFlightWrites = [];
    for (const [name, value] of Object.entries(values)) this.#values.set(store, name, value);
    mutate?.(store);
    if ("hp" in values) this.#rawHp = Number(values.hp) || 0;
    this.#setStore(store);
    const hasChanged = !isJsonEqual(store, previous) || !isJsonEqual(store, this.#syncedStore);
    this.#syncStore(store, options, { hasChanged, setsHp: "hp" in values });
  }

  /** Makes `store` the sheet's own copy, and propagates it to the metadata and linked bars. */
  #syncStore(
    store: SheetStore2024,
    options: ChangeOptions,
    { hasChanged, setsHp }: { hasChanged: boolean; setsHp: boolean },
  ): void {
    const { game, attribute } = this;
    const previousStore = this.#syncedStore;
    this.#syncedStore = clone(store);
    const { currentHP } = store.hitpoints;
    if (Math.max(0, this.#rawHp) !== currentHP) this.#rawHp = currentHP;
    const rawHp = this.#rawHp;
    this.#publishMetadata(options);
    if (!hasChanged) return;

    const changedFields = Object.entries(BAR_FIELDS)
      .map(([name, barField]) => ({ name, ...barField, value: this.#values.get(store, name) }))
      .filter(({ name, value }) => value !== this.#values.get(previousStore, name));
    if (options.raisesEvent) game.fireChange(attribute, clone(attribute.props), ["current"]);
    game.runAfter(game.quirks.barEventDelay, () => {
      for (const link of ["hp", "hp_temp"]) {
        const linkedFields = changedFields.filter((field) => field.link === link);
        const values = Object.fromEntries(linkedFields.map(({ part, value }) => [part, value]));
        if (linkedFields.length) this.#updateBars(link, values, options);
      }
      const restoresNegativeHp =
        game.quirks.negativeHpReturns && rawHp < 0 && rawHp === this.#rawHp;
      if (restoresNegativeHp && !setsHp) this.#updateBars("hp", { value: rawHp }, WITH_EVENTS);
    });
  }

  /** Writes `custom_meta1` and `appState`, which the sheet keeps outside its store. */
  #publishMetadata({ raisesEvent }: ChangeOptions): void {
    const getValue = (name: string) => this.#values.get(this.#syncedStore, name);
    const hp = { current: this.#rawHp, max: getValue("hp_max"), temp: getValue("hp_temp") };
    this.character.props.custom_meta1 = JSON.stringify({ hp, ac: { total: getValue("ac") } });
    const current = isMonster(this.#syncedStore) ? "npc" : "sheet";
    this.game.edit(this.#appState, { current }, { raisesEvent });
  }

  #updateBars(
    link: string,
    parts: PropertyValues,
    { raisesEvent, sourceBar }: ChangeOptions,
  ): void {
    const { game } = this;
    const prevHasNewValues = link === "hp" && parts.value === 0;
    for (const [token, bar] of findLinkedBars(game, this.character.id, link)) {
      if (token === sourceBar?.[0] && bar === sourceBar[1]) continue;
      // Tokens on pages that the GM does not have open keep their old value.
      if (token.props._pageid !== game.openPageId) continue;
      const values = Object.entries(parts).map(([part, value]) => [`bar${bar}_${part}`, value]);
      updateBar(game, token, Object.fromEntries(values), { raisesEvent, prevHasNewValues });
    }
  }

  // User actions

  edit(name: string, value: PropertyValue): void {
    this.editFields({ [name]: value });
  }

  editFields(values: PropertyValues, mutate?: (store: SheetStore2024) => void): void {
    this.#save(values, WITH_EVENTS, mutate);
  }

  /** Unlike a bar, the Damage box spends temporary HP first, and opens the death saves at 0. */
  enterDamage(amount: number): void {
    const { currentHP, tempHP } = this.store.hitpoints;
    const absorbed = Math.min(amount, Math.max(0, tempHP));
    const hp = Math.max(0, currentHP - (amount - absorbed));
    this.editFields({ hp, hp_temp: tempHP - absorbed }, (store) => {
      if (hp === 0) getOrCreateDeathSaves(store).open = true;
    });
  }

  stabilize(): void {
    const counts = this.game.quirks.stabilizeClearsCounts && { successes: 0, failures: 0 };
    this.updateStore((store) =>
      Object.assign(getOrCreateDeathSaves(store), { open: false }, counts),
    );
  }

  /** Simulates typing `value` into a bar that is linked to `hp` or `hp_temp`. */
  typeInBar(token: Token, bar: BarNumber, value: PropertyValue): void {
    const { game } = this;
    const { quirks } = game;
    const link = token.props[`bar${bar}_link`];
    const property = `bar${bar}_value`;
    const isNumber = value !== "" && !Number.isNaN(Number(value));
    const isAccepted = isNumber || (link === "hp_temp" && value === "");
    const options: ChangeOptions = { raisesEvent: true, sourceBar: [token, bar] };
    const writeToSheet = () => isAccepted && this.#save({ [link]: value }, options);
    const setBar = (barValue: PropertyValue) =>
      updateBar(
        game,
        token,
        { [property]: barValue },
        { raisesEvent: true, prevHasNewValues: Number(barValue) <= 0 },
      );
    const writeToBar = () => setBar(value);
    const clampsBar = quirks.negativeBarJumpsBack && (link === "hp" || quirks.tempStopsAtZero);
    const clampBar = () => {
      if (clampsBar && Number(token.props[property]) < 0) setBar(0);
    };
    if (quirks.sheetBeforeBar) {
      writeToSheet();
      game.runAfter(quirks.barEventDelay, writeToBar);
    } else {
      writeToBar();
      game.runAfter(quirks.sheetLatency, writeToSheet);
    }
    game.runAfter(quirks.sheetLatency + quirks.barEventDelay, clampBar);
  }

  // Script actions

  /** Handles a script's write to `store`, which reaches the sheet after `sheetLatency`. */
  handleStoreWrite(): void {
    const { game } = this;
    const writtenStore = clone(this.store);
    if (!writtenStore.hitpoints) throw new Error("The 2024 sheet's store must stay an object.");
    this.#setStore(writtenStore);
    this.#inFlightWrites.push(writtenStore);
    game.clock.schedule(game.quirks.sheetLatency, () => {
      if (this.#inFlightWrites[0] !== writtenStore) return;
      this.#inFlightWrites.shift();
      const hasChanged = !isJsonEqual(writtenStore, this.#syncedStore);
      this.#syncStore(writtenStore, WITH_EVENTS, { hasChanged, setsHp: false });
    });
  }

  #resolveAfterLatency<Result>(getResult: () => Result): Promise<Result> {
    const { game } = this;
    return new Promise((resolve) =>
      game.scheduleScriptTimer(() => resolve(getResult()), game.quirks.sheetLatency),
    );
  }

  /** For `hp`, resolves to `#rawHp`, although the sheet displays no less than 0. */
  read(name: string): Promise<PropertyValue | undefined> {
    const { game } = this;
    if (!FIELD_NAMES_2024.includes(name))
      game.errors.push(`No attribute or sheet field found: ${name}`);
    game.cost.sheetReads++;
    if (this.hangs.reads) return createPendingPromise();
    return this.#resolveAfterLatency(() => {
      if (game.sandboxVersion === "1.0") return 0;
      return name === "hp" ? this.#rawHp : this.getValue(name);
    });
  }

  setSheetItem(name: string, value: unknown, { allowThrow }: WriteOptions = {}): Promise<boolean> {
    const { quirks } = this.game;
    const callNumber = ++this.#setItemCallCount;
    const isLost = () => quirks.overlappingWritesAreLost && callNumber !== this.#setItemCallCount;
    if (name !== "hp" || !quirks.setSheetItemHangsOnHp)
      return this.write(name, value, { allowThrow, isLost });
    this.game.errors.push("setSheetItem could not set hp");
    return createPendingPromise();
  }

  write(name: string, value: unknown, { allowThrow, isLost }: WriteOptions = {}): Promise<boolean> {
    const { game } = this;
    if (this.hangs.writes) return createPendingPromise();
    if (!WRITABLE_FIELDS_2024.includes(name)) {
      game.errors.push(`Cannot set ${name}`);
      return allowThrow ? Promise.reject(new Error(`Cannot set ${name}`)) : Promise.resolve(false);
    }
    const isDropped =
      this.readOnlyFields.some((prefix) => name.startsWith(prefix)) ||
      (this.ignoresZeroHp && name === "hp" && Number(value) === 0) ||
      (DEATH_SAVE_BOXES.includes(name) && game.quirks.boxWritesDoNothing) ||
      game.sandboxVersion === "1.0";
    if (!isDropped)
      game.clock.schedule(game.quirks.sheetLatency, () => {
        if (!isLost?.()) this.#commitWrite(name, value);
      });
    return game.quirks.writesResolveEarly
      ? Promise.resolve(true)
      : this.#resolveAfterLatency(() => true);
  }

  #commitWrite(name: string, value: unknown): void {
    // The broken setter stores the number under a key that nothing reads.
    if (name === "hp_temp" && this.game.quirks.tempWriteIsBroken)
      this.updateStore(({ hitpoints }) => (hitpoints.temp = value));
    else this.#save({ [name]: value }, WITH_EVENTS);
  }
}
