import type { Player, PropertyValue, TokenProps } from "../roll20/objects.ts";
import { type GameOptions, Roll20, type SheetYear } from "../roll20/roll20.ts";
import type { ScriptHost } from "../roll20/sandbox.ts";
import type { TrackerRow } from "../roll20/tracker.ts";
import { ChatOutput } from "./chat-output.ts";
import { CreatureDriver } from "./creature-driver.ts";

/** Long enough for a slow sheet's reads and writes to finish. */
const SETTLE_MS = 3000;

export interface GameDriverOptions extends GameOptions {
  sheet?: SheetYear;
}

export type Settings = Record<string, PropertyValue>;

interface Gear {
  shield?: string;
  armor?: string[];
  tools?: string[];
}

/** Any other option is a field of the sheet. */
export interface HeroOptions extends Gear {
  name?: string;
  hp?: number;
  max?: number | "";
  player?: Player | null;
  sheet?: SheetYear;
  linked?: boolean;
  token?: TokenProps | null;
  [field: string]: unknown;
}

/** Any other option is a field of the sheet. */
export interface MonsterOptions {
  name?: string;
  hp?: number;
  sheet?: SheetYear | null;
  token?: TokenProps;
  [field: string]: unknown;
}

/** Returns the fields of `sheet` that represent a shield and proficiencies. */
function getGearFields(sheet: SheetYear, { shield, armor = [], tools = [] }: Gear): object {
  if (sheet === 2024) {
    const createProficiency = (category: string) => (name: string) => [
      name,
      { type: "Proficiency", category, proficiency: name },
    ];
    const item = { type: "Item", name: shield, shieldData: {}, equipData: { equipped: true } };
    const integrants = [
      ...armor.map(createProficiency("Armor")),
      ...tools.map(createProficiency("Tool")),
      ["spell", { type: "Spell", name: "Shield" }],
    ];
    return {
      integrants: Object.fromEntries(shield ? [...integrants, ["item", item]] : integrants),
    };
  }
  return Object.fromEntries([
    ...(shield
      ? [
          ["repeating_inventory_-Row_1_itemname", shield],
          ["repeating_inventory_-Row_1_itemmodifiers", "Item Type: Shield, AC: 2"],
        ]
      : []),
    ...armor.flatMap((name, row) => [
      [`repeating_proficiencies_-P${row}_name`, name],
      [`repeating_proficiencies_-P${row}_prof_type`, "ARMOR"],
    ]),
    ...tools.map((name, row) => [`repeating_tool_-T${row}_toolname`, name]),
  ]);
}

/** A game with a GM and two players, in Node or a browser. Its methods wait for the script. */
export class BaseGameDriver {
  readonly sheet: SheetYear;
  readonly game: Roll20;
  readonly gm: Player;
  readonly ann: Player;
  readonly bo: Player;
  /** Unless this is `true`, `runAndSettle` throws when `errors` is not empty. */
  expectsErrors = false;

  constructor(host: ScriptHost, { sheet = 2014, ...options }: GameDriverOptions = {}) {
    this.sheet = sheet;
    this.game = new Roll20(host, options);
    this.gm = this.game.addPlayer("Game Master", { isGm: true });
    this.ann = this.game.addPlayer("Player One");
    this.bo = this.game.addPlayer("Player Two");
  }

  addHero({
    name = "Brann",
    hp = 30,
    max = 30,
    player = this.ann,
    sheet = this.sheet,
    linked = true,
    token = {},
    shield,
    armor,
    tools,
    ...otherFields
  }: HeroOptions = {}): CreatureDriver {
    const hpFields = sheet === 2024 ? { hp, hp_max: max } : { hp: [hp, max] };
    const fields = {
      ...hpFields,
      ...getGearFields(sheet, { shield, armor, tools }),
      ...otherFields,
    };
    const character = this.game.addCharacter({ name, controlledby: player?.id, sheet, fields });
    const bars = linked
      ? this.game.getLinkedTokenProps(character)
      : { name, represents: character.id, bar1_value: hp, bar1_max: max };
    const droppedToken = token ? this.game.dropToken({ ...bars, ...token }) : undefined;
    return new CreatureDriver(this, { token: droppedToken, character }, player);
  }

