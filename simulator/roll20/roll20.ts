import { createBarUpdater, NAME_LINK_PREFIX, typeInBar } from "./bars.ts";
import { Beyond20 } from "./beyond20.ts";
import type { ClickOptions } from "./buttons.ts";
import { Chat } from "./chat.ts";
import { Dice } from "./dice.ts";
import { createSandboxGlobals } from "./globals.ts";
import {
  type Attribute,
  type BarNumber,
  BARS,
  type Character,
  clone,
  GameObject,
  type ObjectType,
  type Player,
  type PropertyValue,
  type PropertyValues,
  type Token,
  type TokenProps,
} from "./objects.ts";
import { DEFAULT_QUIRKS, type Quirks } from "./quirks.ts";
import { ObjectRegistry } from "./registry.ts";
import { takeLongRest, takeShortRest } from "./rests.ts";
import { sendRoll2014 } from "./rolls-2014.ts";
import { sendRoll2024 } from "./rolls-2024.ts";
import { Sandbox, type ScriptHost } from "./sandbox.ts";
import { performScriptWrite, type ScriptWriteOptions } from "./script-writes.ts";
import {
  FIELD_DEFAULTS_2014,
  initializeSheet2014,
  parseFieldName,
  readField2014,
  runSheetWorkers,
} from "./sheet-2014.ts";
import { COMPUTED_SUMMARY_2024, Sheet2024 } from "./sheet-2024.ts";
import type { Fields2024 } from "./store-2024.ts";
import { SimulatedTurnTracker } from "./tracker.ts";

const FIRST_PAGE_ID = "-PageOne";
const LEGACY_VERSION_LABELS = { "1.0": "default", "1.5": "experimental" };

export type SheetYear = 2014 | 2024;

export interface GameOptions {
  scripts?: string[];
  quirks?: Partial<Quirks>;
  sandboxVersion?: "1.0" | "1.5";
  seed?: number;
  globalconfig?: PropertyValues;
  /** Whether `sendChat` may contain an inline roll, which otherwise counts as unescaped text. */
  allowsScriptRolls?: boolean;
}

export interface CharacterOptions {
  name: string;
  controlledby?: string;
  sheet?: SheetYear;
  /** Initial sheet fields. On the 2014 sheet, a field may be a `[current, max]` pair. */
  fields?: PropertyValues;
}

/** A simulated game: its objects, its Mod sandbox, and the actions of its users. */
export class Roll20 extends Sandbox {
  readonly cost = { calls: 0, scanned: 0, trackerWrites: 0, sheetReads: 0 };
  readonly console: string[] = [];
  /** Non-fatal errors that Roll20 has logged. */
  readonly errors: string[] = [];
  readonly gmIds = new Set<string>();
  readonly sheets2024 = new Map<string, Sheet2024>();
  readonly objects = new ObjectRegistry();
  readonly chat: Chat = new Chat(this);
  readonly tracker: SimulatedTurnTracker = new SimulatedTurnTracker(this);
  readonly beyond20: Beyond20 = new Beyond20(this);
  readonly campaign: GameObject<"campaign">;
  readonly dice: Dice;
  readonly quirks: Quirks;
  /** The date at which the clock reads 0, in milliseconds since 1970. */
  startTimeMs = Date.now();
  scripts: string[];
  sandboxVersion: "1.0" | "1.5";
  globalconfig: PropertyValues | undefined;
  allowsScriptRolls: boolean;
  /** The page that the GM has open, if it differs from `playerpageid`. */
  gmPageId: string | undefined;

  constructor(host: ScriptHost, options: GameOptions = {}) {
    super(host);
    this.scripts = options.scripts ?? [];
    this.sandboxVersion = options.sandboxVersion ?? "1.5";
    this.globalconfig = options.globalconfig;
    this.allowsScriptRolls = options.allowsScriptRolls ?? false;
    this.quirks = { ...DEFAULT_QUIRKS, ...options.quirks };
    this.dice = new Dice(options.seed);
    this.campaign = new GameObject(this, "campaign", "root", { playerpageid: FIRST_PAGE_ID });
    this.create("page", { name: "Start" }, FIRST_PAGE_ID);
  }

  get openPageId(): string {
    return this.gmPageId ?? this.campaign.props.playerpageid;
  }

