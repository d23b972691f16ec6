// Drives the built script in a simulated game with the model's heroes.
import { GameDriver } from "../../../simulator/driver/game-driver.ts";
import { BUILT_SCRIPT } from "../../../simulator/driver/node-host.ts";
import { DEFAULT_QUIRKS, INVERTED_QUIRKS } from "../../../simulator/roll20/quirks.ts";
import { warmHost } from "../../support/warm-host.ts";
import { HEROES } from "./party.ts";
import { scaleFace } from "./rules.ts";

const MAX_HIT_DICE = 6;
const TOOL_WRITE_INTERVAL_MS = 100;
const FOLLOW_UP_DELAY_MS = 5000;

/** Enters input for one hero. Unlike those of `CreatureDriver`, its methods do not wait. */
class HeroDriver {
  constructor(scriptDriver, creature) {
    Object.assign(this, { scriptDriver, creature, game: scriptDriver.game });
  }

  typeInBar(entry) {
    this.game.typeInBar(this.creature.token, entry);
  }

  editSheet(field, value) {
    this.game.editSheet(this.creature.character, field, value);
  }

  clickSheet(button, options) {
    const { player, character, token } = this.creature;
    this.game.clickSheet(player, character, button, { token, ...options });
  }

  sendAsPlayer(text, player = this.creature.player) {
    this.game.chat.sendFromPlayer(player, text, { selected: [this.creature.token] });
  }

  sendAsGm(text) {
    this.sendAsPlayer(text, this.scriptDriver.driver.gm);
  }

  setHpByBeyond20(hp) {
    this.game.beyond20.setHp(this.creature.character, hp, 0);
  }

  /** Edits each of `values` by field name, in order, as one tool would. */
  editSheetByTool(values) {
    Object.entries(values).forEach(([field, value], index) =>
      this.game.clock.schedule(index * TOOL_WRITE_INTERVAL_MS, () => this.editSheet(field, value)),
    );
  }

  schedulePlayerClick(...button) {
    this.scriptDriver.scheduleFollowUp(() =>
      this.scriptDriver.click(this.creature.player, ...button),
    );
  }

  scheduleGmClick(...button) {
    this.scriptDriver.scheduleFollowUp(() =>
      this.scriptDriver.click(this.scriptDriver.driver.gm, ...button),
    );
  }

  get hasHitDice() {
    return this.creature.hitDice > 0;
  }

  get hasSpentHitDice() {
    return this.creature.hitDice < MAX_HIT_DICE;
  }

  /** Makes the next d20 roll `face`. */
  queueD20(face) {
    this.scriptDriver.queuedD20 = face;
    return this;
  }
}

export class ScriptDriver {
  static async create(environment, { script = BUILT_SCRIPT, host = warmHost }) {
    const invertedQuirks = Object.fromEntries(
      environment.invertedQuirks.map((name) => [name, INVERTED_QUIRKS[name]]),
    );
    const quirks = { ...DEFAULT_QUIRKS, ...invertedQuirks };
    const driver = new GameDriver({ host, quirks, scripts: [script] });
    const creatures = HEROES.map(({ name, sheet, maxHp, shield }, heroIndex) =>
      driver.addHero({
        name,
        sheet,
        hp: maxHp,
        max: maxHp,
        shield: shield.name,
        tools: ["Smith's Tools", "Woodcarver's Tools"],
        hit_dice: MAX_HIT_DICE,
        hit_dice_max: MAX_HIT_DICE,
        hitdietype: 10,
        player: [driver.ann, driver.bo][heroIndex],
      }),
    );
    const monster = driver.addMonster();
    await driver.start({
      "death-rule": environment.rule,
      saves: environment.saves,
      "immediate-save": environment.immediateSave,
      healing: environment.healing,
      overheal: environment.overheal,
      rolls: environment.rolls,
      "odd-point": environment.oddPoint,
    });
    return new ScriptDriver(driver, creatures, monster, environment.defaultD20);
  }

  constructor(driver, creatures, monster, defaultD20) {
    const { game } = driver;
    const { status } = game.evaluate("HardKnocks");
    Object.assign(this, {
      driver,
      game,
      monster,
      status,
      configuredD20: defaultD20,
      combatCount: 0,
    });
    this.heroDrivers = creatures.map((creature) => new HeroDriver(this, creature));
    game.dice.roll = (sides) => {
      const face = (sides === 20 && this.queuedD20) || scaleFace(sides, this.defaultD20);
      if (sides === 20) this.queuedD20 = undefined;
      return face;
    };
  }

  /** Returns the script's `output`, and the `missingLabel` of a button that could not be found. */
  async runAction(action, settleMs) {
    Object.assign(this, {
      defaultD20: this.configuredD20,
      firstMessageIndex: this.game.chat.log.length,
    });
    const output = await this.driver.runAndSettle(action, settleMs);
    return { output, missingLabel: this.missingLabel };
  }

  /** Schedules the second part of an action, for when the first has settled. */
  scheduleFollowUp(action) {
    this.game.clock.schedule(FOLLOW_UP_DELAY_MS, action);
  }

  /** Clicks the button `label` in the current action's output. */
  click(player, label, answer) {
    const { chat } = this.game;
    const visibleMessages = chat.log
      .slice(this.firstMessageIndex)
      .filter((message) => message.isVisibleTo(player));
    const button = visibleMessages
      .flatMap(({ buttons }) => buttons)
      .find((candidate) => candidate.label === label);
    if (button) chat.click(player, button.command, { answer: () => String(answer) });
    else this.missingLabel = label;
  }

  sendAsGm(text) {
    this.game.chat.sendFromPlayer(this.driver.gm, text);
  }

  startCombat() {
    const ids = [this.monster, ...this.heroDrivers.map(({ creature }) => creature)].map(
      ({ id }) => id,
    );
    this.game.typeInBar(this.monster.token, "7");
    this.game.tracker.open = true;
    // With the same totals, the script would take these for the rows of the previous combat.
    this.combatCount++;
    this.game.tracker.rows = ids.map((id, row) => ({ id, pr: 10 + this.combatCount - row }));
  }

  closeTracker() {
    this.game.tracker.rows = [];
    this.game.tracker.open = false;
  }

  /** Returns a hero's status, bar and sheet values. */
  async getActualState(heroIndex) {
    const { id, bar, sheetHp, tempHp } = this.heroDrivers[heroIndex].creature;
    const status = await this.status(id);
    return Object.assign(status, {
      bar,
      sheetHp,
      tempHp: tempHp || 0,
      shieldHp: status.shield?.hp,
    });
  }
}
