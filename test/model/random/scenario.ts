// A game of four heroes and two monsters on the built script, which applies random actions.
import { GameDriver } from "../../../simulator/driver/game-driver.ts";

// These settings are never clicked, since the invariants assume default markers and HP in bar 1.
const DISPLAY_SETTING_PATTERN = /^!hk config (hp-bar|mark|shield-block)/;

/** Roll20 saves `state` periodically. Here it is saved once per this many actions. */
const ACTIONS_PER_STATE_SAVE = 4;

/** A 2024 sheet has no `deathSaves` until they are first used, which equals none ticked. */
function getNormalizedStore({ sheet2024 }) {
  const store = structuredClone(sheet2024?.store);
  if (store) store.hitpoints.deathSaves ??= { successes: 0, failures: 0, open: false };
  return store;
}

export class Scenario {
  static async create({ quirks, rule, saves, seed }) {
    const driver = new GameDriver({ quirks, seed });
    const casterFields = {
      lvl1_slots_total: 3,
      lvl1_slots_expended: 1,
      hit_dice: [1, 4],
      spell_save_dc: 13,
      ac: 17,
    };
    const creatures = [
      driver.addHero({
        hp: 20,
        max: 20,
        shield: "Wooden Shield",
        tools: ["Woodcarver's Tools"],
        ...casterFields,
      }),
      driver.addHero({
        name: "Sable",
        hp: 16,
        max: 16,
        sheet: 2024,
        player: driver.bo,
        shield: "Shield",
        slots: { 1: [1, 3] },
        hit_dice: 2,
        hit_dice_max: 4,
      }),
      driver.addHero({ name: "Wren", hp: 12, max: 12, linked: false, shield: "Shield" }),
      driver.addHero({
        name: "Lurker",
        hp: 14,
        max: 14,
        player: driver.bo,
        token: { layer: "gmlayer" },
      }),
      driver.addMonster({ hp: 15, npc_actype: "shield" }),
      driver.addHero({ name: "Goblin Boss", hp: 21, max: 21, sheet: 2024, npc: 1, player: null }),
    ];
    await driver.start({ "death-rule": rule, saves });
    await driver.openTracker(...creatures);
    return Object.assign(new Scenario(), {
      driver,
      game: driver.game,
      creatures,
      extraTokens: [],
      stateSnapshots: [driver.game.snapshotState()],
      actionCount: 0,
    });
  }

  async getStatuses() {
    const { status } = this.game.evaluate("HardKnocks");
    const statuses = Promise.all(this.creatures.map(({ id }) => status(id)));
    return JSON.parse(JSON.stringify(await statuses));
  }

  /** Returns a creature's stored record. */
  getStoredRecord({ id, token, character }) {
    return this.game.state.HardKnocks.creatures[token.props.bar1_link ? character.id : id];
  }

  /** Returns each creature's status, visible fields and 2024 sheet store. */
  async getSnapshots() {
    const snapshots = [];
    for (const creature of this.creatures)
      snapshots.push({ ...(await creature.getSnapshot()), store: getNormalizedStore(creature) });
    return snapshots;
  }

  /** Returns `creature`, and the extra tokens of its character. */
  getTokens(creature) {
    return [
      creature,
      ...this.extraTokens.filter(({ character }) => character === creature.character),
    ];
  }

  #send(sender, text, selected) {
    const { game, driver } = this;
    if (sender !== "script") return game.chat.sendFromPlayer(driver[sender], text, { selected });
    const ids = selected.length ? ` --ids ${selected[0].id}` : "";
    game.evaluate(`sendChat("Other", ${JSON.stringify(text + ids)})`);
  }

  #moveTracker(move) {
    const { tracker } = this.game;
    const handlers = {
      next: () => tracker.stepForward(),
      back: () => tracker.stepBack(),
      sort: () => tracker.sort(),
      remove: () => (tracker.rows = tracker.rows.slice(1)),
      clear: () => (tracker.rows = []),
      fill: () => (tracker.rows = this.creatures.map(({ id }, index) => ({ id, pr: index }))),
      open: () => (tracker.open = true),
      close: () => (tracker.open = false),
    };
    handlers[move]();
  }

  #editToken(creature, move) {
    const { game, driver, extraTokens } = this;
    if (move === "stand")
      game.edit(creature.token, {
        statusmarkers: creature.markers.filter((tag) => tag !== "back-pain").join(),
      });
    else if (move === "delete" && extraTokens.length) game.destroy(extraTokens.shift().token);
    else if (creature.token.props.bar1_link) {
      const position = {
        layer: creature.token.props.layer,
        _pageid: extraTokens.length % 2 ? "-PageOne" : "-PageTwo",
      };
      extraTokens.push(
        driver.addToken(creature, { ...game.getLinkedTokenProps(creature.character), ...position }),
      );
    }
  }

  /** Clicks the button `offset` before the last one in recent chat that `sender` can see. */
  #clickButton({ sender, label, offset }) {
    const { game, driver } = this;
    const player = driver[sender];
    const button = game.chat.log
      .slice(-8)
      .filter((message) => message.isFromScript && message.isVisibleTo(player))
      .flatMap(({ buttons }) => buttons)
      .filter(({ command }) => !DISPLAY_SETTING_PATTERN.test(command))
      .filter((candidate) => !label || candidate.label === label)
      .at(-1 - offset);
    this.clickedCommand = button?.command;
    if (button)
      game.chat.click(player, button.command, { answer: (_, choices) => choices[0] ?? "7" });
  }

  #sendCommand(creature, { text, amount, otherIndex, sender, hasSelection }) {
    const command = text.replace("#", amount).replace("@", this.creatures[otherIndex].id);
    this.#send(sender, command, hasSelection ? [creature.token] : []);
  }

  #dispatch(action) {
    const { game, driver, stateSnapshots } = this;
    const creature = this.creatures[action.creatureIndex];
    const { player, character, token } = creature ?? {};
    const { button, whisper, digital } = action;
    const handlers = {
      // A bar that holds text is overwritten with a number, never adjusted by a relative entry.
      bar: () => game.typeInBar(token, Number.isNaN(creature.bar) ? "5" : action.entry),
      sheet: () => game.editSheet(character, action.field, action.value),
      roll: () => game.clickSheet(player ?? driver.gm, character, button, { token, whisper }),
      rest: () => game.clickSheet(player, character, button),
      beyond20: () => game.beyond20.roll(player, character, button, { token, whisper, digital }),
      "beyond20-hp": () => game.beyond20.setHp(character, action.hp, action.tempHp),
      command: () => this.#sendCommand(creature, action),
      setting: () => this.#send("gm", `!hk config ${action.text}`, []),
      button: () => this.#clickButton(action),
      tracker: () => this.#moveTracker(action.move),
      token: () => this.#editToken(creature, action.move),
      restart: () => game.start(),
      outage: () => game.start(),
      copy() {
        game.copyGame();
        game.start();
      },
      rollback() {
        game.crashAndRollBack(stateSnapshots.at(-1 - action.offset) ?? stateSnapshots[0]);
        game.start();
      },
    };
    handlers[action.type]();
  }

  async applyAction(action, settleMs = 6000) {
    if (this.actionCount++ % ACTIONS_PER_STATE_SAVE === 0)
      this.stateSnapshots.push(this.game.snapshotState());
    if (action.type === "outage") this.game.stop();
    for (const edit of action.edits ?? [])
      await this.driver.runAndSettle(() => this.#dispatch(edit));
    // The invariants check only the dice of `action` itself.
    this.game.dice.history.length = 0;
    return this.driver.runAndSettle(() => this.#dispatch(action), settleMs);
  }
}