  /** Starts or restarts the sandbox. Only `state` survives, as JSON. */
  start(): void {
    const { sandboxVersion } = this;
    const computedSummary = sandboxVersion === "1.0" ? undefined : COMPUTED_SUMMARY_2024;
    const label = this.quirks.sandboxHasOldLabel
      ? LEGACY_VERSION_LABELS[sandboxVersion]
      : sandboxVersion;
    Object.assign(this.campaign, { sandboxVersion: label, computedSummary });
    this.load(this.scripts.join("\n"), (isAlive) => createSandboxGlobals(this, isAlive));
    for (const object of this.getAll()) this.fire(`add:${object.props._type}`, object);
    this.fire("ready");
  }

  // Events and their timing

  fireChange(object: GameObject, prev: PropertyValues, changedNames: string[]): void {
    const event = `change:${object.props._type}`;
    for (
      let remainingCount = this.quirks.eventsTwice ? 2 : 1;
      remainingCount > 0;
      remainingCount--
    ) {
      for (const name of changedNames) this.fire(`${event}:${name}`, object, clone(prev));
      this.fire(event, object, clone(prev));
    }
  }

  /** Runs `callback` synchronously if `delayMs` is 0. */
  runAfter(delayMs: number, callback: () => void): void {
    if (delayMs) this.clock.schedule(delayMs, callback);
    else callback();
  }

  /** Runs two callbacks 100 ms apart, starting with `first` if `keepsOrder`. */
  runInOrder(keepsOrder: boolean, first: () => void, second: () => void): void {
    const earlier = keepsOrder ? first : second;
    const later = keepsOrder ? second : first;
    earlier();
    this.clock.schedule(100, later);
  }

  // Objects

  create<Type extends ObjectType>(
    type: Type,
    props: PropertyValues,
    id = this.objects.allocateId(type),
  ): GameObject<Type> {
    const object = new GameObject(this, type, id, props);
    this.objects.add(object);
    return object;
  }

  destroy(object: GameObject, { raisesEvent = true } = {}): void {
    this.objects.delete(object);
    if (raisesEvent) this.fire(`destroy:${object.props._type}`, object);
  }

  find<Type extends ObjectType>(type: Type, id: string): GameObject<Type> | undefined {
    return this.objects.find(type, id);
  }

  getAll<Type extends ObjectType>(type?: Type): GameObject<Type>[] {
    return this.objects.getAll(type);
  }

  getAttributes(characterId: string): Attribute[] {
    return this.objects.getAttributes(characterId);
  }

  findAttribute(characterId: string, name: string): Attribute | undefined {
    return this.getAttributes(characterId).find(
      ({ props }) => props.name.toLowerCase() === name.toLowerCase(),
    );
  }

  /** Returns the value that the character's sheet displays in the field `name`. */
  readField(characterId: string, name: string): string {
    const sheet = this.sheets2024.get(characterId);
    return sheet ? String(sheet.getValue(name)) : readField2014(this, characterId, name);
  }

  /** Every `set` calls this method, so that a test can intercept a script's writes. */
  applyScriptWrite(object: GameObject, values: PropertyValues, options?: ScriptWriteOptions): void {
    performScriptWrite(this, object, values, options);
  }

  // User actions

  /** Applies `values` to `object` as a user's edit. */
  edit(object: GameObject, values: PropertyValues, { raisesEvent = true } = {}): void {
    const prev = clone(object.props);
    const changedNames = Object.keys(values).filter((name) => values[name] !== prev[name]);
    Object.assign(object.props, values);
    this.objects.indexLinkedToken(object);
    if (raisesEvent && changedNames.length) this.fireChange(object, prev, changedNames);
  }

  /** The attribute's event comes first, while its linked bars are still stale. */
  editAttribute(
    characterId: string,
    name: string,
    values: { current?: PropertyValue; max?: PropertyValue },
    { raisesEvent = true } = {},
  ): void {
    let attribute = this.findAttribute(characterId, name);
    const previousValue = attribute?.props.current;
    const inputValues = Object.fromEntries(
      Object.entries(values).map(([valueType, value]) => [valueType, this.toInputValue(value)]),
    );
    if (attribute) this.edit(attribute, inputValues, { raisesEvent });
    else attribute = this.create("attribute", { characterid: characterId, name, ...inputValues });
    const updateBars = createBarUpdater(this, attribute, { raisesEvent });
    if (previousValue === undefined && raisesEvent) this.fire("add:attribute", attribute);
    this.runAfter(this.quirks.barEventDelay, updateBars);
    if (raisesEvent) runSheetWorkers(this, attribute, previousValue);
  }

