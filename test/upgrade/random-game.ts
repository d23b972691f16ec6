// A seeded random game. Its operations depend only on the seed and on what users can see, and never
// on `state`, so two builds that behave alike receive the same input.
import { GameDriver } from "../../simulator/driver/game-driver.ts";
import { QUIRKS } from "../../simulator/roll20/quirks.ts";
import {
  COMMAND_TEMPLATES,
  generateCommand,
  mutateCommand,
  SETTING_VALUES,
} from "./random-commands.ts";

/** Long enough for the 2024 sheet's reads and writes to finish. */
const SETTLE_MS = 3000;

/** The mulberry32 generator. */
export class SeededRandom {
  constructor(seed) {
    this.state = seed;
  }

  /** Both bounds are inclusive. */
  integer(minimum, maximum) {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), 61 | bits);
    return (
      minimum + Math.floor((((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * (maximum - minimum + 1))
    );
  }

  pick(values) {
    return values[this.integer(0, values.length - 1)];
  }

  chance(percent) {
    return this.integer(1, 100) <= percent;
  }
}

/** Source text that makes the script detect another script, which `!hk check` reports. */
const OTHER_SCRIPT_STUBS = [
  "var DeathTracker = {};",
  "var DeathTracker = { ownersChanged() {} };",
  "var HealthColors = {};",
  "var HealthColors = { ownersChanged() {} };",
  "var SmartAoE = {};",
  "var TurnMarker = {};",
  "var API_Meta = { autoButtons: {} };",
  'state.FifthEditionOGLbyRoll20 = { deathsavetracking: "on" };',
  'var StatusInfo = {}; state.STATUSINFO = { conditions: [{ name: "Cursed", icon: "skull" }] };',
];

const SHEET_BUTTONS = [
  ...["death save", "death save", "death save", "constitution check", "constitution check"],
  ...["constitution save", "initiative", "perception", "stealth", "medicine", "hit die"],
  ...["short rest", "long rest", "attack", "damage", "spell"],
];

const CHAT_ROLLS = [
  ...["/r 1d20", "/gr 1d20+2", "/sr 1d20", "[[1d20]]", "/em winces [[1d20+2]]"],
  "&{template:default} {{Result=[[1d20]]}}",
];

const SHEET_EDITS = {
  hp: [0, 1, 5, 12, 40, -4, ""],
  hp_max: [0, 10, 25, ""],
  hit_dice: [0, 3, 19],
  ac: [12, 18],
  level: [2, 5],
};

/** Each operation's weight, by the name of its method. */
const OPERATION_WEIGHTS = {
  damageHero: 14,
  healHero: 4,
  editMonsterBar: 4,
  editOtherBar: 1,
  editTemporaryHp: 3,
  editSheet: 2,
  toggleDeathSaveBox: 3,
  toggleShield: 1,
  clickSheetButton: 8,
  rollInChat: 2,
  sendCommand: 26,
  clickRecentButton: 28,
  clickOldButton: 5,
  advanceTurn: 12,
  revertTurn: 2,
  editTracker: 4,
  editToken: 2,
  restartSandbox: 2,
};
const OPERATIONS = Object.entries(OPERATION_WEIGHTS).flatMap(([name, weight]) =>
  Array(weight).fill(name),
);

export class RandomGame {
  /** `onOperation` receives a description of each operation before it is applied. */
  constructor({ seed, build, host, onOperation = () => {} }) {
    const random = new SeededRandom(seed);
    const quirks = Object.fromEntries(
      Object.entries(QUIRKS).map(([name, values]) => [name, random.pick(values)]),
    );
    const stubs = random.chance(15) ? [random.pick(OTHER_SCRIPT_STUBS)] : [];
    const driver = new GameDriver({
      host,
      quirks,
      scripts: [...stubs, build],
      seed: random.integer(1, 2 ** 30),
      sheet: random.pick([2014, 2024]),
      sandboxVersion: random.chance(4) ? "1.0" : "1.5",
    });
    Object.assign(this, { random, driver, onOperation, game: driver.game });
    this.game.startTimeMs = Date.UTC(2027, 0, 1);
    this.players = [driver.gm, driver.ann, driver.bo];
    this.#createCreatures();
    this.focusedHero = this.heroes[0];
  }

  #createCreatures() {
    const { driver, random } = this;
    const createHero = (options) =>
      driver.addHero({
        shield: random.pick(["Shield", "Shield", "Wooden Shield", "Shield +1", undefined]),
        tools: random.pick([["Smith's Tools"], ["Woodcarver's Tools"], []]),
        armor: random.pick([[], [], ["Shields"], ["Light Armor"]]),
        ...{ hit_dice: 20, hit_dice_max: 40, ac: 16, spell_save_dc: 13 },
        constitution_mod: random.integer(-1, 3),
        ...options,
      });
    const modifiers = random.pick([
      {},
      {},
      { global_save_mod: "1d4[Bless]", global_skill_mod: "1d4[Guidance]" },
      { global_save_mod: "?{Bonus}", global_skill_mod: "?{Bonus}" },
      { halflingluck_flag: "1", deathsave_fail1: "on" },
    ]);
    const exhaustion = { type: "Exhaustion", name: "Exhaustion", value: 1 };
    const brann = createHero({ hp: 20, max: 20, sheet: 2014, ...modifiers });
    const sable = createHero({ name: "Sable", hp: 16, max: 16, sheet: 2024, player: driver.bo });
    if (random.chance(25))
      sable.sheet2024.updateStore(({ integrants }) =>
        Object.assign(integrants.integrants, { exhaustion }),
      );
    const wren = createHero({ name: "Wren", hp: 12, max: 12, linked: false });
    const wrenCopy = driver.addToken(wren, { name: "Wren", bar1_value: 12, bar1_max: 12 });
    this.heroes = [brann, brann, brann, sable, sable, sable, wren, wren, wrenCopy];
    this.monsters = [
      driver.addMonster({ npc_actype: "leather armor, shield", gear: "Shield" }),
      driver.addMonster({ name: "Lurker", hp: 30, token: { layer: "gmlayer" } }),
      driver.addMonster({ name: "Wolf <&> [[1]]", hp: 11, sheet: null }),
      driver.addMonster({ name: "Owl", hp: 3 }),
    ];
    this.game.edit(this.monsters.at(-1).character, { controlledby: driver.ann.id });
    this.creatures = [...new Set([...this.heroes, ...this.monsters])];
  }

  async start() {
    const { random, game, driver } = this;
    game.start();
    await game.wait(SETTLE_MS);
    for (const [key, values] of Object.entries(SETTING_VALUES)) {
      const value = random.pick(values);
      if (value === values[0]) continue;
      this.#send(driver.gm, `!hk config ${key} ${value}`);
      await game.wait(SETTLE_MS);
    }
    if (random.chance(70)) this.#fillTracker();
    await game.wait(SETTLE_MS);
  }

  async runOperations(operationCount) {
    const { random, game } = this;
    for (let index = 0; index < operationCount; index++) {
      if (random.chance(15)) this.focusedHero = random.pick(this.heroes);
      const name = random.pick(OPERATIONS);
      this.onOperation(name);
      this[name]();
      await game.wait(random.chance(6) ? random.pick([0, 200, 30_000]) : SETTLE_MS);
    }
    await game.wait(30_000);
  }

  /** Consecutive operations mostly concern one hero, which reaches deeper states. */
  #pickHero() {
    return this.random.chance(80) ? this.focusedHero : this.random.pick(this.heroes);
  }

  #getTokens(creatures) {
    return creatures.map(({ token }) => token).filter(({ id }) => this.game.find("graphic", id));
  }

  #send(player, text, creatures = []) {
    this.onOperation(`${player.props._displayname}: ${text.slice(0, 200)}`);
    this.game.chat.sendFromPlayer(player, text, { selected: this.#getTokens(creatures) });
  }

  #typeInBar(creature, entry, bar = 1) {
    this.onOperation(`${creature.token.props.name}, bar ${bar}: ${entry}`);
    for (const token of this.#getTokens([creature])) this.game.typeInBar(token, entry, bar);
  }

  #editField({ character }, field, value) {
    this.onOperation(`${character.props.name}, ${field}: ${value}`);
    this.game.editSheet(character, field, value);
  }

  #fillTracker() {
    const { game, random } = this;
    const rows = this.#getTokens(this.creatures)
      .filter(() => random.chance(55))
      .map(({ id }, index) => ({ id, pr: String(20 - index), custom: "" }));
    if (random.chance(20)) rows.push({ id: "-1", pr: "1", custom: "Round", formula: "+1" });
    game.tracker.open = true;
    game.tracker.rows = rows;
  }

  damageHero() {
    const entry = this.random.pick(["-1", "-3", "-7", "-12", "-14", "-18", "-22", "-45", "0"]);
    this.#typeInBar(this.#pickHero(), entry);
  }

  healHero() {
    this.#typeInBar(this.#pickHero(), this.random.pick(["+2", "+6", "+15", "+40", "9"]));
  }

  editMonsterBar() {
    const { random } = this;
    this.#typeInBar(random.pick(this.monsters), random.pick(["-3", "-3", "-120", "+5", "0", ""]));
  }

  editOtherBar() {
    const { random } = this;
    this.#typeInBar(this.#pickHero(), random.pick(["-4", "+3", "0", "x"]), random.integer(2, 4));
  }

  editTemporaryHp() {
    this.#editField(this.#pickHero(), "hp_temp", this.random.pick([0, 2, 5, 5, 9]));
  }

  editSheet() {
    const [field, values] = this.random.pick(Object.entries(SHEET_EDITS));
    this.#editField(this.#pickHero(), field, this.random.pick(values));
  }

  toggleDeathSaveBox() {
    const { random, game } = this;
    const hero = this.#pickHero();
    const field = `deathsave_${random.pick(["succ", "fail"])}${random.pick([1, 1, 2, 3])}`;
    const isChecked = ["on", "1"].includes(game.readField(hero.character.id, field));
    this.#editField(hero, field, isChecked ? 0 : "on");
  }

  toggleShield() {
    const hero = this.#pickHero();
    const equipped = this.random.chance(50);
    if (!hero.sheet2024)
      return this.#editField(hero, "repeating_inventory_-Row_1_equipped", equipped ? "1" : "0");
    hero.sheet2024.updateStore(({ integrants }) => {
      const { item } = integrants.integrants;
      if (item) item.equipData = { equipped };
    });
  }

  clickSheetButton() {
    const { random, game } = this;
    const { player, character, token, sheet2024 } = this.#pickHero();
    const button = random.pick([
      ...SHEET_BUTTONS,
      ...(sheet2024 ? ["damage box", "stabilize"] : []),
    ]);
    const options = {
      mode: random.pick(["normal", "normal", "always", "advantage", "disadvantage"]),
      whisper: random.chance(15),
      separateDamageRoll: random.chance(50),
      amount: random.integer(1, 20),
      hitDice: random.integer(0, 2),
    };
    this.onOperation(`${character.props.name}, ${button}: ${JSON.stringify(options)}`);
    game.clickSheet(player, character, button, { ...options, token });
  }

  rollInChat() {
    const { random, game } = this;
    const { player, character, token } = this.#pickHero();
    if (random.chance(50)) return this.#send(player, random.pick(CHAT_ROLLS));
    const button = random.pick(["death save", "constitution check", "initiative", "perception"]);
    game.beyond20.roll(player, character, button, { token, digital: random.chance(50) });
  }

  sendCommand() {
    const { random, driver } = this;
    const group = random.pick([...Object.keys(COMMAND_TEMPLATES), "correction", "deathSave"]);
    const ids = [...this.creatures, ...this.heroes].map(({ id }) => id);
    let command = generateCommand(random, group, ids);
    if (random.chance(15)) command = mutateCommand(random, command);
    const hero = this.#pickHero();
    const sender = random.chance(55)
      ? driver.gm
      : random.pick([hero.player, hero.player, driver.bo]);
    const otherTargets = [[], [], [random.pick(this.creatures)], this.monsters, this.creatures];
    const targets = random.chance(70) ? [hero] : random.pick(otherTargets);
    if (random.chance(8)) this.#send(sender, `${command} --ids ${hero.character.id}`);
    else this.#send(sender, command, targets);
  }

  /** Clicks a button on one of the last `messageCount` messages that have any. */
  #clickButton(messageCount) {
    const { random, game, driver } = this;
    const messages = game.chat.log.filter(({ html }) => html.includes('<a href="!'));
    const message = random.pick(messages.slice(-messageCount));
    if (!message) return;
    const { label, command } = random.pick(
      message.buttons.filter(({ command }) => command[0] === "!"),
    );
    const recipients = this.players.filter((player) => message.isVisibleTo(player));
    const player = random.pick([
      ...recipients,
      ...recipients.filter((recipient) => recipient === driver.gm),
    ]);
    const selected = this.#getTokens(random.chance(50) ? [this.#pickHero()] : []);
    const answer = (_question, choices, preset) =>
      random.pick(choices.length ? choices : [preset, "2", "7", "15", "30", "1d4", "", "x"]);
    // Roll20's client replaces these references before it sends the command.
    const expanded = command.replace(/@\{(?:target|selected)\|[^}]*\}/g, () => this.#pickHero().id);
    this.onOperation(`${player.props._displayname} clicks ${label}: ${expanded}`);
    game.chat.click(player, expanded, { answer, selected });
  }

  clickRecentButton() {
    this.#clickButton(this.random.pick([1, 1, 1, 2, 4]));
  }

  clickOldButton() {
    this.#clickButton(Infinity);
  }

  advanceTurn() {
    this.game.tracker.stepForward();
  }

  revertTurn() {
    this.game.tracker.stepBack();
  }

  editTracker() {
    const { random } = this;
    const { tracker } = this.game;
    const [first, second, ...rest] = tracker.rows;
    random.pick([
      () => this.#fillTracker(),
      () => (tracker.open = true),
      () => (tracker.open = true),
      () => (tracker.open = false),
      () => (tracker.rows = []),
      () => (tracker.rows = tracker.rows.filter(() => random.chance(75))),
      () => second && (tracker.rows = [second, first, ...rest]),
      () => tracker.sort(),
      () => tracker.setRow(random.pick(this.creatures).token, random.integer(1, 22)),
    ])();
  }

  editToken() {
    const { random, game, driver } = this;
    const hero = this.#pickHero();
    const [token] = this.#getTokens([hero]);
    if (!token) return;
    random.pick([
      () => game.edit(token, { statusmarkers: "" }),
      () => game.edit(token, { statusmarkers: [...token.markers.slice(0, -1), "green"].join() }),
      () => game.edit(token, { statusmarkers: "dead" }),
      () => game.edit(token, { layer: token.props.layer === "objects" ? "gmlayer" : "objects" }),
      () => game.edit(token, { bar1_max: random.pick(["", "15", "30"]) }),
      () => game.edit(hero.character, { controlledby: random.pick(["", "all", hero.player.id]) }),
      () => this.creatures.push(driver.addToken(hero)),
      () =>
        this.#getTokens([random.pick(this.creatures)]).forEach((removedToken) =>
          game.destroy(removedToken),
        ),
    ])();
  }

  restartSandbox() {
    const { random, game } = this;
    game.stop();
    if (random.chance(30)) game.copyGame();
    if (random.chance(30)) this[random.pick(["damageHero", "healHero", "toggleDeathSaveBox"])]();
    if (random.chance(10)) {
      const handout = random.pick(game.getAll("handout"));
      if (handout) game.destroy(handout);
    }
    game.start();
  }
}
