import type { ClickOptions } from "../roll20/buttons.ts";
import type { BarNumber, Character, Player, PropertyValue, Token } from "../roll20/objects.ts";
import type { Roll20 } from "../roll20/roll20.ts";
import type { Sheet2024 } from "../roll20/sheet-2024.ts";
import type { BaseGameDriver } from "./base-game-driver.ts";
import type { ChatOutput } from "./chat-output.ts";

const STATUS_TIMEOUT_MS = 60_000;
const POLL_INTERVAL_MS = 50;

/** The result of `HardKnocks.status`. */
export interface Status {
  role: "hero" | "monster";
  hp: number;
  maxHp: number;
  condition: string;
  successes: number;
  failures: number;
  carried: number;
  saves: number;
  rollDue: boolean;
  reaction: boolean;
  shield: { hp: number; maxHp: number; dr: number } | null;
}

/** The getters of `CreatureDriver` whose values a user can see on the token or the sheet. */
export const VISIBLE_FIELDS = [
  "bar",
  "markers",
  "deathSaveBoxes",
  "sheetHp",
  "tempHp",
  "ac",
  "spellDc",
  "hitDice",
  "spellSlots",
  "resources",
] as const;

export type CreatureSnapshot = Partial<Status> &
  Pick<CreatureDriver, (typeof VISIBLE_FIELDS)[number]>;

/** Reads a creature's token and character, and performs user actions on them. */
export class CreatureDriver {
  readonly id: string;
  readonly game: Roll20;
  readonly #token?: Token;
  readonly #character?: Character;
  readonly driver: BaseGameDriver;
  readonly player?: Player | null;

  constructor(
    driver: BaseGameDriver,
    objects: { token?: Token; character?: Character },
    player?: Player | null,
  ) {
    this.driver = driver;
    this.player = player;
    this.#token = objects.token;
    this.#character = objects.character;
    this.game = driver.game;
    this.id = (objects.token ?? this.character).id;
  }

  get token(): Token {
    if (!this.#token) throw new Error("This creature has no token.");
    return this.#token;
  }

  get character(): Character {
    if (!this.#character) throw new Error("This creature has no character.");
    return this.#character;
  }

  get sheet2024(): Sheet2024 | undefined {
    return this.game.sheets2024.get(this.character.id);
  }

  get bar(): number {
    return Number(this.token.props.bar1_value);
  }

  get markers(): string[] {
    return this.token.markers;
  }

  /** The number of checked death save boxes of each kind. */
  get deathSaveBoxes(): { successes: number; failures: number } {
    const countChecked = (kind: string): number =>
      [1, 2, 3].filter((box) => ["on", "1"].includes(this.readField(`deathsave_${kind}${box}`)))
        .length;
    return { successes: countChecked("succ"), failures: countChecked("fail") };
  }

  get sheetHp(): PropertyValue {
    return this.#readNumber("hp");
  }

  get tempHp(): PropertyValue {
    return this.#readNumber("hp_temp");
  }

  get ac(): PropertyValue {
    return this.#readNumber("ac");
  }

  get spellDc(): PropertyValue {
    return this.#readNumber("spell_save_dc");
  }

  get hitDice(): PropertyValue {
    return this.#readNumber("hit_dice");
  }

  /** The number of first-level spell slots remaining. */
  get spellSlots(): PropertyValue {
    const remaining = this.sheet2024?.store.spellSlots.currentByLevel.FIRST;
    return remaining ?? this.#readNumber("lvl1_slots_expended");
  }

  /** By name, what is left of each resource that the sheet has: a number, or "full". */
  get resources(): Record<string, PropertyValue> {
    const { game, character, sheet2024 } = this;
    if (sheet2024) {
      const resources = Object.values(sheet2024.store.integrants.integrants).filter(
        ({ type }) => type === "Resource",
      );
      return Object.fromEntries(resources.map(({ name, value }) => [name, value]));
    }
    const names = ["class_resource", "other_resource"].filter((name) =>
      game.findAttribute(character.id, name),
    );
    return Object.fromEntries(names.map((name) => [name, this.#readNumber(name)]));
  }

  readField(name: string): string {
    return this.game.readField(this.character.id, name);
  }

  /** A blank or non-numeric value stays a string, so that it never equals 0. */
  #readNumber(name: string): PropertyValue {
    const text = this.readField(name);
    return /^-?\d+$/.test(text) ? Number(text) : text;
  }

  /** Advances the clock until `HardKnocks.status` resolves. */
  async getStatus(): Promise<Status | undefined> {
    const script = this.game.evaluate?.("HardKnocks") as {
      status(id: string): Promise<Status | undefined>;
    };
    const results: (Status | undefined)[] = [];
    void script.status(this.id).then((status) => results.push(status));
    for (let elapsedMs = 0; !results.length; elapsedMs += POLL_INTERVAL_MS) {
      if (elapsedMs > STATUS_TIMEOUT_MS)
        throw new Error(`HardKnocks.status did not resolve within ${STATUS_TIMEOUT_MS} ms.`);
      // The first iteration only runs pending promises, and does not advance the clock.
      await this.game.wait(elapsedMs === 0 ? 0 : POLL_INTERVAL_MS);
    }
    return structuredClone(results[0]);
  }

  /** Returns the status and `VISIBLE_FIELDS`, with `markers` sorted so that snapshots compare. */
  async getSnapshot(): Promise<CreatureSnapshot> {
    const status = await this.getStatus();
    const { bar, markers, deathSaveBoxes, sheetHp, tempHp, ac, spellDc, hitDice, spellSlots } =
      this;
    const visibleFields = {
      bar,
      markers: markers.sort(),
      deathSaveBoxes,
      sheetHp,
      tempHp,
      ac,
      spellDc,
      hitDice,
      spellSlots,
      resources: this.resources,
    };
    return { ...status, ...visibleFields };
  }

  typeInBar(input: PropertyValue, bar?: BarNumber): Promise<ChatOutput> {
    return this.driver.runAndSettle(() => this.game.typeInBar(this.token, input, bar));
  }

  editSheet(field: string, value: PropertyValue): Promise<ChatOutput> {
    return this.driver.runAndSettle(() => this.game.editSheet(this.character, field, value));
  }

  /** Queues `faces`, and sends `text` as the GM with this creature selected. */
  sendAsGm(text: string, ...faces: number[]): Promise<ChatOutput> {
    return this.#sendCommand(this.driver.gm, text, faces);
  }

  /** Queues `faces`, and sends `text` as `player` with this creature selected. */
  sendAsPlayer(text: string, ...faces: number[]): Promise<ChatOutput> {
    if (!this.player) throw new Error("This creature has no player.");
    return this.#sendCommand(this.player, text, faces);
  }

  #sendCommand(sender: Player, text: string, faces: number[]): Promise<ChatOutput> {
    this.driver.queueDice(...faces);
    if (!this.#token) return this.driver.sendChat(sender, `${text} --ids ${this.id}`);
    return this.driver.sendChat(sender, text, this);
  }

  clickSheet(button: string, options?: ClickOptions, ...faces: number[]): Promise<ChatOutput> {
    const { driver, game, character } = this;
    const sender = this.player ?? driver.gm;
    driver.queueDice(...faces);
    return driver.runAndSettle(() =>
      game.clickSheet(sender, character, button, { token: this.#token, ...options }),
    );
  }
}