  /** Converts `value` to the type in which Roll20 stores user input. */
  toInputValue(value: PropertyValue): PropertyValue {
    return typeof value === "number" && !this.quirks.typedAsNumber ? String(value) : value;
  }

  addPlayer(name: string, { isGm = false } = {}): Player {
    const player = this.create("player", { _displayname: name });
    if (isGm) this.gmIds.add(player.id);
    this.fire("add:player", player);
    return player;
  }

  addCharacter({
    name,
    controlledby = "",
    sheet = 2014,
    fields = {},
  }: CharacterOptions): Character {
    const sheetName = sheet === 2024 ? "dnd2024byroll20" : "ogl5e";
    const charactersheetname = sheet === 2024 && this.quirks.sheetNameIsBlank ? "" : sheetName;
    const character = this.create("character", { name, charactersheetname });
    if (sheet === 2024) {
      this.sheets2024.set(character.id, new Sheet2024(this, character, fields as Fields2024));
    } else initializeSheet2014(this, character.id, fields);
    this.fire("add:character", character);
    this.edit(character, { controlledby });
    return character;
  }

  /** The properties of a token whose bar is linked to one of the character's fields. */
  getLinkedTokenProps({ id, props }: Character, bar: BarNumber = 1, field = "hp"): TokenProps {
    const sheet = this.sheets2024.get(id);
    const getLinkedField = () => {
      if (sheet)
        return { link: field, value: sheet.getValue(field), max: sheet.getValue(`${field}_max`) };
      const attribute = this.findAttribute(id, field);
      return {
        link: attribute?.id ?? NAME_LINK_PREFIX + field,
        value: attribute?.props.current ?? FIELD_DEFAULTS_2014[field] ?? "",
        max: attribute?.props.max,
      };
    };
    const { link, value, max = "" } = getLinkedField();
    return {
      name: props.name,
      represents: id,
      [`bar${bar}_link`]: link,
      [`bar${bar}_value`]: value,
      [`bar${bar}_max`]: max,
    };
  }

  /**
   * In a running game, `add:graphic` fires with only `represents` set, and the name and bars follow
   * as changes. A linked bar first has the default token's saved value, which is simulated as the
   * maximum.
   */
  dropToken({ _pageid = FIRST_PAGE_ID, layer = "objects", ...props }: TokenProps): Token {
    if (!this.isRunning) return this.create("graphic", { _pageid, layer, ...props });
    const token = this.create("graphic", { _pageid, layer, represents: props.represents ?? "" });
    this.fire("add:graphic", token);
    const linkedBars = BARS.filter((bar) => props[`bar${bar}_link`]);
    const getBarValues = (source: "value" | "max") =>
      Object.fromEntries(
        linkedBars.map((bar) => [`bar${bar}_value`, props[`bar${bar}_${source}`] ?? ""]),
      );
    this.clock.schedule(20, () => this.edit(token, { ...props, ...getBarValues("max") }));
    this.clock.schedule(400, () => this.edit(token, getBarValues("value")));
    return token;
  }

  typeInBar(token: Token, input: PropertyValue, bar: BarNumber = 1): void {
    typeInBar(this, token, input, bar);
  }

  /** On either sheet, `hp_max` and `hit_dice_max` are the maximums. */
  editSheet(character: Character, field: string, value: PropertyValue): void {
    const sheet = this.sheets2024.get(character.id);
    if (sheet) return sheet.edit(field, value === "on" ? 1 : value);
    const [name, valueType] = parseFieldName(field);
    this.editAttribute(character.id, name, { [valueType]: value });
  }

  /**
   * `button` is "death save", "initiative", a skill, "<ability> check", "<ability> save",
   * "hit die", "attack", "damage", "spell", "short rest" or "long rest". The 2024 sheet also has
   * "damage box" and "stabilize".
   */
  clickSheet(
    player: Player,
    character: Character,
    button: string,
    options: ClickOptions = {},
  ): void {
    const sheet = this.sheets2024.get(character.id);
    if (button === "short rest") takeShortRest(this, character, options.hitDice);
    else if (button === "long rest") takeLongRest(this, character);
    else if (!sheet) sendRoll2014(this, player, character, button, options);
    else if (button === "damage box") sheet.enterDamage(options.amount ?? 0);
    else if (button === "stabilize") sheet.stabilize();
    else sendRoll2024(sheet, player, button, options);
  }
}