  /** Adds another token that represents `character`. */
  addToken(
    { character, player }: Pick<CreatureDriver, "character" | "player">,
    props: TokenProps = this.game.getLinkedTokenProps(character),
  ): CreatureDriver {
    const token = this.game.dropToken({ represents: character.id, ...props });
    return new CreatureDriver(this, { token, character }, player);
  }

  /** Adds an unlinked monster. With `sheet: null`, the token has no character. */
  addMonster({
    name = "Goblin",
    hp = 7,
    sheet = this.sheet,
    token,
    ...otherFields
  }: MonsterOptions = {}): CreatureDriver {
    const hpFields = sheet === 2024 ? { npc: 1, hp, hp_max: hp } : { npc: "1", hp: ["", hp] };
    const fields = { ...hpFields, ...otherFields };
    const character = sheet ? this.game.addCharacter({ name, sheet, fields }) : undefined;
    const props = { name, represents: character?.id ?? "", bar1_value: hp, bar1_max: hp, ...token };
    return new CreatureDriver(this, { token: this.game.dropToken(props), character });
  }

  /** Every error so far that Roll20 or the script has logged. */
  get errors(): string[] {
    const { errors, console } = this.game;
    return [...errors, ...console.filter((line) => line.startsWith("HardKnocks:"))];
  }

  /** Runs `action`, advances the clock by `durationMs`, and returns the script's new messages. */
  async runAndSettle(action: () => unknown, durationMs = SETTLE_MS): Promise<ChatOutput> {
    const { game } = this;
    const firstMessageIndex = game.chat.log.length;
    action();
    await game.wait(durationMs);
    if (this.errors.length && !this.expectsErrors) throw new Error(this.errors.join("\n"));
    return new ChatOutput(
      this,
      game.chat.log.slice(firstMessageIndex).filter(({ isFromScript }) => isFromScript),
    );
  }

  wait(durationMs?: number): Promise<ChatOutput> {
    return this.runAndSettle(() => {}, durationMs);
  }

  restart(): Promise<ChatOutput> {
    return this.runAndSettle(() => this.game.start());
  }

  async start(settings: Settings = {}): Promise<ChatOutput> {
    const output = await this.restart();
    for (const [key, value] of Object.entries(settings))
      await this.sendChat(this.gm, `!hk config ${key} ${value}`);
    return output;
  }

  sendChat(player: Player, text: string, ...creatures: CreatureDriver[]): Promise<ChatOutput> {
    const selected = creatures.map(({ token }) => token);
    return this.runAndSettle(() => this.game.chat.sendFromPlayer(player, text, { selected }));
  }

  queueDice(...faces: number[]): void {
    this.game.dice.queuedFaces.push(...faces);
  }

  /** Opens the tracker with a row for each of `entries`, in order. */
  openTracker(...entries: (CreatureDriver | TrackerRow)[]): Promise<ChatOutput> {
    return this.runAndSettle(() => {
      this.game.tracker.open = true;
      this.game.tracker.rows = entries.map((entry, index) =>
        entry instanceof CreatureDriver
          ? { id: entry.id, pr: String(20 - index), custom: "" }
          : entry,
      );
    });
  }

  async clickNext(clickCount = 1): Promise<ChatOutput> {
    const messages = [];
    for (let index = 0; index < clickCount; index++) {
      messages.push(...(await this.runAndSettle(() => this.game.tracker.stepForward())).messages);
    }
    return new ChatOutput(this, messages);
  }

  clickBack(): Promise<ChatOutput> {
    return this.runAndSettle(() => this.game.tracker.stepBack());
  }

  /** The tracker's rows, each formatted as "<name> <total>". */
  get turnOrder(): string[] {
    const getName = ({ id, custom }: TrackerRow) =>
      this.game.find("graphic", id)?.props.name ?? custom;
    return this.game.tracker.rows.map((row) => `${getName(row)} ${row.pr}`);
  }
}
